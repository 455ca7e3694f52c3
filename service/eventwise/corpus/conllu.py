"""Universal Dependencies treebanks, and the events and pairs that their trees hold."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from eventwise.analysis import Span
from eventwise.corpus.example import Structure
from eventwise.syntax.sentence import AND

_NOT_A_CLAUSE = frozenset({"amod", "case", "mark", "compound", "fixed", "flat", "aux", "cc"})
TEXT_PREFIX = "# text = "


class Word(NamedTuple):
    span: Span | None
    form: str
    lemma: str
    upos: str
    tag: str
    head: int  # -1 for the root
    relation: str


def read_conllu(content: str) -> Iterator[tuple[str, list[Word]]]:
    """Each sentence's text, and its words with their places in that text."""
    for block in content.replace("\r\n", "\n").split("\n\n"):
        text, cursor, words = "", 0, []
        for line in block.split("\n"):
            columns = line.split("\t")
            if line.startswith(TEXT_PREFIX):
                text = line.removeprefix(TEXT_PREFIX)
            elif columns[0].isdigit():
                _, form, lemma, upos, tag, _, head, relation, *_ = columns
                start, span = text.find(form, cursor), None
                if start >= 0 and not text[cursor:start].strip():
                    span = Span(start, cursor := start + len(form))
                words.append(
                    Word(span, form, lemma, upos, tag, int(head) - 1, relation.split(":")[0])
                )
        if words:
            yield text, words


def structure(words: list[Word]) -> Structure | None:
    """The tree's events and pairs, or None if its words do not spell its text."""
    spans = [word.span for word in words if word.span]
    if len(spans) != len(words):
        return None

    def children(head: int, relation: str) -> list[int]:
        return [
            i for i, word in enumerate(words) if word.head == head and word.relation == relation
        ]

    def verb(member: int) -> int | None:
        return next(iter(children(member, "cop")), member if _is_verb(words[member]) else None)

    events = {
        spans[index]: word.tag
        for index, word in enumerate(words)
        if word.relation == "cop" or (_is_verb(word) and not _modifies(words, index))
    }
    pairs = []
    for head in range(len(words)):
        members = [head, *children(head, "conj")]
        for position, (left, right) in enumerate(pairwise(members), start=1):
            conjunctions = [cc for member in members[position:] for cc in children(member, "cc")]
            first, second = verb(left), verb(right)
            if first is None or second is None or not conjunctions:
                continue
            if words[conjunctions[0]].form.lower() in AND:
                pairs.append((spans[first], spans[second]))
    return Structure(events, pairs)


def _is_verb(word: Word) -> bool:
    stranded_copula = word.upos == "AUX" and word.lemma == "be" and word.relation != "aux"
    return word.upos == "VERB" or stranded_copula


def _modifies(words: list[Word], index: int) -> bool:
    word = words[index]
    return (words[word.head] if word.relation == "conj" else word).relation in _NOT_A_CLAUSE
