"""A linear model and a decision tree, as plain data that outlives scikit-learn's versions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from eventwise.analysis import Reason
from eventwise.classifiers.classic.clause_features import QUESTIONS, ClauseFeatures
from eventwise.classifiers.classic.pair_features import Features
from eventwise.classifiers.protocol import Floats

_MOST_REASONS = 8


def keys(features: Features) -> set[tuple[str, str]]:
    """Each feature that is present. Letter case does not count."""
    return {(name, value.lower()) for name, values in features.items() for value in values}


@dataclass(frozen=True)
class Linear:
    rows: dict[tuple[str, str], int]
    #: A row for each feature and a last one for the bias; a column for each label.
    weights: Floats

    def logits(self, features: Features) -> Floats:
        present = sorted(self.rows[key] for key in keys(features) if key in self.rows)
        logits: Floats = self.weights[[*present, -1]].sum(axis=0)
        return logits

    def reasons(self, features: Features, column: int) -> list[Reason]:
        """The features that most change the log-odds of a label against its strongest rival."""
        rival = next(int(other) for other in np.argsort(-self.logits(features)) if other != column)
        reasons = [
            Reason(
                name, value, round(float(self.weights[row, column] - self.weights[row, rival]), 3)
            )
            for name, values in features.items()
            for value in {value.lower(): value for value in values}.values()
            if (row := self.rows.get((name, value.lower()))) is not None
        ]
        return sorted(reasons, key=lambda reason: -abs(reason.weight))[:_MOST_REASONS]


@dataclass(frozen=True)
class Node:
    #: The share of the clauses that came here which were habitual.
    habitual: float
    #: An index into QUESTIONS, and the nodes for the answers no and yes. A leaf has neither.
    question: int | None = None
    answers: Sequence[int] = ()


@dataclass(frozen=True)
class DecisionTree:
    nodes: Sequence[Node]

    def habitual(self, features: ClauseFeatures) -> float:
        return [self.nodes[0], *(node for _, _, node in self._path(features))][-1].habitual

    def reasons(self, features: ClauseFeatures, sign: int) -> list[Reason]:
        """Each question on the path, with how far its answer moved the log-odds of a habit."""
        reasons, before = [], self.nodes[0]
        for question, answer, node in self._path(features):
            moved = sign * (_log_odds(node.habitual) - _log_odds(before.habitual))
            reasons.append(Reason(QUESTIONS[question], "yes" if answer else "no", round(moved, 3)))
            before = node
        return reasons

    def _path(self, features: ClauseFeatures) -> Iterator[tuple[int, bool, Node]]:
        node, row = self.nodes[0], features.row()
        while (question := node.question) is not None:
            node = self.nodes[node.answers[row[question]]]
            yield question, row[question], node


def _log_odds(share: float) -> float:
    return math.log(share / (1 - share))


def pack(features: Sequence[tuple[str, str]]) -> dict[str, list[str]]:
    """Sorted features by name, which is how the model folder lists them."""
    packed: dict[str, list[str]] = {}
    for name, value in features:
        packed.setdefault(name, []).append(value)
    return packed


def unpack(packed: dict[str, list[str]]) -> dict[tuple[str, str], int]:
    features = ((name, value) for name, values in packed.items() for value in values)
    return {feature: row for row, feature in enumerate(features)}
