import pytest

from eventwise.classifiers.classic.pair_features import pair_features
from eventwise.syntax.bracketed import read_trees
from eventwise.syntax.phrases import conjoined_verbs
from eventwise.syntax.projection import project
from support.parses import LEMMAS, parse

# The example of Bethard et al. (2008), with our own bracketing and dependencies.
BRACKETED = """( (S (ADVP-TMP (RB Then)) (NP-SBJ-1 (PRP they))
  (VP (VP (VBD took) (NP (DT the) (NN art)) (PP-DIR (TO to) (NP (NNP Acapulco)))) (CC and)
      (VP (VBD began) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB trade)
        (NP (NP (DT some)) (PP (IN of) (NP (PRP it)))) (PP (IN for) (NP (NN cocaine))))))))) )"""
DEPENDENCIES = (
    "Then/RB/advmod/2 they/PRP/nsubj/2 took/VBD/ROOT/2 the/DT/det/4 art/NN/dobj/2 to/IN/prep/2 "
    "Acapulco/NNP/pobj/5 and/CC/cc/2 began/VBD/conj/2 to/TO/aux/10 "
    "trade/VB/xcomp/8 some/DT/dobj/10 "
    "of/IN/prep/11 it/PRP/pobj/12 for/IN/prep/10 cocaine/NN/pobj/14"
)


def tree_of(text):
    return next(read_trees(text)).tree


@pytest.mark.parametrize(
    "tree", [tree_of(BRACKETED), project(parse(DEPENDENCIES))], ids=["bracketed", "projected"]
)
def test_every_feature_on_the_papers_example(tree):
    assert conjoined_verbs(tree) == [(2, 8, 7)]
    assert pair_features(tree, [LEMMAS.get(word, word) for word in tree.words], 2, 8) == {
        "first verb": ["took"],
        "first verb's lemma": ["take"],
        "first verb's tag": ["VBD"],
        "second verb": ["began"],
        "second verb's lemma": ["begin"],
        "second verb's tag": ["VBD"],
        "word in the first verb group": ["took"],
        "word in the second verb group": ["began", "to", "trade"],
        "content lemma in the first verb group": ["take"],
        "content lemma in the second verb group": ["begin", "trade"],
        "tag in the first verb group": ["VBD"],
        "tag in the second verb group": ["VBD", "TO", "VB"],
        "phrase that holds both verbs": ["VP"],
        "path up from the first verb": ["VBD>VP"],
        "path down to the second verb": ["VP<VBD"],
        "word before the verbs": ["Then", "they"],
        "word between the verbs": ["the", "art", "to", "Acapulco", "and"],
        "word after the verbs": ["to", "trade", "some", "of", "it", "for", "cocaine"],
    }


def test_traces_count_as_leaves_but_are_no_words():
    assert next(read_trees(BRACKETED)).leaves[8:11] == [8, None, 9]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "(S (S (NP (PRP I)) (VP (VBD had) (VP (VBN left)))) (CC and) (S (NP "
            "(PRP it)) (VP (VBD was) (ADJP (JJ late)))))",
            ["left was"],
        ),
        ("(VP (MD will) (VP (VB buy) (CC and) (VB sell) (NP (NNS cars))))", ["buy sell"]),
        (
            "(VP (VP (VBD ate)) (, ,) (VP (VBD drank)) (CC and) (VP (VBD left)))",
            ["ate drank", "drank left"],
        ),
        ("(VP (VP (VBD ate)) (CC but) (VP (VBD left)))", []),
        ("(S (CC And) (NP (NP (NN tea)) (CC and) (NP (NN cake))) (VP (VBD came)))", []),
    ],
)
def test_pairs_by_walking_the_tree(text, expected):
    tree = tree_of(text)
    assert [f"{tree.words[a]} {tree.words[b]}" for a, b, _ in conjoined_verbs(tree)] == expected


@pytest.mark.parametrize(
    ("notation", "pair", "paths"),
    [
        (
            "I/PRP/nsubj/1 ran/VBD/ROOT/1 and/CC/cc/1 it/PRP/nsubj/4 fell/VBD/conj/1",
            (1, 4),
            (["VBD", "VP", "S"], "S", ["S", "VP", "VBD"]),
        ),
        (
            "may/MD/aux/1 go/VB/ROOT/1 and/CC/cc/1 stay/VB/conj/1",
            (1, 3),
            (["VB", "VP"], "VP", ["VP", "VB"]),
        ),
        (
            "was/VBD/auxpass/1 hit/VBN/ROOT/1 and/CC/cc/1 fell/VBD/conj/1",
            (1, 3),
            (["VBN", "VP", "VP"], "VP", ["VP", "VBD"]),
        ),
        (
            "buy/VB/ROOT/0 and/CC/cc/0 sell/VB/conj/0 cars/NNS/dobj/2",
            (0, 2),
            (["VB"], "VP", ["VB"]),
        ),
    ],
)
def test_projected_paths(notation, pair, paths):
    assert project(parse(notation)).paths(*pair) == paths


@pytest.mark.parametrize("text", ["(S (NN a)", "(S (NN a)))"])
def test_unbalanced_brackets_are_refused(text):
    with pytest.raises(ValueError, match="close"):
        list(read_trees(text))
