"""A table for a person at a terminal."""

from collections.abc import Sequence

from eventwise.analysis import Analysis, Event, Prediction
from eventwise.formats.source import Source, one_line, verdict

_REACH = 32


def render(text: str, analysis: Analysis) -> str:
    source = Source(text, analysis)
    events = [
        [
            str(e.id),
            _verb(e),
            verdict(e.habituality),
            e.tense.lower(),
            source.line(e.clause, e, _REACH),
        ]
        for e in analysis.events
    ]
    pairs = [
        [
            f"{p.first} {p.second}",
            f"{_verb(source.events[p.first])} → {_verb(source.events[p.second])}",
            verdict(p.temporal),
            verdict(p.causal),
        ]
        for p in analysis.pairs
    ]
    parts = [] if analysis.id is None else [one_line(str(analysis.id))]
    parts.append(
        columns(["Event", "Verb", "Habituality", "Tense", "Clause"], events)
        if events
        else "No events."
    )
    if pairs:
        parts.append(columns(["Pair", "Verbs", "Temporal", "Causal"], pairs))
    explained = [(str(e.id), e.habituality) for e in analysis.events]
    explained += [
        (f"{p.first} {p.second}", each) for p in analysis.pairs for each in (p.temporal, p.causal)
    ]
    parts += [
        _reasons(name, prediction) for name, prediction in explained if prediction.explanation
    ]
    parts += [
        f"Not analysed, {part.start} to {part.end}: {part.reason}" for part in analysis.skipped
    ]
    return "\n\n".join(parts) + "\n"


def columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _verb(event: Event) -> str:
    return "(not) " * event.negated + one_line(event.text)


def _reasons(name: str, prediction: Prediction) -> str:
    lines = [
        f"  {r.weight:+.2f}  {one_line(f'{r.feature}: {r.value}')}"
        for r in prediction.explanation or ()
    ]
    return "\n".join([f"Why {name} is {prediction.label}", *lines])
