"""The spaCy component: `nlp.add_pipe("eventwise")`.

Results live in `doc.spans` and, as plain dictionaries, in `doc.user_data`. That is what lets
them through `DocBin(store_user_data=True)` and between processes.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

if TYPE_CHECKING:
    from eventwise.analyzer import Analyzer

SPANS = "eventwise"
Plain = dict[str, Any]


@Language.factory(
    "eventwise",
    default_config={"model": "neural", "thresholds": None, "explain": False},
    assigns=["doc.spans", "doc._.eventwise"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    thresholds: dict[str, dict[str, float]] | None,
    explain: bool,
) -> "Component":
    return Component(model, thresholds, explain)


class Component:
    """Holds only its settings, so that it can be pickled; each process loads its own model."""

    def __init__(
        self, model: str, thresholds: dict[str, dict[str, float]] | None, explain: bool
    ) -> None:
        self._model, self._thresholds, self._explain = model, thresholds, explain
        _analyzer(model).decider(thresholds, explain)  # fail now, not on the first document

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 32) -> Iterator[Doc]:
        """Takes `batch_size` documents at a time. A result never depends on its batch-mates."""
        remaining = iter(docs)
        while batch := list(islice(remaining, batch_size)):
            yield from [self._annotated(doc) for doc in batch]

    def _annotated(self, doc: Doc) -> Doc:
        from eventwise.syntax.documents import sentences_of

        analyzer = _analyzer(self._model)
        analysis = analyzer.analyze_parsed(
            doc.text,
            sentences_of(doc, analyzer.parser),
            thresholds=self._thresholds,
            explain=self._explain,
        )
        doc._.eventwise = analysis.to_dict()
        spans = (
            doc.char_span(e.start, e.end, e.habituality.label, span_id=str(e.id))
            for e in analysis.events
        )
        doc.spans[SPANS] = [span for span in spans if span]
        return doc


@cache
def _analyzer(model: str) -> "Analyzer":
    # spaCy imports this module for every pipeline, so nothing heavy is imported at its top.
    from eventwise.analyzer import Analyzer

    return Analyzer(model)


def _event_at(doc: Doc, start: int, end: int) -> Plain | None:
    events = (doc._.eventwise or {}).get("events", ())
    return next((event for event in events if (event["start"], event["end"]) == (start, end)), None)


def _span_event(span: Span) -> Plain | None:
    return _event_at(span.doc, span.start_char, span.end_char)


def _token_event(token: Token) -> Plain | None:
    return _event_at(token.doc, token.idx, token.idx + len(token))


def _pairs(doc: Doc) -> list[Plain]:
    spans = {span.id_: span for span in doc.spans.get(SPANS, ())}
    pairs = (doc._.eventwise or {}).get("pairs", ())
    return [
        pair | {"first": spans[pair["first"]], "second": spans[pair["second"]]} for pair in pairs
    ]


Doc.set_extension("eventwise", default=None, force=True)
Doc.set_extension("event_pairs", getter=_pairs, force=True)
Span.set_extension("event", getter=_span_event, force=True)
Token.set_extension("event", getter=_token_event, force=True)
