"""Floors for the shipped models, a little under what their cards report on the committed data."""

import pytest

from eventwise.corpus.labels import read_labels
from eventwise.evaluation.behaviour import behaviour
from eventwise.evaluation.outcomes import run_model
from eventwise.evaluation.scores import summarise
from support.processes import ROOT

FLOORS = {
    "neural": {"temporal": 87, "causal": 80, "AFTER": 86, "end to end": 86, "behaviour": 90},
    "classic": {"temporal": 81, "causal": 62, "AFTER": 80, "end to end": 80, "behaviour": 77},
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
