"""A parsed sentence as the encoder's input, for training and serving alike."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from eventwise.classifiers.protocol import Floats
from eventwise.syntax.sentence import Sentence

Integers = NDArray[np.int64]

#: Subwords that the encoder sees at once, and how many neighbouring windows share.
WINDOW = 254
_OVERLAP = 64
_SUBWORDS_A_WORD = 8
PARSER_WIDTH = 96

# Positions in these lists index trained embeddings, so a change needs a new model format.
TAGS = (
    "$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS "
    "PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``"
).split()
DEPS = (
    "ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj "
    "csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass "
    "nummod oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp"
).split()
# One table holds them all. Row 0 stands for no token, or for a label of another scheme.
_TAG = {tag: 1 + index for index, tag in enumerate(TAGS)}
_DEP = {dep: 1 + len(TAGS) + index for index, dep in enumerate(DEPS)}
_HEAD_TAG = {tag: row + len(TAGS) + len(DEPS) for tag, row in _TAG.items()}
SYNTAX_ROWS = 1 + 2 * len(TAGS) + len(DEPS)


@dataclass(frozen=True)
class Encoded:
    """A sentence's subwords, each with its token's tag, arc and parser vector."""

    subwords: Integers
    syntax: Integers
    vectors: Floats
    #: Where each token's first subword is.
    firsts: Integers

    def window(
        self, start: int, end: int, markers: tuple[int, int]
    ) -> dict[str, NDArray[np.generic]]:
        """The encoder's inputs for a stretch of subwords, between the start and end `markers`."""
        subwords = np.concatenate([markers[:1], self.subwords[start:end], markers[1:]])
        syntax = np.zeros((len(subwords), 3), np.int64)
        vectors = np.zeros((len(subwords), PARSER_WIDTH), np.float32)
        syntax[1:-1], vectors[1:-1] = self.syntax[start:end], self.vectors[start:end]
        return {"subwords": subwords, "syntax": syntax, "vectors": vectors}


class Vocabulary:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # a caller's "[SEP]" is only text
        self.tokenizer = tokenizer
        self.markers = tokenizer.token_to_id("[CLS]"), tokenizer.token_to_id("[SEP]")
        self._unknown = tokenizer.token_to_id("[UNK]")

    def encode(self, sentence: Sentence) -> Encoded:
        tokens = sentence.tokens
        encoding = self.tokenizer.encode(
            [token.text for token in tokens], is_pretokenized=True, add_special_tokens=False
        )
        pieces: list[list[int]] = [[] for _ in tokens]
        for subword, word in zip(encoding.ids, encoding.word_ids, strict=True):
            pieces[word].append(subword)
        pieces = [word[:_SUBWORDS_A_WORD] or [self._unknown] for word in pieces]
        counts = np.array([len(word) for word in pieces])
        syntax = [
            (_TAG.get(t.tag, 0), _DEP.get(t.dep, 0), _HEAD_TAG.get(tokens[t.head].tag, 0))
            for t in tokens
        ]
        vectors = sentence.vectors
        if vectors is None:
            vectors = np.zeros((len(tokens), PARSER_WIDTH), np.float32)
        return Encoded(
            np.array([subword for word in pieces for subword in word], np.int64),
            np.array(syntax, np.int64).repeat(counts, axis=0),
            vectors.repeat(counts, axis=0),
            counts.cumsum() - counts,
        )


def windows(length: int) -> Iterator[tuple[range, range]]:
    """Overlapping windows over `length` subwords, each with the part that it sees best."""
    done = 0
    while done < length:
        start = max(0, min(done - _OVERLAP // 2, length - WINDOW))
        end = min(length, start + WINDOW)
        best = end if end == length else end - _OVERLAP // 2
        yield range(start, end), range(done, best)
        done = best
