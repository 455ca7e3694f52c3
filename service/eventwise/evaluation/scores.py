"""Outcomes, summed up by collection and task into a report of plain values."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from eventwise.analysis import LABELS, NO_REL, Prediction
from eventwise.evaluation import statistics as stat
from eventwise.evaluation.outcomes import Finding, Outcome, Outcomes

Scores = dict[str, Any]
_T = TypeVar("_T")
_DYNAMIC = ("HABITUAL", "EPISODIC")


def grouped(items: Iterable[_T], key: Callable[[_T], str]) -> dict[str, list[_T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(sorted(groups.items()))


def summarise(outcomes: Outcomes) -> Scores:
    """`{collection: {task: scores}}`. Finding is scored under the collection of its trees."""
    report: Scores = defaultdict(dict)
    for collection, some in grouped(outcomes.labels, lambda o: o.example.collection).items():
        for task in LABELS:
            own = [outcome for outcome in some if outcome.task == task]
            if answered(own):
                report[collection][task] = _task(task, own, outcomes.end_to_end)
        if dynamic := [(o, p) for o, p in answered(some) if o.gold in _DYNAMIC]:
            report[collection]["habitual_against_episodic"] = _two_way(dynamic)
    for kind, findings in grouped(outcomes.findings, lambda finding: finding.kind).items():
        report[findings[0].example.collection][f"finding_{kind}"] = _finding(findings)
    return dict(report)


def answered(outcomes: Iterable[Outcome]) -> list[tuple[Outcome, Prediction]]:
    return [(outcome, outcome.given) for outcome in outcomes if outcome.given]


def _task(task: str, outcomes: Sequence[Outcome], end_to_end: bool) -> Scores:
    given, labels = answered(outcomes), LABELS[task]
    answers = [(outcome.gold, prediction.label) for outcome, prediction in given]
    documents = [outcome.example.document for outcome, _ in given]
    right = [gold == label for gold, label in answers]
    related = [label for label in labels if label != NO_REL]

    def headline(pairs: Sequence[tuple[str | None, str | None]]) -> Scores:
        if NO_REL in labels:
            return {"items": len(pairs)} | stat.precision_recall_f1(
                [stat.match_counts(*pair, related) for pair in pairs]
            )
        return {
            "items": len(pairs),
            "accuracy": round(stat.percent(sum(a == b for a, b in pairs), len(pairs)), 1),
        }

    def by(key: Callable[[Outcome], str]) -> Scores:
        groups = grouped(given, lambda each: key(each[0]))
        return {
            name: headline([(o.gold, p.label) for o, p in group]) for name, group in groups.items()
        }

    scores = headline(answers)
    if NO_REL in labels:
        scores["f1"] = stat.estimate(
            [stat.match_counts(*pair, related) for pair in answers], documents, stat.f1
        )
    scores["accuracy"] = stat.estimate([(each, 1) for each in right], documents, stat.accuracy)
    rows = stat.calibration_rows([prediction.confidence for _, prediction in given], right)
    scores["calibration_error"] = stat.estimate(rows, documents, stat.calibration_error, digits=3)
    if end_to_end:
        scores["end_to_end"] = headline([(outcome.gold, outcome.found) for outcome in outcomes])
    return scores | {
        "by_label": {
            label: stat.precision_recall_f1([stat.match_counts(*pair, [label]) for pair in answers])
            for label in labels
        },
        "by_source": by(lambda outcome: outcome.example.source),
        "by_finiteness": by(lambda outcome: "finite" if outcome.finite else "not finite"),
        "confusion": stat.confusion(answers, labels),
    }


def _two_way(given: Sequence[tuple[Outcome, Prediction]]) -> Scores:
    """The answer is the more probable of the two, whatever STATIVE's probability."""
    answers = [(o.gold, max(_DYNAMIC, key=p.probabilities.__getitem__)) for o, p in given]
    documents = [outcome.example.document for outcome, _ in given]
    habitual = [stat.match_counts(*pair, ["HABITUAL"]) for pair in answers]
    return (
        {"items": len(answers)}
        | stat.precision_recall_f1(habitual)
        | {
            "f1": stat.estimate(habitual, documents, stat.f1),
            "accuracy": stat.estimate([(a == b, 1) for a, b in answers], documents, stat.accuracy),
        }
    )


def _finding(findings: Sequence[Finding]) -> Scores:
    def headline(some: Sequence[Finding]) -> Scores:
        return {"items": sum(f.gold for f in some)} | stat.precision_recall_f1(
            [(f.found, f.gold, f.both) for f in some]
        )

    rows = [(finding.found, finding.gold, finding.both) for finding in findings]
    return headline(findings) | {
        "f1": stat.estimate(rows, [finding.example.document for finding in findings], stat.f1),
        "by_source": {
            name: headline(some)
            for name, some in grouped(findings, lambda f: f.example.source).items()
        },
    }


def headline_score(task: str, scores: Scores) -> float:
    """The one number that a task is judged by."""
    score = scores["accuracy" if task.startswith("habitual") else "f1"]
    return float(score["value"] if isinstance(score, dict) else score)
