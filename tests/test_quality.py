"""Floors for the shipped models, a little under what their cards report on the committed data."""

import pytest

from eventwise.corpus.labels import read_labels
from eventwise.evaluation.behaviour import behaviour
from eventwise.evaluation.outcomes import run_model
from eventwise.evaluation.scores import summarise
from support.processes import ROOT

FLOORS = {
    "neural": {"temporal": 85, "causal": 76, "AFTER": 84, "end to end": 84, "behaviour": 86},
    "classic": {"temporal": 77, "causal": 60, "AFTER": 80, "end to end": 76, "behaviour": 77},
}


@pytest.fixture(scope="module")
def written():
    return [e for e in read_labels(ROOT / "data/written-pairs.jsonl") if e.split == "dev"]


def test_quality_has_not_dropped(analyzer, written):
    scores = summarise(run_model(analyzer, written))["written-pairs"]
    kinds = behaviour(analyzer).values()
    measured = {
        "temporal": scores["temporal"]["f1"]["value"],
        "causal": scores["causal"]["f1"]["value"],
        "AFTER": scores["temporal"]["by_label"]["AFTER"]["f1"],
        "end to end": scores["temporal"]["end_to_end"]["f1"],
        "behaviour": sum(k["passed"] * k["items"] for k in kinds) / sum(k["items"] for k in kinds),
    }
    floors = FLOORS[analyzer.name.name]
    assert {name: score for name, score in measured.items() if score < floors[name]} == {}
