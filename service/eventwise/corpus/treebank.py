"""Bracketed treebanks: GUM's trees, and Bethard et al.'s stand-off XML over the Penn Treebank."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from eventwise.analysis import LABELS, NO_REL, Span
from eventwise.corpus.example import Example, PairLabel
from eventwise.corpus.folder import Corpus
from eventwise.decoding import read_text
from eventwise.errors import DataError
from eventwise.syntax.bracketed import Bracketed, read_trees
from eventwise.syntax.phrases import Tree

#: The paper's split, by the number of the WSJ file.
_TRAIN, _TEST = range(416, 760), range(760, 972)
_SYNONYMS = {"OVERLAP": NO_REL, "UNRELATED": NO_REL}
_CLINGS_LEFT = re.compile(r"[,.;:!?%)\]}]+|''|n't|'(?:s|re|ve|d|ll|m)?", re.IGNORECASE)
_CLINGS_RIGHT = ("``", "`", "(", "[", "{", "$")
_QUOTES = {"``": '"', "''": '"', "`": "'"}


def read_bracketed(path: Path) -> list[Bracketed]:
    try:
        return list(read_trees(read_text(path)))
    except DataError:
        raise
    except ValueError as error:
        raise DataError(f"{path} is not a bracketed treebank file: {error}.") from error


def spelled_out(tree: Tree) -> tuple[str, list[Span]]:
    """The tree's sentence as ordinary text, and the place of each word in it."""
    text, spans = "", []
    for index, word in enumerate(tree.words):
        if (
            index
            and not _CLINGS_LEFT.fullmatch(word)
            and tree.words[index - 1] not in _CLINGS_RIGHT
        ):
            text += " "
        spans.append(Span(len(text), len(text := text + _QUOTES.get(word, word))))
    return text, spans


def read_links(path: Path, treebank: Path) -> list[Example]:
    """The XML's pairs, over the `wsj_*.mrg` files anywhere under `treebank`."""
    files = {
        file.stem.lower(): file for file in treebank.rglob("*") if file.suffix.lower() == ".mrg"
    }

    @cache
    def trees(name: str) -> list[Bracketed]:
        if name not in files:
            raise ValueError(f"{name}.mrg is not under {treebank}")
        return read_bracketed(files[name])

    try:
        links = ElementTree.parse(path).iter("link")
    except (OSError, ElementTree.ParseError) as error:
        raise DataError(f"{path} cannot be read as XML: {error}.") from error
    examples = []
    for link in links:
        try:
            places = [
                (a.attrib["file"], int(a.attrib["sentence"]), int(a.attrib["leaf"]))
                for a in link.iter("annotation")
            ]
            if len(places) != 2 or places[0][:2] != places[1][:2]:
                raise ValueError("it needs two annotations in one sentence")
            name, number = Path(places[0][0]).stem.lower(), places[0][1]
            if not 0 <= number < len(trees(name)):
                raise ValueError(f"{name} has no sentence {number}")
            examples.append(
                _example(link, path.stem, name, trees(name)[number], [p[2] for p in places])
            )
        except (ValueError, KeyError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise DataError(f"{path}, link {link.get('id')}: {cause}.") from error
    return examples


def _example(
    link: ElementTree.Element,
    collection: str,
    name: str,
    sentence: Bracketed,
    leaves: Sequence[int],
) -> Example:
    words = [sentence.leaves[leaf] if 0 <= leaf < len(sentence.leaves) else None for leaf in leaves]
    first, second = words
    if first is None or second is None or first >= second:
        raise ValueError(
            f"leaves {leaves[0]} and {leaves[1]} are not two words in order (traces count)"
        )
    labels = {}
    for element in link.iter("label"):
        task, value = (
            element.attrib["type"],
            element.get("value", element.text or "").strip().upper(),
        )
        labels[task] = _SYNONYMS.get(value, value)
        if labels[task] not in LABELS.get(task, ()):
            raise ValueError(f"{value!r} is no {task} label")
    text, spans = spelled_out(sentence.tree)
    number = int(re.sub(r"\D", "", name) or 0)
    split = "train" if number in _TRAIN else "test" if number in _TEST else None
    pair = PairLabel(spans[first], spans[second], labels["temporal"], labels["causal"])
    return Example(
        text, collection, "wsj", name, split, pairs=[pair], phrases=(sentence.tree, spans)
    )


def with_gum_trees(corpus: Corpus, examples: Sequence[Example]) -> Iterator[Example]:
    """Those of the examples that GUM has a phrase-structure tree for, each with that tree."""

    @cache
    def trees(document: str) -> dict[str, Tree]:
        path = corpus.root / "corpora" / "gum" / "const" / f"{Path(document).stem}.ptb"
        return {"".join(each.tree.words): each.tree for each in read_bracketed(path)}

    for example in examples:
        if example.source == "gum" and (
            tree := trees(example.document).get("".join(example.text.split()))
        ):
            spans, cursor = [], 0
            for word in tree.words:
                start = example.text.find(word, cursor)
                spans.append(Span(start, cursor := start + len(word)))
            yield replace(example, phrases=(tree, spans))
