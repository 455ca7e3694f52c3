import pytest
import spacy
from spacy.tokens import Doc, DocBin

from eventwise.syntax.download import parser_path
from support.texts import ARTICLE, EXAMPLE


@pytest.fixture(scope="module")
def blank():
    nlp = spacy.blank("en")
    nlp.add_pipe("eventwise")
    return nlp


def summary(doc):
    pairs = [(p["first"].text, p["second"].text, p["causal"]["label"]) for p in doc._.event_pairs]
    return [
        (span.text, span.label_, span._.event["lemma"]) for span in doc.spans["eventwise"]
    ], pairs


def test_it_matches_the_library_without_a_parser_of_the_callers(blank, neural):
    text = f"Pipe bursts\n\n{EXAMPLE} The landlord came\nand shut the valve."
    assert blank(text)._.eventwise == neural.analyze(text).to_dict()
    assert summary(blank("")) == summary(blank(" \n ")) == ([], [])


def test_it_follows_a_full_pipeline_and_leaves_its_parse_alone():
    nlp = spacy.load(parser_path(), exclude=["ner"])
    text = EXAMPLE.replace(" and ", "  and\n")
    before = [(token.tag_, token.head.i) for token in nlp(text)]
    nlp.add_pipe("eventwise")
    doc = nlp(text)
    assert [(token.tag_, token.head.i) for token in doc] == before
    assert summary(doc)[1] == [("burst", "flooded", "CAUSAL")]
    assert (doc[2]._.event["subject"]["text"], doc[0]._.event) == ("The pipe", None)


def test_it_uses_the_callers_tokens_sentences_and_parse():
    nlp = spacy.blank("en")
    component = nlp.add_pipe("eventwise", config={"model": "classic", "explain": True})
    doc = Doc(
        nlp.vocab,
        ["New York", "table", "and", "chair", "It", "rains"],
        tags=["NNP", "VBP", "CC", "VBP", "PRP", "VBZ"],
        heads=[1, 1, 1, 1, 5, 5],
        deps=["nsubj", "ROOT", "cc", "conj", "nsubj", "ROOT"],
    )
    events = component(doc)._.eventwise["events"]
    assert [(e["text"], e["sentence"], e["subject"]["text"]) for e in events] == [
        ("table", 0, "New York"),
        ("chair", 0, "New York"),
        ("rains", 1, "It"),
    ]


def test_results_survive_docbin_and_two_processes(blank):
    texts = [EXAMPLE, ARTICLE, "", "She smokes."]
    expected = [summary(blank(text)) for text in texts]
    docs = list(blank.pipe(texts, n_process=2, batch_size=1))
    assert list(map(summary, docs)) == expected
    stored = DocBin(store_user_data=True, docs=docs).to_bytes()
    assert (
        list(map(summary, DocBin(store_user_data=True).from_bytes(stored).get_docs(blank.vocab)))
        == expected
    )


def test_a_saved_pipeline_loads_again(blank, tmp_path):
    blank.to_disk(tmp_path)
    assert summary(spacy.load(tmp_path)(EXAMPLE)) == summary(blank(EXAMPLE))
