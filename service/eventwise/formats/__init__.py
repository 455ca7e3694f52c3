"""Exports: one module for each format, each a function of a text and its analysis."""

from collections.abc import Callable
from dataclasses import dataclass

from eventwise.analysis import Analysis
from eventwise.formats import brat, csv, html, timeml


@dataclass(frozen=True)
class Format:
    render: Callable[[str, Analysis], str]
    media_type: str
    suffix: str

    def encode(self, text: str, analysis: Analysis) -> bytes:
        return utf8(self.render(text, analysis))


def utf8(text: str) -> bytes:
    """A lone surrogate, which JSON can carry and UTF-8 cannot, becomes a question mark."""
    return text.encode("utf-8", "replace")


FORMATS = {
    "csv": Format(csv.render, "text/csv", ".csv"),
    "brat": Format(brat.render, "text/plain", ".ann"),
    "timeml": Format(timeml.render, "application/xml", ".tml"),
    "html": Format(html.render, "text/html", ".html"),
}
