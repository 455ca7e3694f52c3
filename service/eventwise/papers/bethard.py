"""The tables and the plot of Bethard, Corvey, Klingenstein and Martin (2008)."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from eventwise.analysis import LABELS
from eventwise.evaluation.scores import Scores
from eventwise.evaluation.statistics import match_counts, percent, precision_recall_f1
from eventwise.evaluation.tables import markdown
from eventwise.papers.baselines import baselines, key
from eventwise.training.calibration import Classes
from eventwise.training.classic_items import Item, Items
from eventwise.training.svm import Svm

TASKS = ("temporal", "causal")
_PUBLISHED = {
    "temporal": [41.6, 0.0, 28.8, 32.9, 13.9, "43.4 (P 36.5, R 53.5)"],
    "causal": [34.8, 0.0, 24.5, 19.5, 8.1, "37.4 (P 24.4, R 79.7)"],
}
_HUMANS = {
    "temporal": "71.9 (81.2% agree, kappa 0.715)",
    "causal": "66.5 (77.8% agree, kappa 0.556)",
}
_UNITS = {"first word": 708, "second word": 665, "pair of words": 975}


def score(task: str, items: Items, answers: Classes) -> dict[str, float]:
    labels = LABELS[task]
    return precision_recall_f1(
        [
            match_counts(labels[item.label], labels[answer], labels[:-1])
            for item, answer in zip(items.all, answers, strict=True)
        ]
    )


def classifier_tables(
    train: Mapping[str, Items], test: Mapping[str, Items], svms: Mapping[str, Svm], neural: Scores
) -> Iterator[str]:
    for task in TASKS:
        svm, scored = svms[task], test[task]
        systems = baselines(train[task], scored) | {"SVM": svm.predict(scored.features)}
        rows: list[list[object]] = [
            [name, *score(task, scored, answers).values(), published]
            for (name, answers), published in zip(systems.items(), _PUBLISHED[task], strict=True)
        ]
        rows.append(
            [
                "`neural`",
                neural[task]["precision"],
                neural[task]["recall"],
                neural[task]["f1"]["value"],
                "",
            ]
        )
        rows.append(["two people", "", "", "", _HUMANS[task]])
        objective = "F1" if task == "temporal" else "the break-even point"
        tried = ", ".join(f"{cost}: {100 * value:.1f}" for cost, value in svm.objectives.items())
        yield f"### {task.title()} labels"
        yield (
            f"{len(train[task]):,} training and {len(scored):,} test "
            "pairs. Five-fold cross-validation of "
            f"{objective} chose C = {svm.cost} (by C, {tried}); the paper's was 0.1."
        )
        yield markdown(["System", "Precision", "Recall", "F1", "Published F1"], rows)


def corpus_tables(temporal: Sequence[Item], causal: Sequence[Item]) -> Iterator[str]:
    causes = {(id(item.example), item.verbs): LABELS["causal"][item.label] for item in causal}
    labels = [
        (LABELS["temporal"][item.label], causes.get((id(item.example), item.verbs)))
        for item in temporal
    ]
    differing = [
        both
        for both, item in zip(labels, temporal, strict=True)
        if len(set(key(item.features, "pair of tags"))) > 1
    ]
    caused = [order for order, cause in labels if cause == "CAUSAL"]
    yield "### The corpus"
    yield markdown(
        ["Measure", "Here", "Published"],
        [
            ["pairs", f"{len(labels):,}", "1,000"],
            [
                "CAUSAL pairs that are not BEFORE",
                f"{percent(len(caused) - caused.count('BEFORE'), len(caused)):.0f}%",
                "32%",
            ],
            [
                "pairs whose verbs have the same tag",
                f"{100 - percent(len(differing), len(labels)):.0f}%",
                "over 75%",
            ],
            *(
                [f"distinct, {unit}", f"{len({key(i.features, unit) for i in temporal}):,}", n]
                for unit, n in _UNITS.items()
            ),
        ],
    )
    counts = [
        (Counter(label for both in some for label in both), len(some))
        for some in (labels, differing)
    ]
    yield markdown(
        ["Label", "All pairs", "Pairs with different tags", "Published, all pairs"],
        [
            [label, *(f"{percent(count[label], total):.1f}%" for count, total in counts), published]
            for label, published in (("BEFORE", "31.3%"), ("AFTER", "1.6%"), ("CAUSAL", "27.1%"))
        ],
    )


def learning_curve(train: Items, test: Items, folder: Path) -> Iterator[str]:
    """The share of test events that training has seen as it grows, with a logarithmic trend."""
    order = random.Random(0).sample(train.all, len(train))
    sizes = np.unique(np.geomspace(max(1, len(order) // 100), len(order), 15).round().astype(int))
    figure, rows = Figure(figsize=(7, 4), layout="constrained"), []
    axes = figure.subplots()
    for unit in _UNITS:
        shares = []
        for size in sizes:
            seen = {key(item.features, unit) for item in order[:size]}
            shares.append(
                percent(sum(key(item.features, unit) in seen for item in test.all), len(test))
            )
        slope, intercept = np.polyfit(np.log(sizes), shares, 1)
        (points,) = axes.plot(sizes, shares, "o", label=unit)
        axes.plot(sizes, intercept + slope * np.log(sizes), "--", color=points.get_color())
        rows.append([unit, f"{shares[-1]:.1f}%", f"{slope:.1f} ln n {intercept:+.1f}"])
    axes.set(
        xscale="log",
        xlabel="training pairs",
        ylabel="test events seen in training (%)",
        ylim=(0, 100),
    )
    axes.legend()
    figure.savefig(folder / "learning-curve.png", dpi=80)
    yield "### Events seen in training"
    yield markdown(["Unit", "Seen with all training pairs", "Trend over n pairs"], rows)
    yield (
        "![Test events seen in training, against the number of training pairs](learning-curve.png)"
    )
