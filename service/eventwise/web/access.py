"""Who may call: API keys, and the origins that browsers may call from."""

import hashlib
import hmac
from collections.abc import Collection

from flask import Request, Response

from eventwise.web.problems import Problem


def check_key(request: Request, keys: Collection[str]) -> None:
    if not keys:
        return
    scheme, _, sent = request.headers.get("Authorization", "").partition(" ")
    # Digests have one length, and every key is compared, so the time taken tells nothing.
    digest = hashlib.sha256(sent.strip().encode("latin-1", "replace")).digest()
    matches = [hmac.compare_digest(digest, hashlib.sha256(key.encode()).digest()) for key in keys]
    if scheme.lower() != "bearer" or not any(matches):
        detail = "The API key is missing or wrong. Send the header 'Authorization: Bearer KEY'."
        raise Problem("unauthorized", detail, {"WWW-Authenticate": "Bearer"})


def allow_origin(request: Request, response: Response, origins: Collection[str]) -> None:
    if not origins:
        return
    response.vary.add("Origin")
    if request.origin and (request.origin in origins or "*" in origins):
        response.access_control_allow_origin = "*" if "*" in origins else request.origin
        response.headers["Access-Control-Expose-Headers"] = "X-Request-ID, Retry-After"
        if request.method == "OPTIONS":
            response.headers["Access-Control-Allow-Methods"] = "GET, POST"
            response.headers["Access-Control-Allow-Headers"] = (
                "Authorization, Content-Type, X-Request-ID"
            )
            response.access_control_max_age = 600
