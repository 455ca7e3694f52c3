"""TimeML 1.2.1, with Causal-TimeBank's CLINK. The content of TEXT is the text as sent."""

from collections.abc import Iterator
from itertools import count
from xml.sax.saxutils import escape, quoteattr

from eventwise.analysis import NO_REL, Analysis, Event
from eventwise.errors import OptionError
from eventwise.formats.source import Source, printable, verdict


def render(text: str, analysis: Analysis) -> str:
    source = Source(text, analysis)
    numbers = {event.id: number for number, event in enumerate(analysis.events, start=1)}
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<TimeML>"]
    if analysis.id is not None:
        lines.append(f"<DOCID>{_content(str(analysis.id))}</DOCID>")
    lines.append(f"<TEXT>{''.join(_marked(source, analysis))}</TEXT>")
    lines += [_instance(number, event) for number, event in enumerate(analysis.events, start=1)]
    links = count(1)
    for pair in analysis.pairs:
        ends = {
            "eventInstanceID": f"ei{numbers[pair.first]}",
            "relatedToEventInstance": f"ei{numbers[pair.second]}",
        }
        if pair.temporal.label != NO_REL:
            comment = verdict(pair.temporal)
            lines.append(
                _tag(
                    "TLINK",
                    lid=f"l{next(links)}",
                    relType=pair.temporal.label,
                    **ends,
                    comment=comment,
                )
            )
        if pair.causal.label != NO_REL:
            lines.append(_tag("CLINK", lid=f"l{next(links)}", **ends, comment=verdict(pair.causal)))
    lines += [
        f"<!-- skipped {part.start} to {part.end}: {part.reason} -->" for part in analysis.skipped
    ]
    return "\n".join([*lines, "</TimeML>", ""])


def _marked(source: Source, analysis: Analysis) -> Iterator[str]:
    done = 0
    for number, event in sorted(
        enumerate(analysis.events, start=1), key=lambda each: each[1].start
    ):
        start, end = source.points(event)
        if start < done:
            raise OptionError(
                "format: TimeML cannot hold the overlapping events "
                f"at {event.start} to {event.end}. "
                "Give spans that do not overlap, or use another format."
            )
        kind = "STATE" if event.habituality.label == "STATIVE" else "OCCURRENCE"
        yield _content(source.text[done:start])
        yield f'<EVENT eid="e{number}" class="{kind}">{_content(source.text[start:end])}</EVENT>'
        done = end
    yield _content(source.text[done:])


def _instance(number: int, event: Event) -> str:
    aspects = [
        name
        for name, has in (("PERFECTIVE", event.perfect), ("PROGRESSIVE", event.progressive))
        if has
    ]
    modality = {"modality": event.modal} if event.modal and event.tense != "FUTURE" else {}
    return _tag(
        "MAKEINSTANCE",
        eiid=f"ei{number}",
        eventID=f"e{number}",
        pos="VERB",
        tense=event.tense if event.finite else _non_finite(event),
        aspect="_".join(aspects) or "NONE",
        polarity="NEG" if event.negated else "POS",
        **modality,
        comment=verdict(event.habituality),
    )


def _non_finite(event: Event) -> str:
    if event.text.lower() == event.lemma and not event.passive:
        return "INFINITIVE"
    return "PRESPART" if event.text.lower().endswith("ing") else "PASTPART"


def _tag(name: str, **attributes: str) -> str:
    return (
        f"<{name} "
        f"{' '.join(f'{key}={quoteattr(printable(value))}' for key, value in attributes.items())}/>"
    )


def _content(text: str) -> str:
    # An XML reader turns a literal CR LF into LF, which would shift every later offset.
    return escape(printable(text), {"\r": "&#13;"})
