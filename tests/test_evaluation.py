import json
import shutil

import pytest

from eventwise.analysis import Prediction
from eventwise.classifiers.folder import locate, read_manifest
from eventwise.corpus.example import Example
from eventwise.evaluation import statistics
from eventwise.evaluation.outcomes import Outcome, Outcomes
from eventwise.evaluation.scores import summarise
from support.texts import labelled, write_lines


def test_scores_against_values_worked_out_by_hand():
    cases = [  # right label, answer for given spans, answer end to end
        ("BEFORE", "BEFORE", "BEFORE"),
        ("BEFORE", "BEFORE", "NO-REL"),
        ("BEFORE", "NO-REL", "NO-REL"),
        ("AFTER", "BEFORE", "BEFORE"),
        ("NO-REL", "NO-REL", "NO-REL"),
        (None, None, "BEFORE"),
    ]
    outcomes = [
        Outcome(
            Example("", "mine", "s", str(n), None),
            "temporal",
            gold,
            given and Prediction(given, 0.8, {}),
            found,
            True,
        )
        for n, (gold, given, found) in enumerate(cases)
    ]
    scores = summarise(Outcomes(True, outcomes))["mine"]["temporal"]
    assert (scores["precision"], scores["recall"], scores["f1"]["value"]) == (66.7, 50.0, 57.1)
    assert scores["end_to_end"] == {"items": 6, "precision": 33.3, "recall": 25.0, "f1": 28.6}
    assert scores["confusion"]["AFTER"] == {"BEFORE": 1, "AFTER": 0, "NO-REL": 0}
    assert scores["calibration_error"]["value"] == pytest.approx(0.2)


def test_the_bootstrap_resamples_documents_not_items():
    rows = [(1, 1)] * 50 + [(0, 1)] * 50
    by_item = statistics.estimate(rows, list(map(str, range(100))), statistics.accuracy)
    by_document = statistics.estimate(rows, ["a"] * 50 + ["b"] * 50, statistics.accuracy)
    assert by_item["interval"] == pytest.approx([40, 60], abs=2)
    assert by_document == {"value": 50, "interval": [0, 100]}


def test_evaluate_writes_json_plots_and_the_card(cli, tmp_path):
    data, model = (
        write_lines(tmp_path / "mine.jsonl", labelled()[:36]),
        shutil.copytree(locate("classic"), tmp_path / "m"),
    )
    (model / "CARD.md").write_text("# Mine\n\nWritten by its owner.\n\n")
    for _ in range(2):
        result = cli(
            "evaluate",
            "--model",
            model,
            "--data",
            data,
            "--format",
            "json",
            "--robustness",
            "--plots",
            tmp_path,
            "--card",
        )
    report, card = json.loads(result.stdout), (model / "CARD.md").read_text()
    assert report["scores"]["mine"]["temporal"]["items"] == 18
    assert report["robustness"].keys() == {"ALL CAPS", "transcript"}
    assert (
        read_manifest(model).scores["mine: causal"]
        == report["scores"]["mine"]["causal"]["f1"]["value"]
    )
    assert (card.count("Written by its owner."), card.count("### By label")) == (1, 1)
    assert all(
        (tmp_path / name).read_bytes()[1:4] == b"PNG"
        for name in ("reliability.png", "precision-recall.png")
    )


def test_an_empty_split_is_refused(cli, tmp_path):
    assert (
        "no labels in the test split"
        in cli(
            "evaluate",
            "--data",
            write_lines(tmp_path / "a.jsonl", labelled()),
            "--split",
            "test",
            status=2,
        ).stderr
    )
