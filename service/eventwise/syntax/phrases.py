"""Phrase-structure trees, whatever their source, and the conjoined verbs in them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from eventwise.syntax.sentence import AND, VERB_TAGS, Link, Sentence

AUXILIARY_TAGS = ("MD", "TO")
_CLAUSES = ("S", "SINV", "SQ", "SBAR", "SBARQ")


class Bracket(NamedTuple):
    """A phrase over the words `first` to `last`, both included."""

    label: str
    first: int
    last: int


@dataclass
class Tree:
    """Nodes are numbers, and node `i` is the tag above word `i`. No method recurses."""

    words: Sequence[str]
    labels: list[str]
    parents: list[int | None] = field(default_factory=list)
    children: list[list[int]] = field(default_factory=list)

    @classmethod
    def build(
        cls, words: Sequence[str], tags: Sequence[str], brackets: Iterable[Bracket]
    ) -> "Tree":
        """Of two brackets over the same words the earlier is outer. One that crosses is dropped."""
        tree = cls(words, list(tags), [None] * len(words), [[] for _ in words])
        waiting = sorted(brackets, key=lambda bracket: (bracket.first, -bracket.last))[::-1]
        open_nodes = [(tree._add("ROOT", None), len(words))]
        for word in range(len(words)):
            while open_nodes[-1][1] < word:
                open_nodes.pop()
            while waiting and waiting[-1].first == word:
                label, _, last = waiting.pop()
                if word <= last <= open_nodes[-1][1]:
                    open_nodes.append((tree._add(label, open_nodes[-1][0]), last))
            tree.parents[word] = open_nodes[-1][0]
            tree.children[open_nodes[-1][0]].append(word)
        return tree

    def _add(self, label: str, parent: int | None) -> int:
        self.labels.append(label)
        self.parents.append(parent)
        self.children.append([])
        if parent is not None:
            self.children[parent].append(len(self.labels) - 1)
        return len(self.labels) - 1

    def upward(self, node: int | None) -> Iterator[int]:
        while node is not None:
            yield node
            node = self.parents[node]

    def paths(self, first: int, second: int) -> tuple[list[str], str, list[str]]:
        """The labels up from one word, of the lowest common ancestor, and down to the other."""
        up, down = [first], [second]
        while up[-1] != down[-1]:
            deeper = up if self._depths[up[-1]] >= self._depths[down[-1]] else down
            deeper.append(self.parents[deeper[-1]] or 0)
        return (
            [self.labels[n] for n in up[:-1]],
            self.labels[up[-1]],
            [self.labels[n] for n in down[-2::-1]],
        )

    @cached_property
    def _depths(self) -> list[int]:
        depths = [0] * len(self.labels)
        for node in (*range(len(self.words) + 1, len(self.labels)), *range(len(self.words))):
            depths[node] = depths[self.parents[node] or 0] + 1
        return depths

    def child(self, node: int, *labels: str) -> int | None:
        return next((child for child in self.children[node] if self.labels[child] in labels), None)

    def main_verb(self, node: int) -> int | None:
        """The lexical verb or copula of a verb phrase or clause, looking through auxiliaries."""
        while self.labels[node] not in VERB_TAGS:
            if self.labels[node] == "VP":
                # In (VP (VBD ate) (CC and) (VP ...)) the verb is a conjunct, no auxiliary.
                own = self.child(node, *VERB_TAGS) if self.child(node, "CC") else None
                choices = [own, self.child(node, "VP"), self.child(node, *VERB_TAGS)]
            elif self.labels[node] in _CLAUSES:
                choices = [self.child(node, *labels) for labels in (("VP",), _CLAUSES, VERB_TAGS)]
            else:
                return None
            if (below := next((choice for choice in choices if choice is not None), None)) is None:
                return None
            node = below
        return node


#: Gives a tree whose words are the sentence's tokens.
TreeSource = Callable[[Sentence], Tree]


def conjoined_verbs(tree: Tree) -> list[Link]:
    """The verbs of neighbouring phrases that an "and" joins, found by walking the tree."""
    links = []
    for node, children in enumerate(tree.children):
        conjunctions = [place for place, child in enumerate(children) if tree.labels[child] == "CC"]
        if not conjunctions or tree.labels[node] not in ("VP", *_CLAUSES):
            continue
        kinds = _CLAUSES if tree.labels[node] in _CLAUSES else ("VP", *VERB_TAGS)
        members = [place for place, child in enumerate(children) if tree.labels[child] in kinds]
        for left, right in pairwise(members):
            joining = next((children[place] for place in conjunctions if place > left), None)
            first, second = tree.main_verb(children[left]), tree.main_verb(children[right])
            # An auxiliary may stand beside a flat coordination without being a member of it.
            apart = right > left + 1 or tree.labels[children[left]] not in VERB_TAGS
            if joining is None or first is None or second is None or not apart:
                continue
            if tree.words[joining].lower() in AND and conjunctions[-1] < members[-1]:
                links.append(Link(first, second, joining))
    return sorted(links)
