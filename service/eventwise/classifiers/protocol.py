"""What the analyzer asks of a model. Verbs are token indices of the sentence that was read."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from eventwise.analysis import Reason
from eventwise.classifiers.folder import Manifest
from eventwise.syntax.sentence import Link, Sentence

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Findings:
    #: Each event's Penn Treebank tag, which may correct the parser's, in reading order.
    events: dict[int, str]
    pairs: list[Link]


class Reading(Protocol):
    """One sentence as a model has read it."""

    def find(self, given: Collection[int] = ()) -> Findings:
        """The events and pairs. The `given` tokens are events, whatever they look like."""

    def probabilities(self, task: str, items: Sequence[tuple[int, ...]]) -> Floats:
        """A row for each verb or pair of verbs, and a column for each of the task's labels."""

    def explain(self, task: str, item: tuple[int, ...], label: str) -> list[Reason]:
        """What speaks for and against `label`. Asked only of a model that `can_explain`."""


class Model(Protocol):
    manifest: Manifest
    can_explain: bool

    def read(self, sentence: Sentence, progress: Callable[[], None] = ...) -> Reading:
        """`progress` is called after each step of the work, and may raise to stop it."""


def softmax(logits: Floats) -> Floats:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Floats = exponentials / exponentials.sum(axis=-1, keepdims=True)
    return probabilities
