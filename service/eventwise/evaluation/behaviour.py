"""A suite of minimal pairs, written apart from the training data, scored by kind."""

import csv
import re
from importlib.resources import files

from eventwise.analysis import GivenPair, Span
from eventwise.analyzer import Analyzer
from eventwise.evaluation.scores import Scores, grouped
from eventwise.evaluation.statistics import percent

_NAMES = ("Anna", "Mohammed", "Priya", "Kwame", "Mei", "Carlos", "Olga", "Mr. Fitzgerald")


def behaviour(analyzer: Analyzer) -> Scores:
    """The pass rate of each kind of case, and the cases that failed."""
    lines = (files("eventwise.evaluation") / "behaviour.tsv").read_text("utf-8").splitlines()
    cases = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    report = {}
    for kind, some in grouped(cases, lambda case: case["kind"]).items():
        failed = [
            case["text"] for case in some if not _passes(analyzer, case["text"], case["expected"])
        ]
        rate = round(percent(len(some) - len(failed), len(some)), 1)
        report[kind] = {"items": len(some), "passed": rate, "failed": failed}
    return report


def _passes(analyzer: Analyzer, marked: str, expected: str) -> bool:
    """`expected` has a label or "-" for each label of the case, or is "same" for every name."""
    if expected == "same":
        return (
            len({_labels(analyzer, marked.replace("NAME", name), habits=True) for name in _NAMES})
            == 1
        )
    labels = _labels(analyzer, marked, habits=False)
    return all(
        wanted in ("-", label) for wanted, label in zip(expected.split(), labels, strict=True)
    )


def _labels(analyzer: Analyzer, marked: str, *, habits: bool) -> tuple[str, ...]:
    spans = [
        Span(match.start() - 2 * index, match.end() - 2 * index - 2)
        for index, match in enumerate(re.finditer(r"\[.+?\]", marked))
    ]
    pairs = [GivenPair(*spans)] if len(spans) == 2 else []
    analysis = analyzer.analyze(re.sub(r"[\[\]]", "", marked), events=spans, pairs=pairs)
    return tuple(
        p.label
        for task, p in analysis.predictions()
        if habits or not pairs or task != "habituality"
    )
