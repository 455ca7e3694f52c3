"""brat stand-off. Its offsets are code points, whatever unit the analysis has."""

import re
from collections.abc import Iterator
from itertools import count

from eventwise.analysis import NO_REL, Analysis
from eventwise.formats.source import Placed, Source, verdict

ANNOTATION_CONF = """\
[entities]
Verb
Skipped

[relations]
AND\tArg1:Verb, Arg2:Verb
BEFORE\tArg1:Verb, Arg2:Verb
AFTER\tArg1:Verb, Arg2:Verb
CAUSAL\tArg1:Verb, Arg2:Verb
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>

[events]

[attributes]
Habituality\tArg:Verb, Value:HABITUAL|EPISODIC|STATIVE
Negated\tArg:Verb
"""

# An annotation is one line with tabs between its parts, so a span is cut at both.
_FRAGMENT = re.compile(r"\S(?:[^\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")


def render(text: str, analysis: Analysis) -> str:
    return "".join(f"{line}\n" for line in _lines(Source(text, analysis), analysis))


def _lines(source: Source, analysis: Analysis) -> Iterator[str]:
    spans, attributes, relations, notes = count(1), count(1), count(1), count(1)
    names = {}
    for event in analysis.events:
        name = names[event.id] = f"T{next(spans)}"
        yield _span(source, name, "Verb", event)
        yield f"A{next(attributes)}\tHabituality {name} {event.habituality.label}"
        if event.negated:
            yield f"A{next(attributes)}\tNegated {name}"
        yield f"#{next(notes)}\tAnnotatorNotes {name}\t{verdict(event.habituality)}"
    for pair in analysis.pairs:
        related = [label for p in (pair.temporal, pair.causal) if (label := p.label) != NO_REL]
        for label in related or ["AND"]:
            name = f"R{next(relations)}"
            yield f"{name}\t{label} Arg1:{names[pair.first]} Arg2:{names[pair.second]}"
            yield (
                f"#{next(notes)}\tAnnotatorNotes {name}\ttemporal {verdict(pair.temporal)}, "
                f"causal {verdict(pair.causal)}"
            )
    for part in analysis.skipped:
        name = f"T{next(spans)}"
        yield _span(source, name, "Skipped", part)
        yield f"#{next(notes)}\tAnnotatorNotes {name}\t{part.reason}"


def _span(source: Source, name: str, kind: str, span: Placed) -> str:
    fragments = list(_FRAGMENT.finditer(source.text, *source.points(span)))
    places = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
    return f"{name}\t{kind} {places}\t{' '.join(fragment[0] for fragment in fragments)}"
