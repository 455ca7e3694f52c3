"""The app factory."""

import logging
import re
import time
import uuid
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from flask import Flask, Response, g, request, send_from_directory
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from eventwise.analyzer import Analyzer
from eventwise.formats.brat import ANNOTATION_CONF
from eventwise.web import openapi
from eventwise.web.access import allow_origin, check_key
from eventwise.web.analysis_routes import AnalysisRoutes
from eventwise.web.metrics import Metrics
from eventwise.web.problems import as_problem
from eventwise.web.settings import Settings

_log = logging.getLogger("eventwise.web")

_REQUEST_ID = re.compile(r"[\w.:/+=@-]{1,128}", re.ASCII)
_UNLOGGED = ("/healthz", "/readyz", "/metrics")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'{}; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Swagger UI and the self-contained HTML export carry their own styles.
_INLINE_STYLES = ("/docs", "/analyze")
_WARM_UP = "The pipe burst and flooded the cellar."


def load_analyzers(settings: Settings, threads: int = 1) -> dict[str, Analyzer]:
    analyzers = {
        name: Analyzer(folder, threads=threads, benepar=settings.benepar)
        for name, folder in settings.models().items()
    }
    for analyzer in analyzers.values():
        analyzer.analyze(_WARM_UP)
    return analyzers


def create_app(
    settings: Settings | None = None, analyzers: Mapping[str, Analyzer] | None = None
) -> Flask:
    """The app exists only once its models are loaded and warm."""
    settings = settings or Settings()
    analyzers = analyzers or load_analyzers(settings)
    metrics = Metrics([analyzer.name for analyzer in analyzers.values()], settings.max_in_flight)
    app = Flask(__name__)
    app.url_map.merge_slashes = False
    app.json.sort_keys = False  # type: ignore[attr-defined]
    routes = AnalysisRoutes(settings, analyzers, metrics)
    app.post("/analyze")(routes.analyze)
    app.post("/analyze/batch")(routes.batch)
    _add_information(app, settings, analyzers, metrics)
    _add_bookkeeping(app, settings, metrics)
    return app


def _add_information(
    app: Flask, settings: Settings, analyzers: Mapping[str, Analyzer], metrics: Metrics
) -> None:
    @app.get("/healthz")
    def healthz() -> dict[str, str]:
        return {"status": "alive"}

    @app.get("/readyz")
    def readyz() -> dict[str, str]:
        return {"status": "ready"}

    @app.get("/metrics")
    def exposition() -> Response:
        return Response(metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.get("/models")
    def models() -> dict[str, Any]:
        check_key(request, settings.api_keys)
        described = [
            {"name": name, "explains": analyzer.model.can_explain}
            | {
                part: getattr(analyzer.model.manifest, part)
                for part in ("version", "kind", "labels", "thresholds", "scores")
            }
            for name, analyzer in analyzers.items()
        ]
        return {"models": described, "limits": settings.limits()}

    @app.get("/openapi.json")
    @cache
    def specification() -> dict[str, Any]:
        return openapi.document(analyzers, keyed=bool(settings.api_keys))

    @app.get("/annotation.conf")
    def brat_configuration() -> Response:
        return Response(ANNOTATION_CONF, mimetype="text/plain")

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/docs")
    def docs() -> Response:
        return app.send_static_file("docs.html")

    @app.get("/docs/<any('swagger-ui.css', 'swagger-ui-bundle.js'):name>")
    def swagger_ui(name: str) -> Response:
        return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)


def _add_bookkeeping(app: Flask, settings: Settings, metrics: Metrics) -> None:
    @app.before_request
    def begin() -> None:
        sent = request.headers.get("X-Request-ID", "")
        g.request_id = sent if _REQUEST_ID.fullmatch(sent) else uuid.uuid4().hex
        g.started, g.log = time.monotonic(), {}

    @app.errorhandler(Exception)
    def fail(error: Exception) -> Response:
        problem = as_problem(error)
        if problem.status == 500:
            _log.error("unexpected failure", exc_info=error)
        metrics.rejected(problem.code)
        g.log["code"] = problem.code
        return problem.response()

    @app.after_request
    def finish(response: Response) -> Response:
        route = request.url_rule.rule if request.url_rule else "other"
        route = "static" if "<" in route else route
        response.headers["X-Request-ID"] = g.request_id
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Content-Security-Policy"] = _POLICY.format(
            " 'unsafe-inline'" * (route in _INLINE_STYLES)
        )
        allow_origin(request, response, settings.cors_origins)
        seconds = time.monotonic() - g.started
        metrics.answered(route, request.method, response.status_code, seconds)
        if route not in _UNLOGGED:
            fields = {"method": request.method, "route": route, "status": response.status_code}
            _log.info("request", extra={"fields": fields | {"seconds": round(seconds, 4)} | g.log})
        return response
