"""Items to label, from a user's texts or trees."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from eventwise.analysis import Analysis, GivenPair, Span
from eventwise.analyzer import Analyzer
from eventwise.annotation.project import Item
from eventwise.corpus.treebank import read_bracketed, spelled_out
from eventwise.formats.source import printable
from eventwise.syntax.phrases import conjoined_verbs

TREE_SUFFIXES = (".mrg", ".ptb")
_FEWEST_DOCUMENTS = 5
_SENTENCES_A_PART = 20


def text_items(name: str, text: str, analysis: Analysis) -> Iterator[Item]:
    """An item for each event and pair, in reading order, with its sentence."""
    events = {event.id: event for event in analysis.events}
    found = [([event], event.habituality.confidence) for event in analysis.events]
    found += [
        ([events[p.first], events[p.second]], min(p.temporal.confidence, p.causal.confidence))
        for p in analysis.pairs
    ]
    for verbs, confidence in sorted(found, key=lambda each: each[0][0].start):
        sentence = analysis.sentences[verbs[0].sentence]
        spans = tuple(
            Span(verb.start - sentence.start, verb.end - sentence.start) for verb in verbs
        )
        yield Item(
            printable(name), printable(text[sentence.start : sentence.end]), spans, confidence
        )


def tree_items(path: Path, analyzer: Analyzer) -> Iterator[Item]:
    """The pairs are those of the trees; the model only says how sure it is of them."""
    for sentence in read_bracketed(path):
        text, spans = spelled_out(sentence.tree)
        pairs = [
            GivenPair(spans[first], spans[second])
            for first, second, _ in conjoined_verbs(sentence.tree)
        ]
        yield from text_items(str(path), text, analyzer.analyze(text, pairs=pairs))


def in_enough_documents(items: Sequence[Item]) -> list[Item]:
    """Whole documents are held out for scoring, so a few long texts are cut into parts."""
    if len({item.document for item in items}) >= _FEWEST_DOCUMENTS:
        return list(items)
    sentences = {
        text: number for number, text in enumerate(dict.fromkeys(item.text for item in items))
    }
    size = max(1, min(_SENTENCES_A_PART, len(sentences) // _FEWEST_DOCUMENTS))
    return [
        replace(item, document=f"{item.document}#{sentences[item.text] // size + 1}")
        for item in items
    ]
