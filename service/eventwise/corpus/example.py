"""The one type that every reader of labelled text yields."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from eventwise.analysis import Span
from eventwise.syntax.phrases import Tree

SPLITS = ("train", "dev", "test")


@dataclass(frozen=True, slots=True)
class ClauseLabel:
    verb: Span
    #: None says that the word heads no clause.
    habituality: str | None
    close: bool = False


@dataclass(frozen=True, slots=True)
class PairLabel:
    first: Span
    second: Span
    #: Both None say that the two words are not a pair.
    temporal: str | None
    causal: str | None
    close: bool = False

    @property
    def is_pair(self) -> bool:
        return self.temporal is not None or self.causal is not None


@dataclass(frozen=True, slots=True)
class Structure:
    """Every event, with its Penn Treebank tag, and every pair of a sentence that has a tree."""

    events: dict[Span, str]
    pairs: list[tuple[Span, Span]]


class Judgement(NamedTuple):
    """One label of one task, for a verb or a pair of verbs."""

    task: str
    spans: tuple[Span, ...]
    label: str
    close: bool


@dataclass(slots=True)
class Example:
    """A sentence with its labels. Spans are code points of `text`."""

    text: str
    #: The label file's name without its ending, or "trees".
    collection: str
    source: str
    #: Examples of one document are never split up, and are resampled together.
    document: str
    split: str | None
    clauses: list[ClauseLabel] = field(default_factory=list)
    pairs: list[PairLabel] = field(default_factory=list)
    structure: Structure | None = None
    #: A phrase-structure tree that people drew, with the place of each of its words.
    phrases: tuple[Tree, list[Span]] | None = None

    def judgements(self) -> Iterator[Judgement]:
        """The labels that are not null."""
        for clause in self.clauses:
            if clause.habituality:
                yield Judgement("habituality", (clause.verb,), clause.habituality, clause.close)
        for pair in self.pairs:
            for task, label in (("temporal", pair.temporal), ("causal", pair.causal)):
                if label:
                    yield Judgement(task, (pair.first, pair.second), label, pair.close)


def label_counts(examples: Iterable[Example]) -> dict[str, int]:
    """How many labelled items, or else whole sentences, each collection gave."""
    counts = Counter[str]()
    for example in examples:
        counts[example.collection] += len(example.clauses) + len(example.pairs) or 1
    return dict(sorted(counts.items()))
