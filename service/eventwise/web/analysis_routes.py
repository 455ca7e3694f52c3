"""POST /analyze and POST /analyze/batch."""

import json
import select
import socket
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from flask import Response, g, request

from eventwise.analysis import Analysis
from eventwise.analyzer import Analyzer
from eventwise.errors import OptionError, SpanError
from eventwise.formats import FORMATS
from eventwise.watch import Watch
from eventwise.web import schemas
from eventwise.web.access import check_key
from eventwise.web.admission import Admission
from eventwise.web.body import JSON, TEXT, fields_of, read_body
from eventwise.web.metrics import Metrics
from eventwise.web.problems import Problem, as_problem
from eventwise.web.settings import Settings

#: So many of the largest requests may share a worker, and still finish within the time budget.
_LARGEST_AT_ONCE = 3


class AnalysisRoutes:
    def __init__(
        self, settings: Settings, analyzers: Mapping[str, Analyzer], metrics: Metrics
    ) -> None:
        self._settings, self._analyzers, self._metrics = settings, analyzers, metrics
        self._admission = Admission(
            settings.max_in_flight, _LARGEST_AT_ONCE * settings.max_characters
        )
        self._request, self._batch = schemas.AnalyzeRequestSchema(), schemas.BatchRequestSchema()
        self._document = schemas.DocumentSchema()

    def analyze(self) -> Response:
        with self._metrics.in_flight.track_inprogress():
            fields = self._fields(JSON, TEXT)
            with self._turn([fields]) as watch:
                options = schemas.load(self._request, fields)
                analysis = self._analyze(self._analyzer(options), options, options, watch)
                if form := FORMATS.get(options["format"]):
                    response = Response(
                        form.encode(options["text"], analysis), mimetype=form.media_type
                    )
                else:
                    response = _json(analysis.to_dict())
                watch.lap("write")
                return response

    def batch(self) -> Response:
        with self._metrics.in_flight.track_inprogress():
            fields = self._fields(JSON)
            documents = fields.get("documents") if isinstance(fields, dict) else None
            with self._turn(documents if isinstance(documents, list) else []) as watch:
                options = schemas.load(self._batch, fields)
                analyzer = self._analyzer(options)
                results = [
                    self._result(analyzer, each, options, watch) for each in options["documents"]
                ]
                return _json({"results": results})

    def _result(
        self, analyzer: Analyzer, fields: Any, options: dict[str, Any], watch: Watch
    ) -> dict[str, Any]:
        watch.lap("write")
        try:
            document = schemas.load(self._document, fields)
            analysis = self._analyze(analyzer, document, options, watch)
            if form := FORMATS.get(options["format"]):
                return {"id": analysis.id, "content": form.render(document["text"], analysis)}
            return analysis.to_dict()
        except (Problem, SpanError, OptionError) as error:
            problem = as_problem(error)
            if problem.status != 422:
                raise
            self._metrics.rejected(problem.code)
            id = fields.get("id") if isinstance(fields, dict) else None
            return {"id": id if schemas.is_identifier(id) else None, "error": problem.to_dict()}

    def _analyze(
        self, analyzer: Analyzer, document: dict[str, Any], options: dict[str, Any], watch: Watch
    ) -> Analysis:
        analysis = analyzer.analyze(
            document["text"],
            watch=watch,
            **{name: document[name] for name in ("id", "events", "pairs") if name in document},
            **{name: options[name] for name in ("offsets", "newlines", "thresholds", "explain")},
        )
        self._metrics.analysed(analysis, len(document["text"]))
        return analysis

    def _analyzer(self, options: dict[str, Any]) -> Analyzer:
        if options["model"] not in self._analyzers:
            raise Problem("invalid_field", f"model: Not loaded. Use {', '.join(self._analyzers)}.")
        analyzer = self._analyzers[options["model"]]
        analyzer.decider(options["thresholds"], options["explain"])  # fails a batch as a whole
        g.log["model"] = options["model"]
        return analyzer

    def _fields(self, *accepted: str) -> Any:
        """Reading takes no slot, or slow clients could hold them all."""
        check_key(request, self._settings.api_keys)
        self._admission.check()
        return fields_of(request, read_body(request, self._settings, *accepted))

    @contextmanager
    def _turn(self, documents: Sequence[Any]) -> Iterator[Watch]:
        """Check the limits before any work that grows with the request, then wait for a turn."""
        settings = self._settings
        characters = _total(documents, "text", str)
        spans = _total(documents, "events", list) + 2 * _total(documents, "pairs", list)
        for count, limit, what in (
            (len(documents), settings.max_documents, "documents"),
            (characters, settings.max_characters, "characters"),
            (spans, settings.max_spans, "spans in events and pairs"),
        ):
            if count > limit:
                detail = (
                    f"The request has {count:,} {what}; the limit is {limit:,}. Send it in parts."
                )
                raise Problem("too_large", detail)
        g.log |= {"documents": len(documents), "characters": characters}
        with self._admission.turn(characters, settings.time_budget, _client_is_gone) as turn:
            try:
                yield turn
            finally:
                self._metrics.spent(turn.stages)


def _total(documents: Sequence[Any], field: str, kind: type[Sequence[Any]]) -> int:
    values = (document.get(field) for document in documents if isinstance(document, dict))
    return sum(len(value) for value in values if isinstance(value, kind))


def _json(value: object) -> Response:
    return Response(json.dumps(value, separators=(",", ":")) + "\n", mimetype=JSON)


def _client_is_gone() -> bool:
    connection = request.environ.get("gunicorn.socket")
    if connection is None:
        return False
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    try:
        return bool(poller.poll(0)) and connection.recv(1, socket.MSG_PEEK) == b""
    except OSError:
        return True
