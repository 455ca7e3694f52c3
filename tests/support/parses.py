"""Hand-built parses, so that a rule's test does not depend on the parser."""

from eventwise.syntax.sentence import Sentence, Token

LEMMAS = {
    "was": "be",
    "were": "be",
    "is": "be",
    "been": "be",
    "has": "have",
    "had": "have",
    "did": "do",
    "took": "take",
    "began": "begin",
}


def parse(notation):
    """Words as `text/tag/dep/head`, where the head is a word's index."""
    tokens, cursor = [], 0
    for word in notation.split():
        text, tag, dep, head = word.split("/")
        lemma = LEMMAS.get(text.lower(), text.lower())
        tokens.append(Token(text, lemma, tag, dep, int(head), cursor, cursor + len(text)))
        cursor += len(text) + 1
    return Sentence(tokens)


def words(sentence, indices):
    return [sentence.tokens[index].text for index in indices]


def cut(sentence, span):
    return " ".join(token.text for token in sentence.tokens)[span.start : span.end]


def at(sentence, word):
    return [token.text for token in sentence.tokens].index(word)
