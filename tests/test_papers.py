import json

import numpy as np
import pytest

from eventwise import Analyzer
from eventwise.classifiers.classic.clause_features import ClauseFeatures, clause_features
from eventwise.corpus.treebank import read_links
from eventwise.errors import DataError
from eventwise.papers import association_rules as mining
from eventwise.papers.baselines import baselines
from eventwise.papers.habitual_methods import biased_verbs, published_tree, three_sigma
from eventwise.syntax.clauses import Clauses
from eventwise.training.classic_items import Item, Items
from eventwise.training.svm import best_f1, break_even
from support.parses import at, parse
from support.texts import labelled, write_lines

TREE = """( (S (NP-SBJ-1 (DT The) (NN {noun}))
  (VP (VP (VBD was) (VP (VBN {first}) (NP (-NONE- *-1))))
  (CC and) (VP (VBD {second}))) (. .)) )\n"""
LINK = """<link id="{id}"><label type="causal">{causal}</label>
<label type="temporal">{temporal}</label>
<annotation file="{file}" sentence="{sentence}" leaf="3"/>
<annotation file="{file}" sentence="{sentence}" leaf="6"/></link>"""
KINDS = [("dropped", "broke", "BEFORE", "CAUSAL"), ("admired", "shone", "OVERLAP", "UNRELATED")]


def clause(tense="past", *present):
    return ClauseFeatures(tense, *(name in present for name in ClauseFeatures._fields[1:]))


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        (
            "Cats/NNS/nsubj/2 usually/RB/advmod/2 X/VBP/ROOT/2 "
            "mice/NNS/dobj/2 at/IN/prep/2 home/NN/pobj/4",
            clause(
                "present",
                "quantificational_temporal",
                "bare_plural_subject",
                "bare_plural_object",
                "at_phrase",
            ),
        ),
        (
            "She/PRP/nsubj/1 X/VBD/ROOT/1 the/DT/det/3 van/NN/dobj/1 "
            "last/JJ/amod/5 week/NN/npadvmod/1",
            clause("past", "definite_subject", "definite_object", "specific_temporal"),
        ),
        (
            "had/VBD/aux/2 been/VBN/aux/2 X/VBG/ROOT/2 on/IN/prep/2 Sundays/NNPS/pobj/3",
            clause(
                "past",
                "perfect",
                "progressive",
                "absent_object",
                "on_phrase",
                "quantificational_temporal",
            ),
        ),
        (
            "used/VBD/ROOT/0 to/TO/aux/2 X/VB/xcomp/0",
            clause("infinitive", "absent_object", "quantificational_temporal"),
        ),
        (
            "If/IN/mark/1 asked/VBN/advcl/3 may/MD/aux/3 X/VB/ROOT/3 in/IN/prep/3 Rome/NNP/pobj/4",
            clause("infinitive", "absent_object", "conditional", "in_phrase"),
        ),
    ],
)
def test_the_fourteen_features(notation, expected):
    sentence = parse(notation)
    assert clause_features(Clauses(sentence), at(sentence, "X")) == expected


@pytest.mark.parametrize(
    ("features", "habitual"),
    [
        (["past", "quantificational_temporal"], True),
        (["past", "bare_plural_subject"], True),
        (["past", "bare_plural_subject", "definite_object"], False),
        (["past", "bare_plural_subject", "absent_object"], False),
        (["present"], True),
        (["present", "perfect", "definite_object"], False),
        (["present", "perfect", "absent_object", "definite_subject"], True),
        (["present", "perfect", "definite_subject"], False),
        (["present", "perfect"], True),
        (["infinitive", "in_phrase"], True),
        (["infinitive"], False),
    ],
)
def test_the_published_tree(features, habitual):
    assert published_tree(clause(*features)) == habitual


def test_the_papers_three_sigma_limits():
    assert three_sigma(284, 1052) == pytest.approx((0.229, 0.311), abs=0.0005)


def test_the_verb_bias_filter_drops_a_quarter_of_each_side():
    habits = {"a": 0, "b": 1, "c": 2, "d": 3, "e": 9, "f": 7}
    lemmas = [verb for verb in habits for _ in range(10)] + ["rare"]
    labels = [index < count for count in habits.values() for index in range(10)] + [False]
    assert biased_verbs(lemmas, labels) == ({"a", "e"}, 6)


def test_expected_accuracy_under_a_flat_prior_is_laplaces_rule():
    expected = mining.expected_accuracy(np.array([2, 20]), np.array([2, 18]), np.ones(1000))
    assert expected == pytest.approx([3 / 4, 19 / 22], abs=1e-4)


