"""Rewrites an example's text and moves its spans along."""

import re
from collections.abc import Callable
from dataclasses import replace

from eventwise.analysis import Span
from eventwise.corpus.example import Example, Structure

_BRACKETS = {"LRB": "(", "RRB": ")", "LSB": "[", "RSB": "]", "LCB": "{", "RCB": "}"}
_TOKENISED = re.compile(
    r"-(?P<open>L[RSC]B)- ?| ?-(?P<close>R[RSC]B)-|(?P<quote>`` ?| ?'')|(?P<single>` )"
    r"| (?=[,.;:!?%](?: |$)|n't\b|'(?:s|re|ve|d|ll|m)\b|' )|(?<=\$) "
)
# Punctuation that a transcript lacks. That inside a word or number stays: don't, 3.5, well-known.
_PUNCTUATION = re.compile(r"(?<!\w)[^\w\s&$%]+|[^\w\s&$%]+(?!\w)|--+|[—()\[\]]")


def undo_tokenisation(example: Example) -> Example:
    """Penn Treebank tokens, written as ordinary text."""

    def plain(match: re.Match[str]) -> str:
        if bracket := match["open"] or match["close"]:
            return _BRACKETS[bracket]
        return '"' if match["quote"] else "'" if match["single"] else ""

    return _substitute(example, _TOKENISED, plain)


def as_transcript(example: Example) -> Example:
    """In lower case and without punctuation."""
    spaced = _substitute(example, _PUNCTUATION, lambda match: " ")
    return _substitute(spaced, re.compile("[A-ZÀ-Þ]"), lambda match: match[0].lower())


def in_capitals(example: Example) -> Example:
    return _substitute(example, re.compile("[a-zà-þ]"), lambda match: match[0].upper())


def _substitute(
    example: Example, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]
) -> Example:
    shifts = [
        (match.end(), shift)
        for match in pattern.finditer(example.text)
        if (shift := len(replacement(match)) - len(match[0]))
    ]

    def moved(span: Span) -> Span:
        return Span(
            *(at + sum(by for end, by in shifts if end <= at) for at in (span.start, span.end))
        )

    structure = example.structure and Structure(
        {moved(span): tag for span, tag in example.structure.events.items()},
        [(moved(first), moved(second)) for first, second in example.structure.pairs],
    )
    return replace(
        example,
        text=pattern.sub(replacement, example.text),
        clauses=[replace(clause, verb=moved(clause.verb)) for clause in example.clauses],
        pairs=[replace(p, first=moved(p.first), second=moved(p.second)) for p in example.pairs],
        structure=structure,
        phrases=None,
    )
