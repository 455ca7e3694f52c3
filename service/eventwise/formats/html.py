"""A self-contained HTML view, without scripts, for a browser or a notebook."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from eventwise.analysis import Analysis, Event, Prediction, Span
from eventwise.formats.source import Source, one_line, printable, verdict

_STYLE = """<style>
.eventwise { font: 1rem/1.9 system-ui, sans-serif; max-width: 48rem;
  padding: 1rem; color: #1c2430; background: #fff; overflow-wrap: anywhere }
.eventwise p { margin: .6em 0 0 }
.eventwise mark { color: inherit; padding: 0 .15em; border-radius: .2em }
.eventwise mark::after { content: attr(data-letter); font-size: .65em;
  font-weight: 700; vertical-align: super }
.eventwise .HABITUAL { background: #ffe3b3; text-decoration: underline double }
.eventwise .EPISODIC { background: #cfe5ff; text-decoration: underline solid }
.eventwise .STATIVE { background: #e6e6e6; text-decoration: underline dotted }
.eventwise ul { margin: 0; font-size: .9em; line-height: 1.5; color: #44505f }
</style>"""
_LEGEND = "".join(
    f'<mark class="{label}" data-letter="{label[0]}">{label.lower()}</mark> '
    for label in ("HABITUAL", "EPISODIC", "STATIVE")
)


@dataclass(frozen=True)
class View:
    """Shows itself in a notebook: `View(text, analysis)` as a cell's last line."""

    text: str
    analysis: Analysis

    def _repr_html_(self) -> str:
        body = "\n".join(_sentences(Source(self.text, self.analysis), self.analysis))
        return f'{_STYLE}\n<div class="eventwise">\n<p>{_LEGEND}</p>\n{body}\n</div>'


def render(text: str, analysis: Analysis) -> str:
    title = escape(one_line("eventwise" if analysis.id is None else str(analysis.id)))
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" content="default-src '
        "'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{title}</title>\n<body>\n{View(text, analysis)._repr_html_()}\n</body>\n</html>\n"
    )


def _sentences(source: Source, analysis: Analysis) -> Iterator[str]:
    events, notes = defaultdict(list), defaultdict(list)
    for event in sorted(analysis.events, key=lambda event: event.start):
        events[event.sentence].append(event)
    for pair in analysis.pairs:
        first, second = source.events[pair.first], source.events[pair.second]
        notes[first.sentence].append(
            f"<li><b>{escape(one_line(first.text))}</b> → <b>{escape(one_line(second.text))}</b>: "
            f'temporal <span title="{_told(pair.temporal)}">{verdict(pair.temporal)}</span>, '
            f'causal <span title="{_told(pair.causal)}">{verdict(pair.causal)}</span></li>'
        )
    for index, sentence in enumerate(analysis.sentences):
        yield f"<p>{''.join(_marked(source, sentence, events[index]))}</p>"
        if notes[index]:
            yield f"<ul>{''.join(notes[index])}</ul>"
    for part in analysis.skipped:
        yield f"<p><i>Not analysed, {part.start} to {part.end}: {part.reason}</i></p>"


def _marked(source: Source, sentence: Span, events: list[Event]) -> Iterator[str]:
    done, last = source.points(sentence)
    for event in events:
        start, end = source.points(event)
        start, label = max(start, done), event.habituality.label  # given spans may overlap
        yield escape(printable(source.text[done:start]))
        yield f'<mark class="{label}" data-letter="{label[0]}" title="{_told(event.habituality)}">'
        yield escape(printable(source.text[start:end])) + "</mark>"
        done = max(done, end)
    yield escape(printable(source.text[done:last]))


def _told(prediction: Prediction) -> str:
    reasons = (f"{r.feature}: {r.value} ({r.weight:+.2f})" for r in prediction.explanation or ())
    return escape(printable("\n".join([verdict(prediction), *reasons])))
