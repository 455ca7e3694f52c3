"""A text, divided into cleaned passages that the parser can take one at a time."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator

from eventwise.analysis import Newlines, Skipped, Span
from eventwise.syntax.cleaning import Passage, clean
from eventwise.syntax.layout import blocks

#: Bounds the parser's memory, and the time between two looks at the deadline.
LONGEST_PASSAGE = 10_000

# Where to cut a longer block, best first. Each match ends with the space that is cut out.
_CUTS = (
    re.compile(r"[a-z]{4}[.!?][\"')]* (?=[\"(]?[A-Z])"),
    re.compile(r"[.!?;][\"')]* "),
    re.compile(r"(?<!\band)(?<![&,]) (?!and\b|&)"),
    re.compile(" "),
)


class Unbroken:
    """Stretches of the text inside which no sentence may end."""

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for span in sorted(spans, key=lambda span: span.start):
            if self._ends and span.start < self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], span.end)
            else:
                self._starts.append(span.start)
                self._ends.append(span.end)

    def forbids_break(self, end: int, start: int) -> bool:
        """Whether a stretch runs across the gap from one sentence's `end` to the next `start`."""
        index = bisect_right(self._starts, end - 1) - 1
        return index >= 0 and self._ends[index] > start


def passages(
    text: str, newlines: Newlines, unbroken: Unbroken, known: Container[str] = ()
) -> Iterator[Passage | Skipped]:
    for block in _joined(blocks(text, newlines), unbroken):
        passage, too_long = clean(text, block, known)
        yield from (Skipped(word.start, word.end, "word_too_long") for word in too_long)
        if passage.text:
            yield from _bounded(passage, unbroken)


def _joined(spans: Iterable[Span], unbroken: Unbroken) -> Iterator[Span]:
    held = None
    for span in spans:
        if held and unbroken.forbids_break(held.end, span.start):
            held = Span(held.start, span.end)
            continue
        if held:
            yield held
        held = span
    if held:
        yield held


def _bounded(passage: Passage, unbroken: Unbroken) -> Iterator[Passage]:
    start, limit = 0, LONGEST_PASSAGE
    while limit < len(passage.text):
        space = _best_cut(passage, limit - LONGEST_PASSAGE // 2, limit, unbroken)
        if space is None:
            limit += LONGEST_PASSAGE // 2
        else:
            yield passage.cut(start, space)
            start, limit = space + 1, space + 1 + LONGEST_PASSAGE
    yield passage.cut(start, len(passage.text))


def _best_cut(passage: Passage, start: int, end: int, unbroken: Unbroken) -> int | None:
    for pattern in _CUTS:
        for match in reversed(list(pattern.finditer(passage.text, start, end))):
            space = match.end() - 1
            if not unbroken.forbids_break(passage.starts[space], passage.ends[space]):
                return space
    return None
