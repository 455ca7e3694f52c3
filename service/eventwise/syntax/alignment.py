"""From a span of the text to the token that stands for it."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from eventwise.syntax.sentence import Sentence

_FUNCTION_WORDS = ("aux", "auxpass", "neg", "mark", "cc")


def head_word(sentence: Sentence, start: int, end: int) -> int | None:
    """The highest word that the span touches, or None if it touches no token."""
    tokens = sentence.tokens
    first = bisect_right(tokens, start, key=attrgetter("end"))
    last = bisect_left(tokens, end, key=attrgetter("start"))

    def rank(index: int) -> tuple[bool, bool, int, bool]:
        token = tokens[index]
        is_word = any(map(str.isalnum, token.text))
        return not is_word, token.dep in _FUNCTION_WORDS, sentence.depths[index], not token.is_verb

    return min(range(first, last), key=rank, default=None)
