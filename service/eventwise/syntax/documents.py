"""A caller's own spaCy document as sentences, with their tokens and, if it has one, their parse."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc
from spacy.tokens import Token as SpacyToken

from eventwise.analysis import Skipped, Span
from eventwise.syntax.cleaning import LONGEST_WORD, clean_word, recase
from eventwise.syntax.layout import blocks
from eventwise.syntax.parser import Parser
from eventwise.syntax.sentence import Sentence

_TOKENS_A_BATCH = 2_000
# Universal Dependencies attach copulas, objects and conjunctions otherwise than the grammar here.
_OTHER_SCHEME = frozenset({"obj", "obl", "cop", "root"})


def sentences_of(doc: Doc, parser: Parser) -> Iterator[Sentence | Skipped]:
    """Our parser always runs over the caller's tokens, since the encoder reads its vectors."""
    yield from (
        Skipped(t.idx, t.idx + len(t), "word_too_long")
        for t in doc
        if len(t) > LONGEST_WORD and not t.is_space
    )
    parsed = (
        doc.has_annotation("DEP")
        and doc.has_annotation("TAG")
        and not any(t.dep_ in _OTHER_SCHEME for t in doc)
    )
    divided = doc.has_annotation("SENT_START") or len(doc) < 2
    for batch in _batches(_groups(doc, divided)):
        words = [
            list(
                zip(
                    recase([clean_word(t.text) for t in group]),
                    [Span(t.idx, t.idx + len(t)) for t in group],
                    strict=True,
                )
            )
            for group in batch
        ]
        sentences = parser.parse_words(words, divide=not divided)
        yield from map(_with_own_parse, sentences, batch) if parsed else sentences


def _groups(doc: Doc, divided: bool) -> Iterator[list[SpacyToken]]:
    """The caller's sentences, or else the blocks of the text, without what is no word."""
    spans = (
        doc.sents
        if divided
        else (
            doc.char_span(b.start, b.end, alignment_mode="contract")
            for b in blocks(doc.text, "auto")
        )
    )
    for span in spans:
        if tokens := [t for t in span or () if len(t) <= LONGEST_WORD and clean_word(t.text)]:
            yield tokens


def _batches(groups: Iterator[list[SpacyToken]]) -> Iterator[list[list[SpacyToken]]]:
    batch, size = [], 0
    for group in groups:
        batch.append(group)
        if (size := size + len(group)) > _TOKENS_A_BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def _with_own_parse(sentence: Sentence, theirs: Sequence[SpacyToken]) -> Sentence:
    places = {token.i: place for place, token in enumerate(theirs)}
    tokens = [
        ours._replace(
            lemma=clean_word(token.lemma_) or ours.lemma,
            tag=token.tag_,
            dep=token.dep_,
            head=next((places[above.i] for above in token.ancestors if above.i in places), place),
        )
        for place, (ours, token) in enumerate(zip(sentence.tokens, theirs, strict=True))
    ]
    return Sentence(tokens, sentence.vectors)
