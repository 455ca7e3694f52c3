"""Reads a request's body, within its limit, and turns it and the query string into fields."""

import codecs
import json
from typing import Any, NoReturn

from flask import Request

from eventwise.web.problems import Problem
from eventwise.web.settings import Settings

JSON, TEXT = "application/json", "text/plain"
_CHARSETS = ("utf-8", "utf-16", "utf-32", "cp125", "iso8859", "ascii")
_JSON_PARAMETERS = ("events", "pairs", "thresholds", "explain")


def read_body(request: Request, settings: Settings, *accepted: str) -> bytes:
    if request.mimetype not in accepted:
        raise Problem(
            "unsupported_media_type", f"Set the Content-Type header to {' or '.join(accepted)}."
        )
    if request.headers.get("Content-Encoding", "identity") != "identity":
        raise Problem(
            "unsupported_media_type", "Send the body uncompressed, without Content-Encoding."
        )
    limit, declared = settings.max_body_bytes, request.content_length
    too_large = Problem(
        "too_large",
        f"The body is over {limit:,} bytes. Send at most "
        f"{settings.max_characters:,} characters at once.",
    )
    if declared is not None and declared > limit:
        raise too_large
    try:
        # Werkzeug's own limit would cut a chunked body short without a word.
        body = request.stream.read(limit + 1)
    except Exception as error:  # the server's chunk parser has its own exception types
        raise Problem(
            "malformed_body", "The body's chunks are broken or came too slowly."
        ) from error
    if len(body) > limit:
        raise too_large
    if declared is not None and len(body) < declared:
        raise Problem(
            "malformed_body", "The body is shorter than its Content-Length, or came too slowly."
        )
    return body


def fields_of(request: Request, body: bytes) -> Any:
    """The body's fields over those of the query string."""
    query: dict[str, Any] = {}
    for name, values in request.args.lists():
        if name == "text" or len(values) > 1:
            fault = "goes in the body" if name == "text" else "stands twice in the query string"
            raise Problem("invalid_field", f"{name[:80]}: This field {fault}.")
        query[name] = values[0]
        if name in _JSON_PARAMETERS:
            try:
                query[name] = _parse(values[0].lower() if name == "explain" else values[0])
            except ValueError as error:
                raise Problem("invalid_field", f"{name}: Must be JSON ({error}).") from error
    if request.mimetype == TEXT:
        return query | {"text": _decode(body, request.mimetype_params.get("charset", "utf-8"))}
    try:
        fields = _parse(_decode(body, "utf-8-sig"))
    except ValueError as error:
        raise Problem("malformed_body", f"The body is not valid JSON: {error}.") from error
    return query | fields if isinstance(fields, dict) else fields


def _decode(body: bytes, charset: str) -> str:
    try:
        if not codecs.lookup(charset).name.startswith(_CHARSETS):
            raise LookupError(charset)
        return body.decode(charset)
    except UnicodeError as error:
        where = f" at byte {error.start}" if isinstance(error, UnicodeDecodeError) else ""
        raise Problem(
            "malformed_body",
            f"The body is not {charset.removesuffix('-sig').upper()}{where}. Send UTF-8, or for "
            "plain text name the encoding: Content-Type: text/plain; charset=windows-1252.",
        ) from error
    except (LookupError, ValueError) as error:
        raise Problem(
            "unsupported_media_type", "That charset is not supported. Send UTF-8."
        ) from error


def _parse(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=_refuse)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON number")
