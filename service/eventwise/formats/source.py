"""The analysed text, cut by spans of its analysis, whatever their unit."""

import re
from typing import Protocol

from eventwise.analysis import Analysis, Event, Identifier, Prediction
from eventwise.offsets import Offsets

# What neither XML nor a terminal or a spreadsheet can hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Placed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Source:
    def __init__(self, text: str, analysis: Analysis) -> None:
        self.text = text
        self.events: dict[Identifier, Event] = {event.id: event for event in analysis.events}
        self._offsets = Offsets(text, analysis.offsets)

    def points(self, span: Placed) -> tuple[int, int]:
        """The span in code points."""
        start, end = self._offsets.inward(span.start), self._offsets.inward(span.end)
        if start is None or end is None:
            raise ValueError("The analysis is not of this text.")
        return start, end

    def line(self, span: Placed, around: Placed | None = None, reach: int = 0) -> str:
        """The span's text on one line, cut to `reach` characters on each side of `around`."""
        start, end = self.points(span)
        left, right = self.points(around) if around else (start, end)
        left, right = max(start, left - reach), min(end, right + reach)
        return "…" * (left > start) + one_line(self.text[left:right]) + "…" * (right < end)


def printable(text: str) -> str:
    """Each unprintable character replaced by one other, so that offsets hold."""
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def verdict(prediction: Prediction) -> str:
    return f"{prediction.label} {prediction.confidence:.2f}"
