"""Trees from benepar, through its spaCy component. It is an extra, and needs torch."""

import logging
import threading
from itertools import pairwise
from typing import Any

import spacy
from spacy.tokens import Doc

from eventwise.errors import ModelError
from eventwise.syntax.phrases import Bracket, Tree, TreeSource
from eventwise.syntax.projection import project
from eventwise.syntax.sentence import Sentence

_log = logging.getLogger(__name__)


class BeneparTrees:
    """`model` is a downloaded benepar model's name, such as benepar_en3, or a folder."""

    def __init__(self, model: str) -> None:
        self._nlp, self._lock = spacy.blank("en"), threading.Lock()
        try:
            import benepar  # noqa: F401 - registers the component

            self._nlp.add_pipe("benepar", config={"model": model})
        except ImportError as error:
            raise ModelError("benepar is not installed: pip install '.[benepar]'.") from error
        except (LookupError, OSError) as error:
            raise ModelError(
                f"The benepar model {model} was not found. Name its folder, or fetch it: "
                f"python -c \"import benepar; benepar.download('{model}')\"."
            ) from error

    def __call__(self, sentence: Sentence) -> Tree:
        # benepar gets a document of its own, since it overwrites tags. Cleaning has already
        # removed the white-space tokens that it cannot take.
        words = [token.text for token in sentence.tokens]
        spaces = [a.end < b.start for a, b in pairwise(sentence.tokens)]
        with self._lock, self._nlp.memory_zone():
            starts: list[Any] = [index == 0 for index in range(len(words))]
            doc = Doc(self._nlp.vocab, words, [*spaces, False], sent_starts=starts)
            try:
                parsed = self._nlp(doc)
            except ValueError:
                _log.warning("A sentence is too long for benepar; its phrases are projected.")
                return project(sentence)
            brackets = [
                Bracket(label, span.start, span.end - 1)
                for span in next(iter(parsed.sents))._.constituents
                for label in span._.labels
            ]
        return Tree.build(words, [token.tag for token in sentence.tokens], brackets)


def tree_source(benepar: str | None) -> TreeSource:
    return BeneparTrees(benepar) if benepar else project
