"""Makes a parse agree with what a model found, so that the grammar follows the reported pairs."""

from collections.abc import Callable, Mapping, Sequence

from eventwise.syntax.coordination import coordinated
from eventwise.syntax.sentence import Link, Sentence, Token


def repaired(
    sentence: Sentence,
    events: Mapping[int, str],
    pairs: Sequence[Link],
    verb_lemma: Callable[[str, str], str],
) -> Sentence:
    """The sentence with each event tagged as in `events`, and each pair conjoined."""
    tokens = list(sentence.tokens)
    for verb, tag in events.items():
        token = tokens[verb]
        if token.tag != tag:
            lemma = token.lemma if token.is_verb else verb_lemma(token.text, tag)
            tokens[verb] = token._replace(tag=tag, lemma=lemma)
        if token.tag.startswith("NN") and tag in ("VBD", "VBP", "VBZ"):
            _free_subject(sentence, tokens, verb)

    parsed, reported = coordinated(sentence), {pair[:2] for pair in pairs}
    for first, second, conjunction in parsed:
        refused = first in events and second in events and (first, second) not in reported
        if refused and conjunction is not None and tokens[conjunction].is_and:
            tokens[second] = tokens[second]._replace(dep="parataxis")
    known = {link[:2] for link in parsed}
    for pair in pairs:
        if pair[:2] not in known:
            _conjoin(tokens, pair)
    return Sentence(tokens, sentence.vectors)


def with_evident_verbs(sentence: Sentence) -> Sentence:
    """A "noun" that has a subject and is conjoined with a verb is one too: "It burst and sank"."""
    tokens = list(sentence.tokens)
    for first, second, _ in coordinated(sentence):
        is_noun = tokens[first].tag in ("NN", "NNS")
        if is_noun and tokens[second].is_verb and sentence.dependents(first, "nsubj"):
            tokens[first] = tokens[first]._replace(tag=tokens[second].tag)
    return Sentence(tokens, sentence.vectors)


def _free_subject(sentence: Sentence, tokens: list[Token], verb: int) -> None:
    """In "the price rises", read as one noun phrase, the noun before the verb is its subject."""
    noun = verb - 1
    if noun in sentence.dependents(verb, "compound") and not sentence.dependents(verb, "nsubj"):
        tokens[noun] = tokens[noun]._replace(dep="nsubj")
        for child in sentence.dependents(verb, "det", "poss", "amod", "compound", "nummod"):
            if child < noun:
                tokens[child] = tokens[child]._replace(head=noun)


def _conjoin(tokens: list[Token], pair: Link) -> None:
    first, second, conjunction = pair
    if first == second:
        return

    def attach(index: int, head: int, dep: str | None = None) -> None:
        tokens[index] = tokens[index]._replace(head=head, dep=dep or tokens[index].dep)

    if _dominates(tokens, second, first):  # the first takes the second's place
        above = tokens[second]
        attach(first, first if above.head == second else above.head, above.dep)
    attach(second, first, "conj")
    # What stands before the "and" cannot belong to the second conjunct.
    own = conjunction is not None and first < conjunction < second
    for index in range(conjunction if own and conjunction else first):
        if tokens[index].head == second and index != first:
            attach(index, first)
    if own and conjunction and not _dominates(tokens, conjunction, first):
        attach(conjunction, first, "cc")
        # A second clause's subject is often misread as conjoined with the first one's object.
        for index in range(conjunction + 1, second):
            token = tokens[index]
            if token.head < conjunction and not _dominates(tokens, index, first):
                is_nominal = token.dep == "conj" and token.tag.startswith(("NN", "PRP"))
                attach(index, second, "nsubj" if is_nominal else None)


def _dominates(tokens: list[Token], upper: int, lower: int) -> bool:
    while lower != upper and tokens[lower].head != lower:
        lower = tokens[lower].head
    return lower == upper
