"""The pairs that a sentence might hold, each with what the parser thinks of it."""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from eventwise.classifiers.neural.inputs import Integers
from eventwise.syntax.coordination import coordinated
from eventwise.syntax.sentence import SUBJECTS, Sentence

#: How many verbs to its left a verb looks for its conjunct.
REACH = 10
#: Features are hashed into this many rows of a trained table.
FEATURE_ROWS = 2048
_LONGEST_PATH = 4
_LONGEST_LIST = 60  # tokens from a member of a list to its "and"


@dataclass(frozen=True)
class Candidates:
    """A row for each pair of verbs, ordered by the second."""

    verbs: Integers
    features: Integers


def candidates(sentence: Sentence, verbs: Iterable[int]) -> Candidates | None:
    ands = [index for index, token in enumerate(sentence.tokens) if token.is_and]
    if not ands:
        return None
    ordered = sorted(verbs)
    pairs = [
        (first, second)
        for position, second in enumerate(ordered)
        for first in ordered[max(0, position - REACH) : position]
        if first < ands[-1] and ands[bisect_right(ands, first)] < second + _LONGEST_LIST
    ]
    if not pairs:
        return None
    describe = _Describer(sentence, ands, ordered)
    rows = [
        [
            zlib.crc32(repr(feature).encode()) % FEATURE_ROWS
            for feature in enumerate(describe(*pair))
        ]
        for pair in pairs
    ]
    return Candidates(np.array(pairs, np.int64), np.array(rows, np.int64))


class _Describer:
    def __init__(self, sentence: Sentence, ands: list[int], verbs: list[int]) -> None:
        self._tokens, self._ands = sentence.tokens, ands
        self._arcs = {
            link[:2]: link.conjunction is not None and self._tokens[link.conjunction].is_and
            for link in coordinated(sentence)
        }
        self._left = {second: self._tokens[first].is_verb for first, second in self._arcs}
        self._right = {first: self._tokens[second].is_verb for first, second in self._arcs}
        words = [token.text.lower() for token in self._tokens]
        self._marks = [
            [index for index, word in enumerate(words) if word in marks]
            for marks in ((",",), ("or", "but", "nor"), (";", ":", '"', "(", ")"))
        ]
        self._verbs = [index for index, token in enumerate(self._tokens) if token.is_verb]
        self._chains = {v: [v, *islice(sentence.ancestors(v), _LONGEST_PATH)] for v in verbs}
        self._subject = {v: bool(sentence.dependents(v, *SUBJECTS, "expl")) for v in verbs}
        self._auxiliary = {
            v: next((self._tokens[a].tag for a in sentence.dependents(v, "aux", "auxpass")), "")
            for v in verbs
        }

    def __call__(self, first: int, second: int) -> list[object]:
        a, b = self._tokens[first], self._tokens[second]
        ands = _count(self._ands, first, second)
        commas, others, stops = (min(2, _count(marks, first, second)) for marks in self._marks)
        joined = self._arcs.get((first, second))
        # The last "and" before the second verb or, in a list, the next one.
        at = self._ands[
            bisect_left(self._ands, second) - 1 if ands else bisect_right(self._ands, first)
        ]
        owner = self._tokens[at].head
        return [
            joined,
            (joined, self._left.get(second), self._right.get(first)),
            self._path(first, second),
            (a.dep, b.dep),
            (a.tag, b.tag),
            (a.tag == b.tag, self._subject[second], self._auxiliary[second] != ""),
            (self._auxiliary[first], self._auxiliary[second]),
            (self._subject[first], self._subject[second], self._tokens[at - 1].text == ","),
            (min(ands, 2), commas, self._ands[-1] > second),
            (others, stops, ands > 0),
            min(4, _count(self._verbs, first, second)),
            (second - first).bit_length(),
            (ands > 0, (second - at).bit_length(), min(2, _count(self._verbs, at, second))),
            (ands > 0, owner == first, owner == second, owner < first, self._tokens[owner].tag[:2]),
        ]

    def _path(self, first: int, second: int) -> object:
        up, down = self._chains[first], self._chains[second]
        top = next((node for node in up if node in down), None)
        if top is None:
            return None
        arms = up[: up.index(top)], down[: down.index(top)]
        if sum(map(len, arms)) > 2:
            return [len(arm) for arm in arms]
        return [[self._tokens[node].dep for node in arm] for arm in arms]


def _count(positions: list[int], after: int, before: int) -> int:
    return max(0, bisect_left(positions, before) - bisect_right(positions, after))
