"""SitEnt's habituality labels, read from its XML."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from eventwise.analysis import Span

_NO_CLAUSE = ("including", "according")


def read_sitent(path: Path) -> Iterator[tuple[Span, str]]:
    """Each verb whose settled label means what one of ours does.

    SitEnt also calls negated, modal and perfect clauses STATIC. We look through those, so STATIC
    counts only with a stative verb.
    """
    for segment in ElementTree.parse(path).iter("segment"):
        verb, gold = segment.find("mainVerb"), segment.find("annotation[@annotator='gold']")
        if verb is None or gold is None:
            continue
        word, label = verb.text or "", gold.get("habituality")
        if label == "STATIC" and gold.get("mainVerbAspectualClass") == "STATIVE":
            label = "STATIVE"
        if (
            label in ("HABITUAL", "EPISODIC", "STATIVE")
            and any(map(str.isalpha, word))
            and word.lower() not in _NO_CLAUSE
        ):
            yield Span(int(verb.attrib["begin"]), int(verb.attrib["end"])), label
