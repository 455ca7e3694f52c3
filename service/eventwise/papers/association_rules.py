"""Association rules ranked by Scheffer's expected accuracy, and pruned as Mathew and Katz did.

Fourteen features allow about six million rules, so all are counted at once, in an array with an
axis for each feature whose last position means "any value". No search is needed.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binom

from eventwise.classifiers.classic.clause_features import TENSES, ClauseFeatures

Flags = NDArray[np.bool_]
Codes = NDArray[np.int64]

BEST = 100
_SIZES = (len(TENSES), *[2] * (len(ClauseFeatures._fields) - 1))
_PRIOR_BINS = 100
_LEAST_PRECISION = {True: 0.80, False: 0.85}  # by whether the rule says habitual
_FEWEST_CLAUSES = 6


@dataclass(frozen=True)
class Rule:
    #: The value that each feature must have, by the feature's position.
    body: frozenset[tuple[int, int]]
    habitual: bool
    covered: int
    right: int
    expected_accuracy: float

    def covers(self, codes: Codes) -> Flags:
        covered = np.ones(len(codes), bool)
        for feature, value in self.body:
            covered &= codes[:, feature] == value
        return covered

    def __str__(self) -> str:
        return ", ".join(describe(*condition) for condition in sorted(self.body))


def describe(feature: int, value: int) -> str:
    if feature == 0:
        return f"{TENSES[value]} tense"
    return "not " * (not value) + ClauseFeatures._fields[feature].replace("_", " ")


def encode(clauses: Sequence[ClauseFeatures]) -> Codes:
    return np.array([[TENSES.index(clause.tense), *clause[1:]] for clause in clauses], np.int64)


def best_rules(codes: Codes, habitual: Flags) -> list[Rule]:
    """The best rules for each label, none of them outdone by a more general one."""
    support, habits = _count(codes), _count(codes[habitual])
    support.flat[-1] = 0  # the rule without conditions
    places = np.flatnonzero(support)
    covered = support.flat[places].astype(np.int64)
    sides = {True: habits.flat[places], False: covered - habits.flat[places]}
    # The prior: how the confidences of all rules are distributed.
    confidences = np.concatenate([right / covered for right in sides.values()])
    prior = np.histogram(confidences, _PRIOR_BINS, (0, 1))[0] + 1.0
    rules = []
    for label, right in sides.items():
        cases, which = np.unique(covered * (len(codes) + 1) + right, return_inverse=True)
        expected = np.zeros(support.shape, np.float32)
        expected.flat[places] = expected_accuracy(*np.divmod(cases, len(codes) + 1), prior)[which]
        expected[_outdone(expected)] = 0
        candidates = np.flatnonzero(expected)
        for place in candidates[np.argsort(-expected.flat[candidates], kind="stable")[:BEST]]:
            values = np.unravel_index(place, support.shape)
            body = frozenset((f, int(value)) for f, value in enumerate(values) if value < _SIZES[f])
            hits = habits.flat[place] if label else support.flat[place] - habits.flat[place]
            rules.append(
                Rule(body, label, int(support.flat[place]), int(hits), float(expected.flat[place]))
            )
    return sorted(rules, key=lambda rule: -rule.expected_accuracy)


def expected_accuracy(
    covered: Codes, right: Codes, prior: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The posterior mean of a rule's accuracy, given how it did on the clauses that it covers."""
    accuracies = (np.arange(len(prior)) + 0.5) / len(prior)
    logs = binom.logpmf(right[:, None], covered[:, None], accuracies) + np.log(prior)
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))
    means: NDArray[np.float64] = weights @ accuracies / weights.sum(axis=1)
    return means


def pruned(rules: Sequence[Rule], codes: Codes, habitual: Flags) -> list[Rule]:
    good = [
        r
        for r in rules
        if r.covered >= _FEWEST_CLAUSES and r.right / r.covered > _LEAST_PRECISION[r.habitual]
    ]
    general = [
        r for r in good if not any(o.habitual == r.habitual and o.body < r.body for o in good)
    ]
    kept, explained = [], np.zeros(len(codes), bool)
    for rule in sorted(general, key=lambda rule: -rule.right):
        hits = rule.covers(codes) & (habitual == rule.habitual)
        if (hits & ~explained).any():
            kept.append(rule)
            explained |= hits
    return kept


def _count(codes: Codes) -> NDArray[np.int32]:
    counts = np.zeros(_SIZES, np.int32)
    np.add.at(counts, tuple(codes.T), 1)
    for axis in range(len(_SIZES)):
        counts = np.concatenate([counts, counts.sum(axis, np.int32, keepdims=True)], axis)
    return counts


def _outdone(expected: NDArray[np.float32]) -> Flags:
    """Where a rule with fewer conditions is at least as accurate."""
    best = expected.copy()
    for axis in range(best.ndim):
        np.maximum(best, best.take([-1], axis), out=best)
    outdone = np.zeros(best.shape, bool)
    for axis in range(best.ndim):
        specific = (slice(None),) * axis + (slice(-1),)
        outdone[specific] |= expected[specific] <= best.take([-1], axis)
    return outdone
