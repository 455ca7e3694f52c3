"""Trains the `classic` model, and writes its folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from eventwise.analysis import LABELS
from eventwise.classifiers.classic.model import FEATURES, WEIGHTS, Classifiers
from eventwise.classifiers.classic.parts import DecisionTree, Linear, Node
from eventwise.classifiers.folder import Manifest, locate
from eventwise.classifiers.protocol import softmax
from eventwise.corpus.example import Example, label_counts
from eventwise.errors import DataError
from eventwise.syntax.phrases import TreeSource
from eventwise.syntax.projection import project
from eventwise.training.calibration import fit_scaling, fit_thresholds
from eventwise.training.classic_items import Items, classic_items
from eventwise.training.svm import feature_rows, fit_svm, matrix

HABITUAL, STATIVE = LABELS["habituality"].index("HABITUAL"), LABELS["habituality"].index("STATIVE")


def decision_tree(clauses: int) -> DecisionTreeClassifier:
    """The nearest thing to J48: splits by entropy, two clauses a leaf, pruned by cost."""
    return DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, ccp_alpha=4 / max(clauses, 100), random_state=0
    )


def train_classic(
    train: Sequence[Example], dev: Sequence[Example], out: Path, trees: TreeSource = project
) -> list[str]:
    """Return the tasks without labels, for which the shipped classifiers are kept."""
    items, held_out = classic_items(train, trees), classic_items(dev, trees)
    missing = [task for task in LABELS if not items[task]]
    shipped = Classifiers.read(locate("classic")) if missing else None
    classifiers = (
        shipped
        if shipped and "habituality" in missing
        else _habituality(items["habituality"], held_out["habituality"])
    )
    manifest = Manifest("classic", "1", training={"labels": label_counts(train), "kept": missing})
    for task in ("temporal", "causal"):
        if shipped and task in missing:
            classifiers.linear[task] = shipped.linear[task]
        else:
            classifiers.linear[task], manifest.thresholds[task] = _pairs(
                task, items[task], held_out[task]
            )
    out.mkdir(parents=True, exist_ok=True)
    classifiers.write(out)
    manifest.write(out, FEATURES, WEIGHTS)
    return missing


def _pairs(task: str, items: Items, dev: Items) -> tuple[Linear, dict[str, float]]:
    """The SVMs with Platt's scaling folded into their weights, and the default thresholds."""
    svm = fit_svm(task, items.features, items.classes, items.documents)
    labels, related = len(LABELS[task]), svm.held_out.shape[1]
    # One made-up item of each label keeps a label that the data lacks possible, though unlikely.
    scores = np.concatenate([svm.held_out, 2 * np.eye(labels, related) - 1])
    platt = LogisticRegression(C=10, max_iter=1000).fit(
        scores, np.append(items.classes, range(labels))
    )
    slopes, shifts = platt.coef_.T, platt.intercept_
    if labels == 2:
        slopes, shifts = np.hstack([-slopes, slopes]) / 2, np.append(-shifts, shifts) / 2
    weights = svm.weights @ slopes
    weights[-1] += shifts
    linear = Linear(svm.rows, weights.astype(np.float32))
    logits, classes = (svm.held_out @ slopes + shifts).astype(np.float32), items.classes
    if dev:
        logits, classes = (
            np.stack([linear.logits(features) for features in dev.features]),
            dev.classes,
        )
        scaling = fit_scaling(logits, classes)
        linear.weights[:] *= scaling.scale
        linear.weights[-1] += scaling.shift
        logits = logits * scaling.scale + scaling.shift
    return linear, fit_thresholds(task, softmax(logits), classes)


def _habituality(items: Items, dev: Items) -> Classifiers:
    if len(set(items.classes)) < len(LABELS["habituality"]):
        raise DataError(
            f"The clause labels must include each of {', '.join(LABELS['habituality'])}."
        )
    rows, stative = feature_rows(items.features), items.classes == STATIVE
    step = LogisticRegression(solver="liblinear", random_state=0).fit(
        matrix(items.features, rows), stative
    )
    weights = np.append(step.coef_[0], step.intercept_)[:, None] * [-0.5, 0.5]
    answers = np.array([clause.row() for clause in items.clauses])[~stative]
    fitted = decision_tree(len(answers)).fit(answers, items.classes[~stative] == HABITUAL).tree_
    nodes = []
    for node, count in enumerate(fitted.n_node_samples):
        share = round(float(fitted.value[node, 0, 1] * count + 1) / float(count + 2), 5)  # Laplace
        below = int(fitted.children_left[node]), int(fitted.children_right[node])
        nodes.append(Node(share) if below[0] < 0 else Node(share, int(fitted.feature[node]), below))
    model = Classifiers({"stative": Linear(rows, weights.astype(np.float32))}, DecisionTree(nodes))
    if not dev:
        return model
    pairs = zip(dev.features, dev.clauses, strict=True)
    logits = np.stack(
        [model.habituality_logits(f, model.tree.habitual(clause)) for f, clause in pairs]
    )
    scaling = fit_scaling(logits, dev.classes)
    return replace(model, scaling=[scaling.scale, *scaling.shift.tolist()])
