"""CSV: a row for each event, pair or skipped stretch, which reads on its own."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from eventwise.analysis import Analysis, Event, Prediction, Span
from eventwise.formats.source import Source, one_line

_EVENT = ("id", "start", "end", "verb", "lemma", "clause", "subject", "tense", "modal", "negated",
          "habituality", "habituality_confidence")  # fmt: skip
COLUMNS = (
    "document", "kind", "sentence", *_EVENT, *(f"second_{column}" for column in _EVENT),
    "temporal", "temporal_confidence", "causal", "causal_confidence", "reason",
)  # fmt: skip
# Every row repeats its sentence, so an endless sentence would give an endless file.
_REACH = 500
# A spreadsheet runs a cell that starts so as a formula. One set to split at semicolons also
# starts a cell after each of those.
_FORMULA = re.compile(r"^(?=[=+\-@\uff1d\uff0b])|(?<=;)(?=\"?[=+\-@])")

Row = dict[str, object]


def render(text: str, analysis: Analysis) -> str:
    return table(rows(text, analysis))


def table(
    body: Iterable[Mapping[str, object]], extra: Sequence[str] = (), *, header: bool = True
) -> str:
    """The byte order mark tells Excel that the file is UTF-8."""
    out, columns = io.StringIO(), (*COLUMNS, *extra)
    writer = csv.writer(out)
    if header:
        out.write("\ufeff")
        writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in body)
    return out.getvalue()


def rows(text: str, analysis: Analysis) -> Iterator[Row]:
    source = Source(text, analysis)

    def row(kind: str, first: Event, last: Event) -> Row:
        sentence = source.line(
            analysis.sentences[first.sentence], Span(first.start, last.end), _REACH
        )
        return {"document": analysis.id, "kind": kind, "sentence": sentence} | _event(source, first)

    for event in analysis.events:
        yield row("event", event, event) | _reasons(event.habituality)
    for pair in analysis.pairs:
        first, second = source.events[pair.first], source.events[pair.second]
        yield (
            row("pair", first, second)
            | {f"second_{column}": value for column, value in _event(source, second).items()}
            | _label("temporal", pair.temporal)
            | _label("causal", pair.causal)
            | _reasons(pair.temporal, pair.causal)
        )
    for part in analysis.skipped:
        yield {
            "document": analysis.id,
            "kind": "skipped",
            "start": part.start,
            "end": part.end,
            "reason": part.reason,
        }


def _event(source: Source, event: Event) -> Row:
    return {
        "id": event.id,
        "start": event.start,
        "end": event.end,
        "verb": event.text,
        "lemma": event.lemma,
        "clause": source.line(event.clause, event, _REACH),
        "subject": event.subject and event.subject.text,
        "tense": event.tense,
        "modal": event.modal,
        "negated": event.negated,
    } | _label("habituality", event.habituality)


def _label(task: str, prediction: Prediction) -> Row:
    return {task: prediction.label, f"{task}_confidence": prediction.confidence}


def _reasons(*predictions: Prediction) -> Row:
    told = [
        f"{p.label}: "
        + ", ".join(f"{r.feature} {r.value} ({r.weight:+.2f})" for r in p.explanation)
        for p in predictions
        if p.explanation
    ]
    return {"reason": " | ".join(told)}


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if value is None or isinstance(value, int | float):
        return value
    return _FORMULA.sub("'", one_line(str(value)))
