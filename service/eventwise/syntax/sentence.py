"""A parsed sentence, in plain values that outlive spaCy's memory zone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

VERB_TAGS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
AND = frozenset({"and", "&"})
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")


class Token(NamedTuple):
    """A word with its Penn Treebank tag and its arc in spaCy's English scheme.

    `text` is the cleaned word. `start` and `end` are code points of the text as sent.
    `head` indexes the sentence's tokens, and a root is its own head.
    """

    text: str
    lemma: str
    tag: str
    dep: str
    head: int
    start: int
    end: int

    @property
    def is_and(self) -> bool:
        return self.text.lower() in AND

    @property
    def has_letters(self) -> bool:
        return any(map(str.isalpha, self.text))

    @property
    def is_verb(self) -> bool:
        return self.tag in VERB_TAGS


class Link(NamedTuple):
    """Two conjoined verbs and the "and" that joins them, as token indices."""

    first: int
    second: int
    conjunction: int | None


@dataclass(frozen=True)
class Sentence:
    tokens: Sequence[Token]
    #: The parser's own vector of each token. A hand-built parse has none.
    vectors: NDArray[np.float32] | None = field(default=None, compare=False, repr=False)

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def has_words(self) -> bool:
        return any(token.has_letters for token in self.tokens)

    @cached_property
    def children(self) -> list[list[int]]:
        """Each token's dependents, left to right."""
        children: list[list[int]] = [[] for _ in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.head != index:
                children[token.head].append(index)
        return children

    @cached_property
    def top_down(self) -> list[int]:
        """All tokens, each after its head."""
        order = [index for index, token in enumerate(self.tokens) if token.head == index]
        for index in order:
            order.extend(self.children[index])
        return order

    @cached_property
    def depths(self) -> list[int]:
        depths = [0] * len(self.tokens)
        for index in self.top_down:
            for child in self.children[index]:
                depths[child] = depths[index] + 1
        return depths

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        """The first and last token of each token's subtree."""
        edges = [(index, index) for index in range(len(self.tokens))]
        for index in reversed(self.top_down):
            head = self.tokens[index].head
            edges[head] = min(edges[head][0], edges[index][0]), max(edges[head][1], edges[index][1])
        return edges

    def dependents(self, index: int, *deps: str) -> list[int]:
        return [child for child in self.children[index] if self.tokens[child].dep in deps]

    def ancestors(self, index: int) -> Iterator[int]:
        while (head := self.tokens[index].head) != index:
            yield head
            index = head
