"""Every error as RFC 9457 problem details."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from eventwise.errors import DeadlineError, OptionError, SpanError

MEDIA_TYPE = "application/problem+json"
#: Each stable code, with its status.
CODES = {
    "malformed_body": 400,
    "malformed_request": 400,
    "unauthorized": 401,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_large": 413,
    "unsupported_media_type": 415,
    "invalid_field": 422,
    "invalid_span": 422,
    "client_gone": 499,
    "internal_error": 500,
    "overloaded": 503,
    "time_budget_exceeded": 504,
}


class Problem(Exception):  # noqa: N818 - the RFC's name
    def __init__(self, code: str, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.code, self.status, self.detail, self.headers = code, CODES[code], detail, headers

    def to_dict(self) -> dict[str, Any]:
        known = self.status in list(HTTPStatus)
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase if known else "Client Closed Request",
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
        }

    def response(self) -> Response:
        return Response(json.dumps(self.to_dict()), self.status, self.headers, mimetype=MEDIA_TYPE)


def as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case SpanError() | OptionError() | DeadlineError():
            return Problem(error.code, str(error))
        case NotFound():
            return Problem("not_found", "There is no such route. /docs lists them.")
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            detail = f"{request.path} takes only {allowed}."
            return Problem("method_not_allowed", detail, {"Allow": allowed})
        case HTTPException(code=int(status)) if status < 500:
            return Problem("malformed_request", str(error.description))
    return Problem("internal_error", "The service failed. Its log has the cause, by X-Request-ID.")
