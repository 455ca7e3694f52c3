"""Events and conjoined pairs, read off a dependency parse by rule."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from eventwise.syntax.sentence import Link, Sentence

# Verb forms that head no clause: "has left", "broken glass", "including tax".
_NOT_A_CLAUSE = frozenset({"aux", "auxpass", "amod", "compound", "nmod", "prep", "case", "punct"})


def find_events(sentence: Sentence) -> list[int]:
    """The verbs that head a clause."""
    tokens = sentence.tokens
    roles = [token.dep for token in tokens]
    for index in sentence.top_down:
        if roles[index] == "conj" and roles[tokens[index].head] in ("amod", "aux"):
            roles[index] = roles[tokens[index].head]
    return [
        index
        for index, token in enumerate(tokens)
        if token.is_verb and roles[index] not in _NOT_A_CLAUSE and token.has_letters
    ]


def find_pairs(sentence: Sentence, events: Collection[int]) -> list[Link]:
    """The events that head neighbouring members of a coordination made with "and"."""
    wanted = set(events)
    return [
        link
        for link in coordinated(sentence)
        if link.first in wanted
        and link.second in wanted
        and link.conjunction is not None
        and sentence.tokens[link.conjunction].is_and
    ]


def coordinated(sentence: Sentence) -> list[Link]:
    """All neighbouring conjuncts, whatever their kind and conjunction, in reading order.

    A member without a conjunction of its own takes that of the next: "ate, drank and left".
    """
    following: dict[int, int | None] = {}
    links = []
    for link in sorted(_neighbours(sentence), key=lambda link: (-link.second, -link.first)):
        conjunction = following.get(link.second) if link.conjunction is None else link.conjunction
        following[link.first] = conjunction
        links.append(link._replace(conjunction=conjunction))
    return sorted(links, key=lambda link: link[:2])


def _neighbours(sentence: Sentence) -> Iterator[Link]:
    for head, children in enumerate(sentence.children):
        previous, conjunction = head, None
        for child in children:
            dep = sentence.tokens[child].dep
            if child > head and dep == "cc" and conjunction is None:
                conjunction = child
            elif child > head and dep == "conj":
                if conjunction is None:
                    own = (c for c in sentence.dependents(child, "cc") if c < child)
                    conjunction = next(own, None)
                yield Link(previous, child, conjunction)
                previous, conjunction = child, None


def conjunction_between(sentence: Sentence, first: int, second: int) -> int | None:
    """The "and" between two verbs that most likely joins them, when the parse does not say."""
    tokens = sentence.tokens

    def likelihood(index: int) -> tuple[bool, bool, int]:
        head = tokens[index].head
        return head in (first, second), tokens[head].is_verb or tokens[index - 1].text == ",", index

    between = (index for index in range(first + 1, second) if tokens[index].is_and)
    return max(between, key=likelihood, default=None)


def with_conjunctions(sentence: Sentence, conjuncts: Iterable[tuple[int, int]]) -> list[Link]:
    """Those of a model's `conjuncts` that an "and" joins, their own or a later member's."""
    parsed = {
        link[:2]: link.conjunction
        for link in coordinated(sentence)
        if link.conjunction is not None and sentence.tokens[link.conjunction].is_and
    }
    following: dict[int, int] = {}
    around: dict[int, Link] = {}
    listed = []
    # From the right, so that of two pairs around one "and", the one that ends first keeps it.
    for first, second in sorted(conjuncts, key=lambda pair: -pair[1]):
        word = parsed.get((first, second)) or conjunction_between(sentence, first, second)
        word = word or following.get(second)
        if word is None:
            continue
        following[first] = word
        if word < second:
            around[word] = Link(first, second, word)
        else:
            listed.append(Link(first, second, word))
    return sorted([*listed, *around.values()])


def given_links(
    sentence: Sentence, found: Sequence[Link], pairs: Sequence[tuple[int, int]]
) -> list[Link]:
    """Pairs of a caller's choosing, each with the "and" that joins it, if one does."""
    earlier = {link.second: link for link in found}
    parsed = set(coordinated(sentence))
    nominal = [
        link
        for link in sorted(parsed, key=lambda link: link[:2])
        if not any(sentence.tokens[member].is_verb for member in link[:2])
    ]
    owners = {link.conjunction: link for link in (*nominal, *found)}

    def conjunction(first: int, second: int) -> int | None:
        member = second
        while member > first and member in earlier:
            member = earlier[member].first
        if member == first and first < second:
            return earlier[second].conjunction
        word = conjunction_between(sentence, first, second)
        owner = owners.get(word)
        if owner is None or (owner.second == second and owner not in parsed):
            return word
        return None  # it joins other words, or the parser agrees that it joins another verb

    return [Link(first, second, conjunction(first, second)) for first, second in pairs]
