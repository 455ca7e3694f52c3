"""Scores as functions of summed counts, so that documents can be resampled cheaply."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Counts = NDArray[np.float64]

BINS = 15
_RESAMPLES = 1000


def estimate(
    rows: ArrayLike, documents: Sequence[str], score: Callable[[Counts], Any], digits: int = 1
) -> dict[str, Any]:
    """The score of the summed rows, and its 95% bootstrap interval by document."""
    values = np.asarray(rows, np.float64)
    names, owners = np.unique(np.array(documents, object), return_inverse=True)
    totals = np.zeros((len(names), values.shape[1]))
    np.add.at(totals, owners, values)
    generator = np.random.default_rng(0)
    samples = [
        score(totals[generator.integers(len(names), size=len(names))].sum(axis=0))
        for _ in range(_RESAMPLES)
    ]
    interval = np.percentile(samples, [2.5, 97.5]).round(digits).tolist()
    return {"value": round(float(score(totals.sum(axis=0))), digits), "interval": interval}


def percent(part: float, whole: float) -> float:
    return 100 * float(part) / float(whole) if whole else 0.0


def match_counts(
    gold: str | None, answer: str | None, labels: Collection[str]
) -> tuple[bool, bool, bool]:
    """Whether the answer is one of `labels`, the right one is, and both are the same one."""
    return answer in labels, gold in labels, gold in labels and gold == answer


def f1(counts: Counts) -> float:
    return percent(2 * counts[2], counts[0] + counts[1])


def precision_recall_f1(rows: ArrayLike) -> dict[str, float]:
    counts = np.asarray(rows, np.float64).reshape(-1, 3).sum(axis=0)
    scores = {
        "precision": percent(counts[2], counts[0]),
        "recall": percent(counts[2], counts[1]),
        "f1": f1(counts),
    }
    return {name: round(value, 1) for name, value in scores.items()}


def accuracy(counts: Counts) -> float:
    """Of rows (right, 1)."""
    return percent(counts[0], counts[1])


def calibration_rows(confidences: Sequence[float], right: Sequence[bool]) -> Counts:
    """For each answer, in its bin of three blocks: one, its confidence, and whether it is right."""
    rows = np.zeros((len(right), 3, BINS))
    bins = np.minimum((np.array(confidences) * BINS).astype(int), BINS - 1)
    rows[np.arange(len(right)), :, bins] = np.column_stack(
        [np.ones(len(right)), confidences, right]
    )
    return rows.reshape(len(right), -1)


def calibration_error(counts: Counts) -> float:
    answers, confidence, right = counts.reshape(3, BINS)
    return float(np.abs(confidence - right).sum() / answers.sum())


def confusion(
    pairs: Sequence[tuple[str | None, str]], labels: Sequence[str]
) -> dict[str, dict[str, int]]:
    """Counts by the first label of each pair, then by the second."""
    return {first: {second: pairs.count((first, second)) for second in labels} for first in labels}