def test_mining_finds_the_rules_that_made_the_data():
    generator = np.random.default_rng(0)
    codes = np.column_stack([generator.integers(3, size=400), generator.random((400, 13)) < 0.25])
    habitual = (codes[:, 0] == 0) & (codes[:, 2] == 0)
    rules = mining.pruned(mining.best_rules(codes, habitual), codes, habitual)
    assert {(str(rule), rule.habitual) for rule in rules} == {
        ("present tense, not perfect", True),
        ("past tense", False),
        ("infinitive tense", False),
        ("perfect", False),
    }


def test_the_two_objectives():
    scores, right = np.array([4.0, 3, 2, 1, 0]), np.array([True, False, True, False, False])
    assert best_f1(scores, right, 2) == (0.8, 2)
    assert break_even(scores, right, 2) == (0.5, 3)


def test_baselines_look_up_and_fall_back_on_the_majority():
    def items(*rows):
        names = "first verb", "second verb", "first verb's tag", "second verb's tag"
        return Items(
            [
                Item(
                    None,
                    {n: [v] for n, v in zip(names, (a, b, "VB", "VB"), strict=True)},
                    label,
                    (),
                )
                for a, b, label in rows
            ]
        )

    answers = baselines(
        items(("a", "x", 0), ("b", "y", 1), ("c", "y", 1)), items(("a", "y", 0), ("d", "x", 0))
    )
    assert {name: each.tolist() for name, each in answers.items()} == {
        "one label for everything": [0, 0],
        "pair of words": [1, 1],
        "first word": [0, 1],
        "second word": [1, 0],
        "pair of tags": [1, 1],
    }


@pytest.fixture
def links(tmp_path):
    found = []
    for number in (*range(416, 421), 759, 760, 971):
        file, trees = f"wsj_{number:04}", ""
        for sentence, (first, second, temporal, causal) in enumerate(KINDS * 2):
            trees += TREE.format(noun=f"vase{number}{sentence}", first=first, second=second)
            found.append(
                LINK.format(
                    id=len(found), file=file, sentence=sentence, temporal=temporal, causal=causal
                )
            )
        (tmp_path / file[4:6]).mkdir(exist_ok=True)
        (tmp_path / file[4:6] / f"{file}.mrg").write_text(trees)
    (tmp_path / "links.xml").write_text(f"<links>{''.join(found)}</links>")
    return tmp_path / "links.xml"


def test_the_stand_off_xml_counts_traces_and_has_the_papers_split(links, tmp_path):
    examples = read_links(links, tmp_path)
    text, pair = examples[1].text, examples[1].pairs[0]
    assert text == "The vase4161 was admired and shone."
    assert [text[s.start : s.end] for s in (pair.first, pair.second)] == ["admired", "shone"]
    assert (pair.temporal, pair.causal) == ("NO-REL", "NO-REL")
    assert [example.split for example in examples] == ["train"] * 24 + ["test"] * 8
    links.write_text(links.read_text().replace('leaf="6"', 'leaf="4"', 1))
    with pytest.raises(DataError, match="link 0: leaves 3 and 4"):
        read_links(links, tmp_path)


def test_the_treebank_feeds_train_evaluate_and_reproduce(cli, links, tmp_path):
    data = "--data", links, "--treebank", tmp_path
    assert (
        "No labels for habituality"
        in cli("train", "--kind", "classic", *data, "--out", tmp_path / "m").stdout
    )
    scores = json.loads(
        cli("evaluate", "--model", tmp_path / "m", *data, "--format", "json").stdout
    )["scores"]["links"]
    assert (scores["causal"]["items"], scores["causal"]["f1"]["value"]) == (8, 100)
    cli("reproduce", *data, "--out", tmp_path / "report")
    report = " ".join((tmp_path / "report/README.md").read_text().split())
    assert "| one label for everything | 50.0 | 100.0 | 66.7 | 41.6 |" in report
    assert "| common ancestor | 100.0% |" in report


def test_both_papers_on_a_users_labels(cli, tmp_path):
    records = [
        record | {"split": "test" if "yard" in record["text"] else "train"} for record in labelled()
    ]
    # Verbs with ten clauses would all fall to the verb-bias filter.
    for number, record in enumerate(records):
        words = (
            ("opened", "locked", "roofed", "rented")
            if "opened" in record["text"]
            else ("sweeps", "cleans", "visits", "guards")
        )
        record["text"] = record["text"].replace(words[0], words[number // 6 % 4])
    data = write_lines(tmp_path / "mine.jsonl", records)
    cli("reproduce", "--data", data, "--out", tmp_path)
    assert "| decision tree | 100.0 | 100.0 |" in " ".join(
        (tmp_path / "README.md").read_text().split()
    )
    cli("train", "--kind", "classic", "--data", data, "--out", tmp_path / "m")
    habit = (
        Analyzer(tmp_path / "m").analyze("She sweeps the hall.", explain=True).events[0].habituality
    )
    assert habit.label == "HABITUAL"
    assert "tense" in habit.explanation[0].feature
    assert habit.explanation[0].weight > 0
