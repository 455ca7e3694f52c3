"""The fourteen features of Mathew and Katz (2009), and those of the stative step before them."""

from collections.abc import Iterator
from typing import NamedTuple

from eventwise.classifiers.classic.pair_features import Features
from eventwise.syntax.clauses import Clauses
from eventwise.syntax.sentence import Sentence

TENSES = ("present", "past", "infinitive")


class ClauseFeatures(NamedTuple):
    #: A modal, "will" too, is followed by a bare verb, and so counts as infinitive.
    tense: str
    progressive: bool
    perfect: bool
    quantificational_temporal: bool
    specific_temporal: bool
    bare_plural_subject: bool
    definite_subject: bool
    absent_object: bool
    bare_plural_object: bool
    definite_object: bool
    conditional: bool
    at_phrase: bool
    in_phrase: bool
    on_phrase: bool

    def row(self) -> list[bool]:
        """The answer to each of `QUESTIONS`."""
        return [*(self.tense == tense for tense in TENSES), *self[1:]]


QUESTIONS = (
    "present tense",
    "past tense",
    "no tense (infinitive, participle or modal)",
    "progressive",
    "perfect",
    'says how often ("usually", "every night", "used to")',
    'names a particular time ("last week")',
    "subject is a bare plural",
    "subject is definite",
    "has no object",
    "object is a bare plural",
    "object is definite",
    "is or has a condition",
    'has an "at" phrase',
    'has an "in" phrase',
    'has an "on" phrase',
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HOW_OFTEN = _words(
    "always usually often sometimes never rarely seldom frequently "
    "occasionally generally typically "
    "normally regularly routinely commonly habitually constantly repeatedly periodically "
    "traditionally customarily invariably hourly daily nightly "
    "weekly monthly yearly annually whenever"
)
_DATES = _words(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may "
    "june july august september october november december"
)
_PERIODS = _DATES | _words(
    "time second minute hour day night morning afternoon evening week weekend month quarter year "
    "decade century season spring summer autumn fall winter"
)
_WHEN = _words("yesterday today tomorrow tonight ago recently earlier later")
_DEFINITE = _words("the this that these those")
_TIME_ROLES = ("advmod", "npadvmod", "neg", "pobj")


def clause_features(clauses: Clauses, verb: int) -> ClauseFeatures:
    sentence, group = clauses.sentence, clauses.groups[verb]
    tokens, target = sentence.tokens, clauses.object(verb)
    prepositions = {tokens[child].text.lower() for child in sentence.dependents(verb, "prep")}
    above = tokens[tokens[verb].head]
    used_to = tokens[verb].dep == "xcomp" and above.text.lower() == "used" and above.tag == "VBD"
    times = {_time(sentence, word) for word in _modifiers(sentence, verb)}
    if group.negation is not None:
        times.add(_time(sentence, group.negation))
    conditional = clauses.is_condition(verb) or any(
        map(clauses.is_condition, sentence.dependents(verb, "advcl"))
    )
    return ClauseFeatures(
        tense={"PRESENT": "present", "PAST": "past"}.get(group.tense, "infinitive"),
        progressive=group.progressive,
        perfect=group.perfect,
        # Most uses of "would" are conditional or reported. Only those outside both count.
        quantificational_temporal="often" in times
        or used_to
        or (
            group.modal == "would"
            and not conditional
            and not group.perfect
            and tokens[verb].dep == "ROOT"
        ),
        specific_temporal="once" in times,
        bare_plural_subject=_is_bare_plural(sentence, group.subject),
        definite_subject=_is_definite(sentence, group.subject),
        absent_object=target is None,
        bare_plural_object=_is_bare_plural(sentence, target),
        definite_object=_is_definite(sentence, target),
        conditional=conditional,
        at_phrase="at" in prepositions,
        in_phrase="in" in prepositions,
        on_phrase="on" in prepositions,
    )


def stative_features(clauses: Clauses, verb: int) -> Features:
    sentence, group = clauses.sentence, clauses.groups[verb]
    tokens, lemma = sentence.tokens, sentence.tokens[verb].lemma
    form = "progressive" if group.progressive else "passive" if group.passive else tokens[verb].tag
    frame = [
        tokens[child].lemma if tokens[child].dep in ("prep", "prt") else tokens[child].dep
        for child in sentence.dependents(
            verb, "prep", "prt", "dobj", "ccomp", "xcomp", "acomp", "oprd"
        )
    ]
    return {
        "verb's lemma": [lemma],
        "verb's form": [form],
        "verb in this form": [f"{lemma} {form}"],
        "tense": [group.tense],
        "verb with what follows it": [f"{lemma} {part}" for part in frame],
        "what follows the verb": frame,
        "subject's tag": [] if group.subject is None else [tokens[group.subject].tag],
    }


def _modifiers(sentence: Sentence, verb: int) -> Iterator[int]:
    for child in sentence.children[verb]:
        for word in (child, *sentence.dependents(child, *_TIME_ROLES)):
            own = word == child or sentence.tokens[child].dep in ("prep", "advmod", "aux")
            if own and sentence.tokens[word].dep in _TIME_ROLES:
                yield word


def _time(sentence: Sentence, index: int) -> str | None:
    """Whether a modifier says how "often", or names one time, "once"."""
    token = sentence.tokens[index]
    word, lemma = token.text.lower(), token.lemma.lower()
    beside = {sentence.tokens[child].text.lower() for child in sentence.children[index]}
    if word in _HOW_OFTEN or (
        lemma in _PERIODS and beside & {"every", "each", "most", "once", "twice"}
    ):
        return "often"
    if word.endswith("s") and word[:-1] in _PERIODS and not beside:  # "on Sundays"
        return "often"
    is_year = len(word) == 4 and word.isdecimal() and word[:2] in ("16", "17", "18", "19", "20")
    pointed = lemma in _PERIODS and beside & {"last", "next", "this", "that", "one", "following"}
    return "once" if word in _WHEN or word in _DATES or is_year or pointed else None


def _is_bare_plural(sentence: Sentence, noun: int | None) -> bool:
    if noun is None or sentence.tokens[noun].tag != "NNS":
        return False
    return not sentence.dependents(noun, "det", "poss", "nummod", "predet")


def _is_definite(sentence: Sentence, noun: int | None) -> bool:
    if noun is None:
        return False
    words = (
        sentence.tokens[index].text.lower() for index in (noun, *sentence.dependents(noun, "det"))
    )
    named = sentence.tokens[noun].tag in ("NNP", "NNPS", "PRP")
    return named or bool(sentence.dependents(noun, "poss")) or not _DEFINITE.isdisjoint(words)
