"""Reliability and precision-recall plots. Needs the `plots` extra."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve

from eventwise.analysis import LABELS, NO_REL
from eventwise.evaluation.outcomes import Outcomes
from eventwise.evaluation.scores import answered, grouped
from eventwise.evaluation.statistics import BINS, calibration_rows

_FEWEST = 5  # answers in a bin, or items of a label, that are worth a mark


def write_plots(outcomes: Outcomes, folder: Path) -> None:
    reliability, curves = (Figure(figsize=(12, 4), layout="constrained") for _ in range(2))
    for task, honest, trade in zip(
        LABELS, reliability.subplots(1, 3), curves.subplots(1, 3), strict=True
    ):
        honest.plot([0, 1], [0, 1], ":", color="grey")
        honest.set(
            title=task, xlabel="confidence", ylabel="share right", xlim=(0.3, 1), ylim=(0, 1.02)
        )
        trade.set(title=task, xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02))
        own = answered(outcome for outcome in outcomes.labels if outcome.task == task)
        for collection, given in grouped(own, lambda each: each[0].example.collection).items():
            rows = calibration_rows(
                [p.confidence for _, p in given], [o.gold == p.label for o, p in given]
            )
            count, confidence, right = rows.sum(axis=0).reshape(3, BINS)
            full = count >= _FEWEST
            honest.plot(
                confidence[full] / count[full], right[full] / count[full], "o-", label=collection
            )
            for label in LABELS[task]:
                gold = np.array([outcome.gold == label for outcome, _ in given])
                if label != NO_REL and gold.sum() >= _FEWEST:
                    precision, recall, _ = precision_recall_curve(
                        gold, [p.probabilities[label] for _, p in given]
                    )
                    trade.plot(recall, precision, label=f"{collection}: {label}")
        for axes in (honest, trade):
            if axes.get_legend_handles_labels()[0]:
                axes.legend(fontsize="small", loc="lower right" if axes is honest else "lower left")
    folder.mkdir(parents=True, exist_ok=True)
    reliability.savefig(folder / "reliability.png", dpi=80)
    curves.savefig(folder / "precision-recall.png", dpi=80)
