import json

import numpy as np
import pytest

from eventwise import Analyzer
from eventwise.classifiers.protocol import softmax
from eventwise.corpus.labels import read_labels
from eventwise.training.calibration import fit_scaling, fit_thresholds
from eventwise.training.splitting import divide
from support.texts import EXAMPLE, labelled, write_lines


def test_scaling_recovers_a_known_temperature():
    generator = np.random.default_rng(0)
    logits = generator.normal(size=(4000, 3)).astype(np.float32)
    classes = (generator.random((4000, 1)) > softmax(logits).cumsum(axis=1)).sum(axis=1)
    assert fit_scaling(logits * 3, classes).scale == pytest.approx(1 / 3, abs=0.03)


def test_the_threshold_lands_between_the_classes():
    chances = np.array([0.2] * 50 + [0.35] * 50)
    thresholds = fit_thresholds(
        "causal", np.column_stack([chances, 1 - chances]), np.array([1] * 50 + [0] * 50)
    )
    assert 0.2 < thresholds["CAUSAL"] <= 0.35


def test_whole_documents_are_held_out(tmp_path):
    learn, held = divide(read_labels(write_lines(tmp_path / "a.jsonl", labelled())), ("test",))
    assert (len(learn), len(held)) == (72, 18)
    assert {e.document for e in learn}.isdisjoint(e.document for e in held)


def test_test_labels_are_never_learned_from(tmp_path):
    records = [
        record | {"split": "test" if "yard" in record["text"] else "train"} for record in labelled()
    ]
    parts = divide(read_labels(write_lines(tmp_path / "a.jsonl", records)), ("dev",))
    assert {example.split for part in parts for example in part} == {"train"}


def test_adapting_learns_a_users_convention_and_leaves_other_tasks(cli, neural, tmp_path):
    records = [record for record in labelled(HABITUAL="EPISODIC") if "verb" in record]
    data, out = write_lines(tmp_path / "mine.jsonl", records), tmp_path / "mine"
    assert "Before" in cli("train", "--from", "neural", "--data", data, "--out", out).stdout
    adapted, text = Analyzer(out), "The janitor cleans the offices and waters the plants."
    assert [model.analyze(text).events[0].habituality.label for model in (neural, adapted)] == [
        "HABITUAL",
        "EPISODIC",
    ]
    elsewhere = (
        "Most European governments tax fuel, although economists often criticise the policy."
    )
    assert adapted.analyze(elsewhere).events[0].habituality.label == "HABITUAL"
    assert adapted.analyze(EXAMPLE).pairs == neural.analyze(EXAMPLE).pairs
    assert (adapted.name.name, adapted.name.version[:2]) == ("mine", "1+")
    assert json.loads((out / "manifest.json").read_text())["scores"]["mine: habituality"] == 100


def test_what_cannot_be_adapted_is_refused(cli, tmp_path):
    data = write_lines(tmp_path / "few.jsonl", labelled()[:6])
    assert (
        "at least 10 labels"
        in cli("train", "--data", data, "--out", tmp_path / "m", status=1).stderr
    )
    assert "other files" in cli("train", "--data", data, "--out", tmp_path, status=2).stderr
    assert (
        "not a neural model"
        in cli(
            "train", "--data", data, "--from", "classic", "--out", tmp_path / "m", status=1
        ).stderr
    )
