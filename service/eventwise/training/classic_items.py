"""Labelled examples, as the papers' features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from tqdm import tqdm

from eventwise.analysis import LABELS
from eventwise.classifiers.classic.clause_features import (
    ClauseFeatures,
    clause_features,
    stative_features,
)
from eventwise.classifiers.classic.pair_features import Features, pair_features
from eventwise.corpus.example import Example
from eventwise.syntax.clauses import Clauses
from eventwise.syntax.cleaning import clean_word
from eventwise.syntax.parser import default_parser
from eventwise.syntax.phrases import Tree, TreeSource
from eventwise.syntax.projection import project
from eventwise.syntax.repair import with_evident_verbs
from eventwise.syntax.sentence import Sentence
from eventwise.training.calibration import Classes
from eventwise.training.targets import parsed, targets


@dataclass(frozen=True)
class Item:
    example: Example
    #: A pair's features, or a clause's for the stative step.
    features: Features
    label: int
    verbs: tuple[int, ...]
    clause: ClauseFeatures | None = None


@dataclass
class Items:
    """One task's items."""

    all: list[Item] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.all)

    @property
    def features(self) -> list[Features]:
        return [item.features for item in self.all]

    @property
    def classes(self) -> Classes:
        return np.array([item.label for item in self.all], np.int64)

    @property
    def documents(self) -> list[str]:
        return [item.example.document for item in self.all]

    @property
    def clauses(self) -> list[ClauseFeatures]:
        return [item.clause for item in self.all if item.clause]


def classic_items(examples: Sequence[Example], trees: TreeSource = project) -> dict[str, Items]:
    """An example's own tree is used where it has one."""
    found = {task: Items() for task in LABELS}
    usable = [example for example in examples if any(example.judgements())]
    for example, sentence, own in tqdm(
        with_parses(usable), "parsing", len(usable), mininterval=5, leave=False
    ):
        labelled, lemmas = targets(example, sentence), [token.lemma for token in sentence.tokens]
        clauses = Clauses(sentence)
        for (verb,), label, _ in labelled.pop("habituality"):
            item = Item(
                example,
                stative_features(clauses, verb),
                label,
                (verb,),
                clause_features(clauses, verb),
            )
            found["habituality"].all.append(item)
        if any(labelled.values()):
            tree = own or trees(sentence)
            for task, pairs in labelled.items():
                found[task].all += [
                    Item(example, pair_features(tree, lemmas, *p.verbs), p.label, p.verbs)
                    for p in pairs
                ]
    return found


def with_parses(examples: Sequence[Example]) -> Iterator[tuple[Example, Sentence, Tree | None]]:
    """An example with a tree is parsed over that tree's words, so that the two line up."""
    first_of_text = {example.text: example for example in examples if not example.phrases}
    sharing: dict[str, list[Example]] = {text: [] for text in first_of_text}
    for example in examples:
        if example.phrases:
            tree, spans = example.phrases
            words = [(clean_word(example.text[s.start : s.end]) or "-", s) for s in spans]
            yield example, with_evident_verbs(default_parser().parse_words([words])[0]), tree
        else:
            sharing[example.text].append(example)
    for same, sentence in zip(sharing.values(), parsed(list(first_of_text.values())), strict=True):
        yield from ((example, with_evident_verbs(sentence), None) for example in same)
