"""Where the layout of a text ends a sentence: blank lines, headings and list items."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from eventwise.analysis import Newlines, Span

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(\r\r\n|\r\n|[\r\n\v\f\x85\u2028\u2029]|\Z)")
_MARKER = re.compile(
    r"[\s\ufeff]*(?:(?P<hash>#{1,6})\s|(?P<bullet>[•‣◦▪●·])"
    r"|(?:[-*+\u2013]|\d{1,3}[.)]|\(?[a-z]\)|\(\d{1,3}\))\s)\s*(?=\S)"
)
_RULE = re.compile(r"[-=_*~#\s]{3,}")
_FINISHED = re.compile(r"[.!?:…][\"'”\u2019)\]]*$")
_UNFINISHED = re.compile(
    r"(?:[,;&\-\u2013—\xad]|\b(?:a|an|the|and|or|but|of|to|in|on|at|by|for|with|from|that|as"
    r"|is|are|was|were|has|have|had|mr\.|mrs\.|ms\.|dr\.))$",
    re.IGNORECASE,
)
# Capitalised, these open a sentence far more often than they continue one.
_OPENER = re.compile(r"(?:The|This|These|There|He|She|It|We|They|An?) [a-z]")
_CONTINUER = re.compile(r"(?:AND|OR|BUT) ")
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b")
_LONGEST_HEADING = 20  # words
# Wrapping by hand or in a proportional font leaves a ragged edge.
_FULL_LINE = 0.75
# Nobody wraps text at more columns than this; a longer line is a whole paragraph.
_WIDEST_WRAP = 140


class _Line(NamedTuple):
    start: int
    end: int
    text: str  # with single spaces
    marker: re.Match[str] | None

    @property
    def body(self) -> int:
        return self.marker.end() if self.marker else self.start


def blocks(text: str, newlines: Newlines) -> Iterator[Span]:
    """The stretches of `text` that no sentence crosses, without list markers and rules."""
    for filled, group in groupby(_lines(text), key=lambda line: bool(line.text)):
        if filled and newlines == "sentence":
            yield from (Span(line.body, line.end) for line in group)
        elif filled:
            yield from _paragraph(list(group))


def _lines(text: str) -> Iterator[_Line]:
    for match in _LINE.finditer(text):
        start, end = match.span(1)
        words = " ".join(match[1].translate(_INVISIBLE).split())
        yield _Line(
            start, end, "" if _RULE.fullmatch(words) else words, _MARKER.match(text, start, end)
        )
        if match[2] == "\u2029":
            yield _Line(end, end, "", None)


def _paragraph(lines: list[_Line]) -> Iterator[Span]:
    # A URL may overhang the margin.
    width = max((len(line.text) for line in lines if " " in line.text), default=0)
    if _is_notes([line.text for line in lines]):
        width = _WIDEST_WRAP
    is_list = sum(line.marker is not None for line in lines) > 1
    start, opens_sentence = lines[0].body, True
    for line, following in pairwise(lines):
        reach = len(line.text) + 1 + len(following.text.partition(" ")[0])
        full = _FULL_LINE * width < reach and width <= _WIDEST_WRAP
        finished = bool(_FINISHED.search(line.text[-8:]))
        if following.marker:
            # A dash or a number can fall at the start of a wrapped line by chance.
            certain = following.marker["hash"] or following.marker["bullet"]
            ends = bool(certain or is_list or finished or not full)
        else:
            ends = bool(line.marker and line.marker["hash"]) or (
                opens_sentence and not finished and _is_heading(line, following.text, full)
            )
        if ends:
            yield Span(start, line.end)
            start = following.body
        opens_sentence = ends or finished
    yield Span(start, lines[-1].end)


def _is_heading(line: _Line, following: str, full: bool) -> bool:
    """Whether a line without final punctuation stands alone: a heading or a last list item."""
    words = line.text.split()
    opening = following.lstrip("\"'“\u2018([")[:1]
    if len(words) > _LONGEST_HEADING or _UNFINISHED.search(words[-1]):
        return False
    if not (opening.isupper() or opening.isdigit()) or _CONTINUER.match(following):
        return False
    return (
        not full
        or bool(_OPENER.match(following))
        or (len(words) > 2 and _is_titled(line.text) and not _is_titled(following))
    )


def _is_notes(lines: list[str]) -> bool:
    """Three lines or more that each open with a capital, and none of which ends a sentence."""
    return len(lines) > 2 and all(
        line[0].isupper() and not line.isupper() and not _FINISHED.search(line[-8:])
        for line in lines
    )


def _is_titled(text: str) -> bool:
    return not any(word[0].islower() for word in text.split() if len(word) > 3)
