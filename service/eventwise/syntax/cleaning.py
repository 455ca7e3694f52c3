"""Text as people save it, turned into text as the parser knows it, with the way back."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from string import punctuation
from typing import NamedTuple

from eventwise.analysis import Span

#: A longer run without a space is no English word, and costs the tokenizer quadratic time.
LONGEST_WORD = 256

# Control characters separate words, except for Windows' quotes misread as Latin-1 (0x91 to 0x94).
# A soft hyphen at a line end joins two words.
_WORD = re.compile(r"(?:\xad[ \t]*[\r\n]+[ \t]*|[^\s\x00-\x1f\x7f-\x90\x95-\x9f])+")
_FOOTNOTE = re.compile(r"(?<=[^\d\]])(?:\[\d{1,3}\]){1,9}$|(?<=[.,;!?])[⁰¹²³⁴-⁹]{1,3}$")
_BACKTICK = re.compile(r"(?<=\w)`(?=\w)")
#: That of the ligature ffi. A few other characters would unfold into whole phrases.
_LONGEST_EXPANSION = 3
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u00b4\u2032\x91\x92", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb\x93\x94", '"')
    | dict.fromkeys("\u2010\u2011", "-")
)
_SENTENCE_END = re.compile(r"[.!?][\"')\]]*$")
_TITLES = frozenset({"mr.", "mrs.", "ms.", "dr.", "prof.", "inc.", "corp.", "co.", "ltd.", "st."})
_SHOUTED_WORDS = 3


class _Word(NamedTuple):
    text: str
    starts: range | list[int]
    ends: range | list[int]


@dataclass(slots=True)
class Passage:
    """Cleaned text. Character `i` came from `starts[i]:ends[i]` of the text as sent."""

    text: str = ""
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)

    def cut(self, start: int, end: int) -> "Passage":
        return Passage(self.text[start:end], self.starts[start:end], self.ends[start:end])


def clean(text: str, block: Span, known: Container[str] = ()) -> tuple[Passage, list[Span]]:
    """Clean one block of `text`. Also return the words that were left out for their length.

    A word that is hyphenated at a line end loses its hyphen if it is `known` without one.
    """
    words, too_long = [], []
    for match in _WORD.finditer(text, block.start, block.end):
        (start, end), raw = match.span(), match[0]
        if not raw.isalpha():
            raw = _BACKTICK.sub("'", _FOOTNOTE.sub("", raw))
        if raw.isascii():
            word = _Word(
                raw, range(start, start + len(raw)), range(start + 1, start + len(raw) + 1)
            )
        else:
            word = _simplify(raw, start)
        if len(word.text) > LONGEST_WORD:
            too_long.append(Span(start, end))
        elif word.text:
            words.append(word)

    passage, parts = Passage(), list[str]()
    for word, cased in zip(words, recase([word.text for word in words]), strict=True):
        if parts and _wrapped_at_hyphen(parts[-1], text[passage.ends[-1] : word.starts[0]], cased):
            if (parts[-1][:-1] + cased).strip(punctuation).lower() in known:
                parts[-1] = parts[-1][:-1]
                del passage.starts[-1], passage.ends[-1]
        elif parts:
            parts.append(" ")
            passage.starts.append(passage.ends[-1])
            passage.ends.append(word.starts[0])
        parts.append(cased)
        passage.starts.extend(word.starts)
        passage.ends.extend(word.ends)
    passage.text = "".join(parts)
    return passage, too_long


def clean_word(word: str) -> str:
    """One token of a caller's own, cleaned as `clean` would. It may come out empty."""
    return _simplify(word, 0).text


def _simplify(word: str, offset: int) -> _Word:
    """Compose accents, spell out ligatures, straighten quotes and drop invisible characters."""
    text, starts, ends = list[str](), list[int](), list[int]()
    for start, end in _clusters(word):
        plain = unicodedata.normalize("NFKC", word[start:end].translate(_PLAIN))
        for character in plain if len(plain) <= _LONGEST_EXPANSION * (end - start) else word[start]:
            category = unicodedata.category(character)
            if category not in ("Cf", "Cc") and not character.isspace():
                text.append("\ufffd" if category == "Cs" else character)
                starts.append(offset + start)
                ends.append(offset + end)
    return _Word("".join(text), starts, ends)


def _clusters(word: str) -> Iterator[tuple[int, int]]:
    """Each character with its combining marks, of which Unicode's stream-safe form allows 30."""
    start = 0
    for index in range(1, len(word)):
        if not unicodedata.combining(word[index]) or index - start > 30:
            yield start, index
            start = index
    if word:
        yield start, len(word)


def _wrapped_at_hyphen(before: str, gap: str, after: str) -> bool:
    return (
        before[-1] == "-"
        and len(before.strip("-")) > 0
        and ("\n" in gap or "\r" in gap)
        and after[0].isalnum()
        and after not in ("and", "or", "to")
    )


def recase(words: list[str]) -> list[str]:
    """Put runs of capitals into sentence case, since the tagger takes capitals for names.

    Every word keeps its length.
    """
    result: list[str] = []
    for shouted, group in groupby(words, key=lambda word: word == word.upper()):
        run = list(group)
        if shouted and (len(run) == len(words) or sum(map(str.isupper, run)) >= _SHOUTED_WORDS):
            for word in run:
                result.append(_sentence_case(word, result[-1] if result else "."))
        else:
            result.extend(run)
    return result


def _sentence_case(word: str, previous: str) -> str:
    lower = word.lower()
    if lower.count(".") > 1 and len(lower) <= 2 * lower.count(".") + 1:
        return word  # initials: U.S.
    if _SENTENCE_END.search(previous) or lower in _TITLES or lower.partition("'")[0] == "i":
        lower = re.sub("[a-z]", lambda letter: letter[0].upper(), lower, count=1)
    return lower if len(lower) == len(word) else word
