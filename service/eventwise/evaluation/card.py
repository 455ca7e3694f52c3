"""Writes an evaluation's figures into a model's card and manifest."""

from pathlib import Path

from eventwise.classifiers.folder import read_manifest
from eventwise.evaluation.report import headlines, tables
from eventwise.evaluation.scores import Scores
from eventwise.evaluation.tables import markdown

CARD = "CARD.md"
_MARK = "<!-- Everything below is written by `eventwise evaluate --card`. -->"


def write_card(folder: Path, report: Scores) -> None:
    """What people wrote above the mark stays."""
    manifest = read_manifest(folder)
    manifest.scores = headlines(report["scores"])
    manifest.write(folder)
    path = folder / CARD
    prose = path.read_text("utf-8").partition(_MARK)[0] if path.exists() else f"# {folder.name}\n\n"
    trained = markdown(["Collection", "Items"], manifest.training.get("labels", {}).items())
    thresholds = [
        [task, *rule] for task, rules in manifest.thresholds.items() for rule in rules.items()
    ]
    path.write_text(
        f"{prose}{_MARK}\n\n## Figures\n\n### Trained on\n\n{trained}\n\n### Default thresholds\n\n"
        f"{markdown(['Task', 'Label', 'Threshold'], thresholds)}\n\n{tables(report)}",
        "utf-8",
    )
