"""Makes probabilities honest, and chooses the decision rule, on held-out labels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from eventwise.analysis import LABELS, NO_REL
from eventwise.classifiers.protocol import Floats, softmax

Classes = NDArray[np.int64]

_GRID = np.arange(0.15, 0.7, 0.01)
# Neighbouring thresholds are averaged, since the single best one is mostly luck.
_SMOOTHING = 11


@dataclass(frozen=True)
class Scaling:
    """An inverse temperature, and a shift for each label."""

    scale: float
    shift: Floats

    def probabilities(self, logits: Floats) -> Floats:
        return softmax(logits * self.scale + self.shift)


def fit_scaling(logits: Floats, classes: Classes, caution: float = 1.0) -> Scaling:
    """Maximum likelihood. `caution` pulls toward no change, which matters with few labels."""

    def loss(parameters: NDArray[np.float64]) -> float:
        scaled = log_softmax(logits * np.exp(parameters[0]) + parameters[1:], axis=1)
        prior = caution * parameters @ parameters
        return float(prior - scaled[np.arange(len(classes)), classes].sum())

    fitted = minimize(loss, np.zeros(1 + logits.shape[1]), method="L-BFGS-B").x
    return Scaling(float(np.exp(fitted[0])), fitted[1:].astype(np.float32))


def fit_thresholds(task: str, probabilities: Floats, classes: Classes) -> dict[str, float]:
    """The one threshold, for all labels but NO-REL, that gives the best F1."""
    labels = LABELS[task]
    if NO_REL not in labels:
        return {}
    related = probabilities[:, :-1]
    proposed = related.max(axis=1) >= _GRID[:, None]
    right = proposed & (related.argmax(axis=1) == classes)
    f1 = (
        2
        * right.sum(axis=1)
        / np.maximum(1, proposed.sum(axis=1) + (classes < len(labels) - 1).sum())
    )
    smooth = np.convolve(f1, np.ones(_SMOOTHING), mode="valid")
    best = round(float(_GRID[smooth.argmax() + _SMOOTHING // 2]), 2)
    return dict.fromkeys(labels[:-1], best)
