import pytest

from eventwise.syntax.alignment import head_word
from eventwise.syntax.clauses import Clauses
from eventwise.syntax.repair import repaired
from eventwise.syntax.sentence import Link
from eventwise.syntax.verb_group import VerbGroups
from support.parses import at, cut, parse

NOT_STOP = "She/PRP/nsubj/3 did/VBD/aux/3 not/RB/neg/3 stop/VB/ROOT/3"
ARRESTED = "He/PRP/nsubjpass/2 was/VBD/auxpass/2 held/VBN/ROOT/2 and/CC/cc/2"


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        (
            "It/PRP/nsubj/2 will/MD/aux/2 X/VB/ROOT/2",
            {"tense": "FUTURE", "modal": "will", "finite": True},
        ),
        (
            "It/PRP/nsubj/3 ca/MD/aux/3 n't/RB/neg/3 X/VB/ROOT/3",
            {"tense": "NONE", "modal": "can", "negated": True},
        ),
        (
            "It/PRP/nsubj/3 had/VBD/aux/3 been/VBN/aux/3 X/VBG/ROOT/3",
            {"tense": "PAST", "perfect": True, "progressive": True, "passive": False},
        ),
        (
            "It/PRP/nsubj/2 's/VBZ/aux/2 X/VBN/ROOT/2",
            {"tense": "PRESENT", "perfect": True, "passive": False},
        ),
        ("X/VB/ROOT/0 it/PRP/dobj/0", {"tense": "NONE", "finite": True, "subject": None}),
        ("Stop/VB/ROOT/0 and/CC/cc/0 X/VB/conj/0", {"finite": True}),
        (
            "want/VBP/ROOT/0 to/TO/aux/2 go/VB/xcomp/0 and/CC/cc/2 X/VB/conj/2",
            {"tense": "NONE", "finite": False},
        ),
        (
            "Did/VBD/aux/2 he/PRP/nsubj/2 stop/VB/ROOT/2 and/CC/cc/2 X/VB/conj/2",
            {"tense": "PAST", "subject": 1},
        ),
        (f"{NOT_STOP} and/CC/cc/3 X/VB/conj/3", {"tense": "PAST", "negated": True, "subject": 0}),
        (f"{NOT_STOP} and/CC/cc/3 X/VBD/conj/3", {"tense": "PAST", "negated": False, "subject": 0}),
        (f"{NOT_STOP} and/CC/cc/3 we/PRP/nsubj/6 X/VBD/conj/3", {"negated": False, "subject": 5}),
        (f"{ARRESTED} X/VBN/conj/2", {"passive": True, "tense": "PAST"}),
        (f"{ARRESTED} X/VBD/conj/2", {"passive": False, "tense": "PAST"}),
        (
            "may/MD/aux/1 go/VB/ROOT/1 and/CC/cc/1 be/VB/auxpass/4 X/VBN/conj/1",
            {"modal": "may", "passive": True},
        ),
        (f"{NOT_STOP} nor/CC/cc/3 we/PRP/nsubj/6 X/VBD/conj/3", {"negated": True}),
        ("Nobody/NN/nsubj/1 X/VBD/ROOT/1", {"negated": True}),
        ("He/PRP/nsubj/3 not/RB/neg/3 only/RB/advmod/3 X/VBD/ROOT/3", {"negated": False}),
        ("There/EX/expl/1 X/VBD/ROOT/1 rain/NN/attr/1", {"subject": 2}),
    ],
)
def test_verb_group(notation, expected):
    sentence = parse(notation)
    group = VerbGroups(sentence)[at(sentence, "X")]
    assert {name: getattr(group, name) for name in expected} == expected


def test_clause_object_and_particle():
    sentence = parse(
        "She/PRP/nsubj/1 turned/VBD/ROOT/1 off/RP/prt/1 the/DT/det/4 tap/NN/dobj/1 "
        ",/,/punct/1 and/CC/cc/1 left/VBD/conj/1 ././punct/1"
    )
    clauses = Clauses(sentence)
    assert [cut(sentence, clauses.extent(verb)) for verb in (1, 7)] == [
        "She turned off the tap",
        "left",
    ]
    assert cut(sentence, clauses.phrase(clauses.object(1))) == "the tap"
    assert clauses.particle(1) == 2


@pytest.mark.parametrize(
    ("notation", "relation"),
    [
        ("Y/VBD/ROOT/0 to/TO/aux/2 X/VB/xcomp/0", "complement"),
        ("Y/VBD/ROOT/0 to/TO/aux/2 pack/VB/xcomp/0 and/CC/cc/2 X/VB/conj/2", "complement"),
        ("Y/VBD/ROOT/0 if/IN/mark/3 it/PRP/nsubj/3 X/VBD/advcl/0", "condition"),
        ("Y/VBD/ROOT/0 because/IN/mark/3 it/PRP/nsubj/3 X/VBD/advcl/0", "adverbial"),
        ("Y/VBD/ROOT/0 after/IN/prep/0 X/VBG/pcomp/1", "adverbial"),
        ("Y/VBD/ROOT/0 men/NNS/dobj/0 who/WP/nsubj/3 X/VBD/relcl/1", "relative"),
        ("Y/VBD/ROOT/0 and/CC/cc/0 X/VBD/conj/0", None),
    ],
)
def test_governor(notation, relation):
    sentence = parse(notation)
    verbs = {index for index, token in enumerate(sentence.tokens) if token.is_verb}
    assert Clauses(sentence).governor(at(sentence, "X"), verbs) == (relation and (0, relation))


def test_a_phrase_is_read_at_its_head():
    sentence = parse(NOT_STOP)
    assert [head_word(sentence, *span) for span in ((4, 16), (13, 14), (3, 4))] == [3, 3, None]


def test_sharing_follows_a_pair_that_the_parser_missed():
    sentence = parse(f"{NOT_STOP} work/NN/dobj/3 and/CC/cc/4 rest/NN/conj/4")
    fixed = repaired(sentence, {3: "VB", 6: "VB"}, [Link(3, 6, 5)], lambda word, tag: word)
    assert (VerbGroups(fixed)[6].subject, VerbGroups(fixed)[6].negated) == (0, True)
    assert cut(fixed, Clauses(fixed).extent(3)) == "She did not stop work"


def test_nothing_is_shared_across_a_pair_that_the_model_refused():
    fixed = repaired(
        parse(f"{NOT_STOP} and/CC/cc/3 look/VB/conj/3"),
        {3: "VB", 5: "VB"},
        [],
        lambda word, tag: word,
    )
    assert (VerbGroups(fixed)[5].subject, VerbGroups(fixed)[5].negated) == (None, False)


def test_a_second_conjunct_that_was_parsed_as_the_root_gives_way():
    sentence = parse("Prices/NNS/compound/1 rise/NN/nsubj/3 and/CC/cc/1 fall/VBP/ROOT/3")
    fixed = repaired(sentence, {1: "VBP", 3: "VBP"}, [Link(1, 3, 2)], lambda word, tag: word)
    assert [(token.dep, token.head) for token in fixed.tokens[1:]] == [
        ("ROOT", 1),
        ("cc", 1),
        ("conj", 1),
    ]
    assert VerbGroups(fixed)[3].subject == 0
