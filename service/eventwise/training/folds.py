"""Folds for cross-validation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GroupKFold, KFold

FOLDS = 5


def folds(documents: Sequence[str]) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """The items inside and outside each fold, by document where there are enough of those."""
    if len(set(documents)) >= FOLDS:
        return list(GroupKFold(FOLDS).split(documents, groups=documents))
    return list(KFold(FOLDS).split(documents))
