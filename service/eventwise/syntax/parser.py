"""spaCy's tagger and parser, behind an interface that returns plain sentences."""

import logging
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import NumpyOps

from eventwise.analysis import Newlines, Skipped, Span
from eventwise.errors import ModelError
from eventwise.syntax import lemmas
from eventwise.syntax.cleaning import Passage, clean
from eventwise.syntax.download import parser_path
from eventwise.syntax.passages import LONGEST_PASSAGE, Unbroken, passages
from eventwise.syntax.sentence import AND, Sentence, Token

_log = logging.getLogger(__name__)

_FINAL = frozenset(".!?")
_CLOSING = frozenset("\"')]*_")
#: More words than this without any punctuation are a transcript, which the parser may divide.
_LONGEST_UNPUNCTUATED = 60
_CERTAIN, _OPEN, _FORBIDDEN = 1, 0, -1


class Parser:
    """Safe to share between threads, which take turns."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._lock = threading.Lock()
        self._lemma = lemmas.Lemmas(nlp)
        self._known: Any = nlp.vocab.strings  # the words that the parser was trained on

    def parse(
        self, text: str, newlines: Newlines = "auto", unbroken: Iterable[Span] = ()
    ) -> Iterator[Sentence | Skipped]:
        """Parse `text` a few passages at a time. No sentence ends inside an `unbroken` span."""
        kept = Unbroken(unbroken)
        batch, size = list[Passage](), 0
        for passage in passages(text, newlines, kept, self._known):
            if isinstance(passage, Skipped):
                yield passage
                continue
            if size + len(passage.text) > LONGEST_PASSAGE:
                yield from self._parse_or_skip(batch, kept, newlines == "sentence")
                batch, size = [], 0
            batch.append(passage)
            size += len(passage.text)
        yield from self._parse_or_skip(batch, kept, newlines == "sentence")

    def parse_sentences(self, texts: Sequence[str]) -> list[Sentence]:
        """Parse each text as exactly one sentence. One without a word becomes a full stop."""
        batch = (clean(text, Span(0, len(text)), self._known)[0] for text in texts)
        filled = [passage if passage.text else Passage(".", [0], [0]) for passage in batch]
        return self._parse(filled, Unbroken(), whole=True)

    def parse_words(
        self, batch: Sequence[Sequence[tuple[str, Span]]], *, divide: bool = False
    ) -> list[Sentence]:
        """Parse runs of cleaned words with their places, each as one sentence unless `divide`."""
        with self._zone():
            docs = []
            for words in batch:
                spaces = [a.end < b.start for (_, a), (_, b) in pairwise(words)] + [False]
                docs.append(Doc(self._nlp.vocab, [word for word, _ in words], spaces))
            places = [[(span.start, span.end) for _, span in words] for words in batch]
            return self._sentences(docs, places, Unbroken(), whole=not divide)

    def verb_lemma(self, word: str, tag: str) -> str:
        """The lemma of a verb that the tagger took for something else."""
        with self._zone():
            return self._lemma(word, tag)

    def _parse_or_skip(
        self, batch: list[Passage], unbroken: Unbroken, whole: bool
    ) -> Iterator[Sentence | Skipped]:
        try:
            yield from self._parse(batch, unbroken, whole)
        except Exception as error:  # one bad passage must not fail its document
            if len(batch) == 1:
                _log.warning("The parser failed on a passage with %s.", type(error).__name__)
                yield Skipped(batch[0].starts[0], batch[0].ends[-1], "analysis_failed")
            else:
                for passage in batch:
                    yield from self._parse_or_skip([passage], unbroken, whole)

    def _parse(self, batch: Sequence[Passage], unbroken: Unbroken, whole: bool) -> list[Sentence]:
        with self._zone():
            docs = [self._nlp.tokenizer(passage.text) for passage in batch]
            places = [
                [(passage.starts[t.idx], passage.ends[t.idx + len(t) - 1]) for t in doc]
                for passage, doc in zip(batch, docs, strict=True)
            ]
            return self._sentences(docs, places, unbroken, whole)

    def _sentences(
        self, docs: list[Doc], places: list[list[tuple[int, int]]], unbroken: Unbroken, whole: bool
    ) -> list[Sentence]:
        for doc, place in zip(docs, places, strict=True):
            starts = [_CERTAIN] + [_FORBIDDEN] * (len(doc) - 1)
            for index in () if whole else _possible_starts([token.text for token in doc]):
                end, start = place[index - 1][1], place[index][0]
                if end <= start and not unbroken.forbids_break(end, start):
                    starts[index] = _OPEN
            # Setting Token.is_sent_start would scan the whole document each time.
            column: Any = np.array(starts, dtype=np.int64).view(np.uint64)
            doc.from_array(["SENT_START"], column)
        parsed = zip(self._nlp.pipe(docs, disable=lemmas.PIPES), places, strict=True)
        return [
            sentence for doc, place in parsed for sentence in _copy_out(doc, place, self._lemma)
        ]

    @contextmanager
    def _zone(self) -> Iterator[None]:
        """Outside a memory zone, spaCy remembers every new word."""
        with self._lock, self._nlp.memory_zone():
            yield


def _possible_starts(words: list[str]) -> Iterator[int]:
    """Where the parser may start a sentence. Left free, it also breaks before "and"."""
    after_final, run_start = False, 0
    for index, word in enumerate([*words, "."]):
        if after_final and index < len(words) and word[0] not in ".!?,;:)]":
            yield index
        after_final = word[-1] in _FINAL or (after_final and word in _CLOSING)
        if word[-1] in ".!?,;:":
            if index - run_start > _LONGEST_UNPUNCTUATED:
                for inner in range(run_start + 1, index):
                    if not AND & {words[inner - 1].lower(), words[inner].lower()}:
                        yield inner
            run_start = index + 1


def _copy_out(
    doc: Doc, places: Sequence[tuple[int, int]], lemma: lemmas.Lemmas
) -> Iterator[Sentence]:
    for span in doc.sents:
        tokens = [
            Token(
                t.text, lemma(t.text, t.tag_), t.tag_, t.dep_, t.head.i - span.start, *places[t.i]
            )
            for t in span
        ]
        vectors = np.array(doc.tensor[span.start : span.end], np.float32)
        yield Sentence(tokens, vectors)


@cache
def default_parser() -> Parser:
    """The process's one `en_core_web_sm`, which all models share."""
    path = parser_path()
    try:
        nlp = spacy.load(path, exclude=["ner", "senter"])
    except Exception as error:  # spaCy passes on whatever its readers raise
        raise ModelError(
            f"The parser in {path} cannot be loaded ({error}). Delete it to have it fetched again."
        ) from error
    # NumPy's BLAS multiplies these matrices about twice as fast as the BLIS that spaCy bundles.
    tok2vec: Any = nlp.get_pipe("tok2vec")
    ops = NumpyOps(use_blis=False)
    for layer in tok2vec.model.walk():
        layer.ops = ops
    return Parser(nlp)
