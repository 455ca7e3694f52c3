"""Trees in the Penn Treebank's bracketed form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from eventwise.syntax.phrases import Bracket, Tree

_ITEM = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)|\(\s*([^\s()]*)|\)")
_TRACE = "-NONE-"
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


@dataclass(frozen=True)
class Bracketed:
    """A tree without its traces and function tags."""

    tree: Tree
    #: The word that each leaf of the file became. A trace became none.
    leaves: list[int | None]


def read_trees(content: str) -> Iterator[Bracketed]:
    words, tags, leaves = list[str](), list[str](), list[int | None]()
    brackets, open_brackets = list[Bracket](), list[int]()
    for match in _ITEM.finditer(content):
        tag, word, label = match.groups()
        if tag is not None:
            leaves.append(None if tag == _TRACE else len(words))
            if tag != _TRACE:
                words.append(_ESCAPES.get(word) or re.sub(r"\\([/*])", r"\1", word))
                tags.append(tag)
        elif label is not None:
            open_brackets.append(len(brackets))
            brackets.append(Bracket(re.split("[-=|]", label)[0], len(words), -1))
        elif not open_brackets:
            raise ValueError(
                f"line {content.count(chr(10), 0, match.start()) + 1} closes no bracket"
            )
        else:
            closed = open_brackets.pop()
            brackets[closed] = brackets[closed]._replace(last=len(words) - 1)
            if not open_brackets:
                phrases = (b for b in brackets if b.label not in ("", "ROOT", "TOP"))
                yield Bracketed(Tree.build(words, tags, phrases), leaves)
                words, tags, leaves, brackets = [], [], [], []
    if open_brackets:
        raise ValueError("its last tree is not closed")
