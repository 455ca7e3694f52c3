"""Linear SVMs, one label against the rest, selected by five-fold cross-validation.

The paper's SVMperf optimises F1 or the break-even point directly. LinearSVC cannot, so the same
objective chooses C and a threshold on held-out folds.
"""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from eventwise.analysis import LABELS
from eventwise.classifiers.classic.pair_features import Features
from eventwise.classifiers.classic.parts import keys
from eventwise.errors import DataError
from eventwise.training.calibration import Classes
from eventwise.training.folds import FOLDS, folds

Doubles = NDArray[np.float64]
Rows = dict[tuple[str, str], int]
Objective = Callable[[Doubles, NDArray[np.bool_], int], tuple[float, float]]

COSTS = (0.003, 0.01, 0.03, 0.1, 0.3)


def feature_rows(items: Sequence[Features]) -> Rows:
    """The features seen twice or more."""
    counts = Counter(key for features in items for key in keys(features))
    return {
        key: row for row, key in enumerate(sorted(k for k, count in counts.items() if count > 1))
    }


def matrix(items: Sequence[Features], rows: Rows) -> csr_array:
    present = [sorted(rows[key] for key in keys(features) if key in rows) for features in items]
    columns = np.array([column for each in present for column in each], np.int32)
    starts = np.cumsum([0, *map(len, present)], dtype=np.int32)
    return csr_array((np.ones(len(columns)), columns, starts), shape=(len(items), len(rows)))


def best_f1(scores: Doubles, right: NDArray[np.bool_], positives: int) -> tuple[float, float]:
    """The best F1 that a threshold on the scores gives, and that threshold."""
    order = np.argsort(-scores)
    f1 = 2 * right[order].cumsum() / (np.arange(1, len(order) + 1) + positives)
    return float(f1.max()), float(scores[order[f1.argmax()]])


def break_even(scores: Doubles, right: NDArray[np.bool_], positives: int) -> tuple[float, float]:
    """Precision where it equals recall, and the threshold there."""
    taken = np.argsort(-scores)[:positives]
    return float(right[taken].mean()), float(scores[taken[-1]])


OBJECTIVES: dict[str, Objective] = {"temporal": best_f1, "causal": break_even}


@dataclass(frozen=True)
class Svm:
    rows: Rows
    #: A row for each feature and a last one for the bias; a column for each label but NO-REL.
    weights: Doubles
    cost: float
    threshold: float
    #: The objective for each C, and the chosen C's scores, on the held-out folds.
    objectives: dict[float, float]
    held_out: Doubles

    def predict(self, items: Sequence[Features]) -> Classes:
        return self.decide(matrix(items, self.rows) @ self.weights[:-1] + self.weights[-1])

    def decide(self, scores: Doubles) -> Classes:
        reached = scores.max(axis=1) >= self.threshold
        classes: Classes = np.where(reached, scores.argmax(axis=1), scores.shape[1])
        return classes


def fit_svm(
    task: str,
    items: Sequence[Features],
    classes: Classes,
    documents: Sequence[str],
    costs: Sequence[float] = COSTS,
) -> Svm:
    rows, related = feature_rows(items), len(LABELS[task]) - 1
    positives = int((classes < related).sum())
    if len(items) < 2 * FOLDS or positives in (0, len(items)):
        raise DataError(
            f"The {task} SVM needs {2 * FOLDS} labelled pairs or more, with and without NO-REL."
        )
    inputs, splits = matrix(items, rows), folds(documents)
    tried = {}
    for cost in costs:
        scores = np.zeros((len(items), related))
        for inside, outside in splits:
            weights = _one_against_rest(inputs[inside], classes[inside], related, cost)
            scores[outside] = inputs[outside] @ weights[:-1] + weights[-1]
        tried[cost] = (
            *OBJECTIVES[task](scores.max(axis=1), scores.argmax(axis=1) == classes, positives),
            scores,
        )
    cost = max(tried, key=lambda each: tried[each][0])
    weights = _one_against_rest(inputs, classes, related, cost)
    return Svm(
        rows, weights, cost, tried[cost][1], {c: t[0] for c, t in tried.items()}, tried[cost][2]
    )


def _one_against_rest(inputs: csr_array, classes: Classes, labels: int, cost: float) -> Doubles:
    weights = np.zeros((inputs.shape[1] + 1, labels))
    for label in range(labels):
        positive = classes == label
        if positive.all() or not positive.any():
            weights[-1, label] = 1 if positive.all() else -1
            continue
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            svm = LinearSVC(C=cost, dual=True, tol=1e-2, random_state=0).fit(inputs, positive)
        weights[:, label] = np.append(svm.coef_[0], svm.intercept_)
    return weights
