"""A verb's clause: how far it reaches, its arguments, and the verb that it is embedded under."""

from collections.abc import Container
from itertools import islice

from eventwise.analysis import Relation, Span
from eventwise.syntax.sentence import Sentence
from eventwise.syntax.verb_group import VerbGroups

_CONDITIONS = frozenset({"if", "unless", "provided", "providing", "assuming", "supposing"})
_COMPLEMENTS = frozenset({"xcomp", "ccomp", "csubj", "csubjpass", "acomp", "oprd", "attr", "dobj"})
_TRIMMED = frozenset({",", ".", ":", "CC", "NFP", "HYPH"})
_PAIRED = {"``": "''", "-LRB-": "-RRB-"}


class Clauses:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.groups = VerbGroups(sentence)
        self._first_conjunct: dict[int, int] = {}
        for second, first in sorted(self.groups.previous.items()):
            if sentence.tokens[first].is_verb or sentence.tokens[first].dep in _COMPLEMENTS:
                self._first_conjunct[second] = self._first_conjunct.get(first, first)

    def extent(self, verb: int) -> Span:
        """The verb and what depends on it, without later conjuncts."""
        first = last = verb
        for child in self.sentence.children[verb]:
            dep = self.sentence.tokens[child].dep
            if child > verb and dep in ("cc", "conj"):
                break
            left, right = self.sentence.edges[child]
            first, last = min(first, left), max(last, right)
        return self._trimmed(first, verb, last)

    def phrase(self, head: int) -> Span:
        first, last = self.sentence.edges[head]
        return self._trimmed(first, head, last)

    def object(self, verb: int) -> int | None:
        return next(iter(self.sentence.dependents(verb, "dobj")), None)

    def particle(self, verb: int) -> int | None:
        return next(iter(self.sentence.dependents(verb, "prt")), None)

    def governor(self, verb: int, events: Container[int]) -> tuple[int, Relation] | None:
        """The event that embeds the verb. Conjuncts share that of the first."""
        first = self._first_conjunct.get(verb, verb)
        relation = self._relation(first)
        above = next((a for a in self.sentence.ancestors(first) if a in events), None)
        return None if relation is None or above is None else (above, relation)

    def is_condition(self, verb: int) -> bool:
        return self._relation(self._first_conjunct.get(verb, verb)) == "condition"

    def _relation(self, verb: int) -> Relation | None:
        sentence, tokens = self.sentence, self.sentence.tokens
        dep = tokens[verb].dep
        marks = {tokens[mark].text.lower() for mark in sentence.dependents(verb, "mark")}
        group = self.groups[verb]
        lead = tokens[group.auxiliaries[0] if group.auxiliaries else verb]
        if dep == "advcl":
            inverted = group.subject is not None and lead.start < tokens[group.subject].start
            by_order = inverted and lead.text.lower() in ("had", "should", "were")
            return "condition" if marks & _CONDITIONS or by_order else "adverbial"
        if dep == "acl":  # "a plan to leave" and "the fact that she left", or "a man walking"
            return "complement" if marks or lead.tag == "TO" else "relative"
        if dep in ("pcomp", "pobj"):  # "left after eating", or "the cost of eating"
            owner = list(islice(sentence.ancestors(verb), 2))[-1]
            return "adverbial" if tokens[owner].is_verb else "complement"
        return "relative" if dep == "relcl" else "complement" if dep in _COMPLEMENTS else None

    def _trimmed(self, first: int, head: int, last: int) -> Span:
        """Without punctuation at the edges, unless it closes something inside."""
        tokens = self.sentence.tokens

        def loose(index: int) -> bool:
            tag = tokens[index].tag
            for opening, closing in _PAIRED.items():
                if tag in (opening, closing):
                    inside = tokens[first + 1 : last] if last - first < 100 else ()
                    partner = closing if index == first else opening
                    return tag == partner or all(token.tag != partner for token in inside)
            return tag in _TRIMMED

        while first < head and loose(first):
            first += 1
        while last > head and loose(last):
            last -= 1
        return Span(tokens[first].start, tokens[last].end)
