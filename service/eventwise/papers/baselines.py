"""Bethard et al.'s five baselines."""

from collections import Counter, defaultdict

import numpy as np

from eventwise.classifiers.classic.pair_features import Features
from eventwise.training.calibration import Classes
from eventwise.training.classic_items import Items

#: What each look-up baseline remembers.
KEYS = {
    "pair of words": ("first verb", "second verb"),
    "first word": ("first verb",),
    "second word": ("second verb",),
    "pair of tags": ("first verb's tag", "second verb's tag"),
}


def key(features: Features, name: str) -> tuple[str, ...]:
    return tuple(features[feature][0].lower() for feature in KEYS[name])


def baselines(train: Items, test: Items) -> dict[str, Classes]:
    """Each baseline's answers. The first gives everything label 0, BEFORE or CAUSAL."""
    answers = {"one label for everything": np.zeros(len(test), np.int64)}
    overall = Counter(item.label for item in train.all)
    for name in KEYS:
        seen = defaultdict[tuple[str, ...], Counter[int]](Counter)
        for item in train.all:
            seen[key(item.features, name)][item.label] += 1
        counts = (seen.get(key(item.features, name), overall) for item in test.all)
        # A tie goes to the label that is commoner overall.
        answers[name] = np.array(
            [max((n, overall[label], label) for label, n in c.items())[2] for c in counts]
        )
    return answers
