import pytest

from eventwise.syntax.coordination import find_events, find_pairs, given_links, with_conjunctions
from eventwise.syntax.sentence import Link
from support.parses import parse, words

LIST = "We/PRP/nsubj/1 ate/VBD/ROOT/1 ,/,/punct/1 drank/VBD/conj/1 and/CC/cc/3 left/VBD/conj/3"


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("It/PRP/nsubj/1 rose/VBD/ROOT/1 and/CC/cc/1 fell/VBD/conj/1", ["rose fell and"]),
        ("Mix/VB/ROOT/0 &/CC/cc/0 serve/VB/conj/0", ["Mix serve &"]),
        ("It/PRP/nsubj/1 rose/VBD/ROOT/1 or/CC/cc/1 fell/VBD/conj/1", []),
        (LIST, ["ate drank and", "drank left and"]),
        (
            "ate/VBD/ROOT/0 ,/,/punct/0 drank/VBD/conj/0 and/CC/cc/0 left/VBD/conj/0",
            ["ate drank and", "drank left and"],
        ),
        ("ate/VBD/ROOT/0 ,/,/punct/0 drank/VBD/conj/0 but/CC/cc/2 left/VBD/conj/2", []),
        (
            "ate/VBD/ROOT/0 and/CC/cc/0 drank/VBD/conj/0 but/CC/cc/2 left/VBD/conj/2",
            ["ate drank and"],
        ),
        (
            "It/PRP/nsubj/1 was/VBD/ROOT/1 icy/JJ/acomp/1 and/CC/cc/1 "
            "cars/NNS/nsubj/5 slid/VBD/conj/1",
            ["was slid and"],
        ),
        ("He/PRP/nsubj/1 saw/VBD/ROOT/1 cats/NNS/dobj/1 and/CC/cc/2 dogs/NNS/conj/2", []),
        (
            "began/VBD/ROOT/0 to/TO/aux/2 cough/VB/xcomp/0 and/CC/cc/2 "
            "sneeze/VB/conj/2 and/CC/cc/0 left/VBD/conj/0",
            ["began left and", "cough sneeze and"],
        ),
        (
            "Did/VBD/aux/2 he/PRP/nsubj/2 stop/VB/ROOT/2 and/CC/cc/2 look/VB/conj/2",
            ["stop look and"],
        ),
    ],
)
def test_pairs(notation, expected):
    sentence = parse(notation)
    assert [
        " ".join(words(sentence, link)) for link in find_pairs(sentence, find_events(sentence))
    ] == expected


def test_auxiliaries_and_attributive_participles_are_no_events():
    sentence = parse(
        "Cracked/VBN/amod/3 and/CC/cc/0 broken/VBN/conj/0 glass/NN/nsubjpass/6 "
        "has/VBZ/aux/6 been/VBN/auxpass/6 swept/VBN/ROOT/6"
    )
    assert words(sentence, find_events(sentence)) == ["swept"]


def test_a_models_list_takes_the_later_conjunction_and_needs_one():
    assert with_conjunctions(parse(LIST), [(1, 3), (3, 5)]) == [Link(1, 3, 4), Link(3, 5, 4)]
    assert with_conjunctions(parse("ate/VBD/ROOT/0 ,/,/punct/0 drank/VBD/conj/0"), [(0, 2)]) == []


def test_one_and_joins_one_pair():
    sentence = parse("ran/VBD/ROOT/0 and/CC/cc/0 said/VBD/conj/0 go/VB/ccomp/2")
    assert with_conjunctions(sentence, [(0, 2), (0, 3)]) == [Link(0, 2, 1)]


def test_an_and_between_given_verbs_may_join_other_words():
    sentence = parse(
        "left/VBD/ROOT/0 when/WRB/advmod/5 Al/NNP/nsubj/5 and/CC/cc/2 "
        "Jo/NNP/conj/2 came/VBD/advcl/0"
    )
    assert given_links(sentence, [], [(0, 5)]) == [Link(0, 5, None)]
