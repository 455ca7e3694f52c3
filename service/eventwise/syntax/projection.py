"""Phrases projected from dependencies, in the Penn Treebank's shapes. Needs no second parser."""

from collections.abc import Iterator

from eventwise.syntax.phrases import Bracket, Tree
from eventwise.syntax.sentence import SUBJECTS, Sentence
from eventwise.syntax.verb_group import VerbGroups

_OUTERMOST_FIRST = ("SBAR", "S", "PP", "NP", "ADJP", "ADVP", "VP")
_MODIFIERS = ("aux", "auxpass", "amod", "compound", "poss", "nummod", "nmod")


def project(sentence: Sentence) -> Tree:
    tokens, groups = sentence.tokens, VerbGroups(sentence)
    coordinations: dict[int, list[int]] = {}
    brackets = []
    for index, token in enumerate(tokens):
        if token.dep in _MODIFIERS:
            continue
        if token.is_verb and token.dep != "prep":
            members = coordinations.get(groups.previous.get(index, -1), [])
            members.append(index)
            coordinations[index] = members
        elif label := _category(sentence, index):
            brackets.append(Bracket(label, *sentence.edges[index]))
    for verb, members in coordinations.items():
        if verb == members[0]:
            brackets += _clause(sentence, groups, members)
    brackets.sort(key=lambda bracket: _OUTERMOST_FIRST.index(bracket.label))
    return Tree.build([t.text for t in tokens], [t.tag for t in tokens], brackets)


def _category(sentence: Sentence, index: int) -> str | None:
    token = sentence.tokens[index]
    if token.dep in ("prep", "agent"):
        return "PP"
    if token.tag.startswith(("NN", "PRP", "CD", "EX")) or token.dep in ("nsubj", "dobj", "pobj"):
        return "NP"
    if token.tag.startswith("JJ"):
        return "ADJP"
    return "ADVP" if token.dep == "advmod" and sentence.tokens[token.head].is_verb else None


def _clause(sentence: Sentence, groups: VerbGroups, members: list[int]) -> Iterator[Bracket]:
    """A verb and its conjuncts. One with a subject starts a clause; the others share the last."""
    runs: list[list[int]] = []
    for verb in members:
        if not runs or sentence.dependents(verb, *SUBJECTS, "expl"):
            runs.append([])
        runs[-1].append(verb)
    tokens, last = sentence.tokens, _extent(sentence, members[-1])[1]
    starts = []
    for run in runs:
        first, end = _extent(sentence, run[0])[0], _extent(sentence, run[-1])[1]
        relative = tokens[run[0]].dep == "relcl" or tokens[first].tag.startswith("W")
        opener = tokens[first].dep == "mark" or (relative and tokens[first].tag.startswith("W"))
        starts.append(first + opener)
        if opener or (
            run is runs[0]
            and tokens[run[0]].dep in ("ccomp", "relcl")
            and tokens[run[0]].head < run[0]
        ):
            yield Bracket("SBAR", first, last if run is runs[0] else end)
        reduced_relative = tokens[run[0]].dep == "acl" and not groups[run[0]].auxiliaries
        if not reduced_relative:
            yield Bracket("S", starts[-1], end)
        yield from _predicate(sentence, groups, run, end)
    if len(runs) > 1:
        yield Bracket("S", starts[0], last)


def _predicate(
    sentence: Sentence, groups: VerbGroups, run: list[int], end: int
) -> Iterator[Bracket]:
    shared = set(groups[run[1]].auxiliaries) if len(run) > 1 else set()
    # "Buy and sell shares" is flat: the verbs share the object.
    flat = len(run) > 1 and run[1] == run[0] + 2 and bool(sentence.dependents(run[1], "dobj"))
    for verb in run:
        subject = max(sentence.dependents(verb, *SUBJECTS, "expl"), default=-1)
        own = [
            a for a in sentence.dependents(verb, "aux", "auxpass") if subject < a or verb < subject
        ]
        yield from (Bracket("VP", auxiliary, end) for auxiliary in own if auxiliary in shared)
        heads = [auxiliary for auxiliary in own if auxiliary not in shared] + [verb]
        if verb == run[0] and len(run) > 1:
            yield Bracket("VP", heads[0], end)
        if not flat:
            yield from (Bracket("VP", head, _extent(sentence, verb)[1]) for head in heads)


def _extent(sentence: Sentence, verb: int) -> tuple[int, int]:
    first = last = verb
    for child in sentence.children[verb]:
        dep = sentence.tokens[child].dep
        if child > verb and dep in ("cc", "conj"):
            break
        if dep != "punct":
            first, last = min(first, sentence.edges[child][0]), max(last, sentence.edges[child][1])
    return first, last
