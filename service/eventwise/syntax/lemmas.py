"""Lemmas of inflected words, from a bounded cache."""

from functools import lru_cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

#: Running these over every token would take a third of the parser's time.
PIPES = ["attribute_ruler", "lemmatizer"]
_INFLECTED = ("VB", "MD", "NNS")
_REMEMBERED = 10_000


class Lemmas:
    """Call it inside a memory zone."""

    def __init__(self, nlp: Language) -> None:
        self._vocab = nlp.vocab
        self._ruler: Any = nlp.get_pipe("attribute_ruler")
        lemmatizer: Any = nlp.get_pipe("lemmatizer")
        self._lemmatizer: Any = lemmatizer
        # The lemmatizer would search these as lists.
        known = lemmatizer.lookups.get_table("lemma_index")
        known.update({part: frozenset(lemmas) for part, lemmas in known.items()})
        self._cached = lru_cache(_REMEMBERED)(self._look_up)

    def __call__(self, word: str, tag: str) -> str:
        return self._cached(word.lower(), tag) if tag.startswith(_INFLECTED) else word.lower()

    def _look_up(self, word: str, tag: str) -> str:
        doc = Doc(self._vocab, [word], tags=[tag], deps=["ROOT"], heads=[0])
        lemma = str(self._lemmatizer(self._ruler(doc))[0].lemma_)
        self._lemmatizer.cache.clear()  # its own has no bound
        return lemma
