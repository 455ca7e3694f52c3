"""Offsets in code points, UTF-16 units or UTF-8 bytes."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import get_args

import numpy as np

from eventwise.analysis import OffsetUnit, Span
from eventwise.errors import OptionError


class Offsets:
    """Converts between the code points of a text and the caller's unit."""

    def __init__(self, text: str, unit: OffsetUnit) -> None:
        if unit not in get_args(OffsetUnit):
            raise OptionError(f"offsets is {unit!r}. Use {', '.join(get_args(OffsetUnit))}.")
        self.unit = unit
        self._table: Sequence[int] = range(len(text) + 1)
        if unit != "codepoint" and not text.isascii():
            codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
            limits = [0x10000] if unit == "utf16" else [0x80, 0x800, 0x10000]
            self._table = [0, *np.cumsum(1 + np.searchsorted(limits, codes, side="right")).tolist()]

    @property
    def length(self) -> int:
        return self._table[-1]

    def outward(self, start: int, end: int) -> Span:
        return Span(self._table[start], self._table[end])

    def inward(self, offset: int) -> int | None:
        """The code point at an offset within the text, or None if that is inside a character."""
        index = bisect_left(self._table, offset)
        return index if self._table[index] == offset else None
