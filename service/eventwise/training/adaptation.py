"""Adapts a neural model to a user's labels by refitting its heads over the frozen encoder."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from eventwise.classifiers.folder import read_manifest
from eventwise.classifiers.neural.heads import Head, write_heads
from eventwise.classifiers.neural.model import (
    ADAPTED,
    BACKGROUND,
    ENCODER,
    GATE,
    HEADS,
    TOKENIZER,
    NeuralModel,
)
from eventwise.classifiers.protocol import Floats, softmax
from eventwise.corpus.example import Example, label_counts
from eventwise.errors import DataError, OptionError
from eventwise.training.calibration import fit_scaling, fit_thresholds
from eventwise.training.folds import folds
from eventwise.training.frozen import Rows, head_rows, scaled, sentence_vectors

FEWEST_LABELS = 10
#: With fewer labels than this, thresholds chosen on them would be mostly noise.
_LABELS_FOR_THRESHOLDS = 500
#: How hard the correction is pulled toward none. Cross-validation chooses.
_PENALTIES = (1000.0, 300.0, 100.0, 30.0, 10.0)
_CAUTION = 20.0
_GATE_COST = 0.3


@dataclass(frozen=True)
class _Correction:
    """A linear function of a head's inputs, added to its logits."""

    weights: Floats

    def apply(self, head: Head) -> Head:
        """As further hidden units: a line is the difference of two rectified ones."""
        labels = self.weights.shape[1]
        return replace(
            head,
            hidden=np.hstack([head.hidden, self.weights, -self.weights]),
            hidden_bias=np.append(head.hidden_bias, np.zeros(2 * labels, np.float32)),
            output=np.vstack([head.output, np.eye(labels), -np.eye(labels)]).astype(np.float32),
        )


def adapt(base: Path, examples: Sequence[Example], out: Path) -> list[str]:
    """Write the adapted model. Return the tasks that had enough labels to be refitted."""
    manifest = read_manifest(base)
    if manifest.kind != "neural":
        raise OptionError(
            f"{base} is not a neural model. To train a classic one, use --kind classic."
        )
    model = NeuralModel(base, manifest)
    by_task = {
        task: rows
        for task, rows in head_rows(model, examples).items()
        if len(rows.classes) >= FEWEST_LABELS
    }
    if not by_task:
        raise DataError(
            f"Adapting needs at least {FEWEST_LABELS} labels of one "
            "task, besides the held-out ones."
        )
    if BACKGROUND not in manifest.files:
        raise OptionError(
            f"{base} cannot be adapted. Adapt the model that it came from, on all the labels."
        )
    gate = model.heads[GATE] = _gate(sentence_vectors(by_task), np.load(base / BACKGROUND))
    for task, rows in by_task.items():
        logits = model.heads[task].logits(rows.inputs)
        gated = replace(rows, inputs=rows.inputs * softmax(gate.logits(rows.sentences))[:, 1:])
        tried = {penalty: _cross_validated(gated, logits, penalty) for penalty in _PENALTIES}
        penalty = min(tried, key=lambda each: _loss(tried[each], rows.soft))
        # Labels that the correction has seen would make it look surer than it is.
        scaling = fit_scaling(tried[penalty], rows.classes, _CAUTION)
        corrected = _fit(gated.inputs, logits, rows.soft, penalty).apply(model.heads[task])
        model.heads[ADAPTED.format(task)] = scaled(corrected, scaling)
        if task in manifest.thresholds and len(rows.classes) >= _LABELS_FOR_THRESHOLDS:
            manifest.thresholds[task] = fit_thresholds(
                task, scaling.probabilities(tried[penalty]), rows.classes
            )

    out.mkdir(parents=True, exist_ok=True)
    for name in (ENCODER, TOKENIZER):  # copied, so that the folder outlives this release
        shutil.copyfile(base / name, out / name)
    write_heads(model.heads, out / HEADS)
    training = {
        "from": f"{base.name} {manifest.version}",
        "labels": label_counts(examples),
        "refitted": list(by_task),
    }
    adapted = replace(manifest, files={}, scores={}, training=training)
    adapted.write(out, ENCODER, TOKENIZER, HEADS)
    adapted.version = f"{manifest.version.partition('+')[0]}+{adapted.files[HEADS][:8]}"
    adapted.write(out)
    return list(by_task)


def _gate(own: Floats, background: Floats) -> Head:
    """Tells the user's sentences from ordinary ones, which keep the answers that they had."""
    is_own = np.arange(len(own) + len(background)) < len(own)
    fitted = LogisticRegression(C=_GATE_COST, class_weight="balanced", max_iter=500)
    fitted.fit(np.concatenate([own, background]), is_own)
    sides = np.array([-1, 1], np.float32)
    line = fitted.coef_.T.astype(np.float32), fitted.intercept_.astype(np.float32)
    return Head(line[0] * sides, line[1] * sides, np.eye(2, dtype=np.float32), 0 * sides)


def _cross_validated(rows: Rows, logits: Floats, penalty: float) -> Floats:
    held_out = logits.copy()
    for inside, outside in folds(rows.documents):
        correction = _fit(rows.inputs[inside], logits[inside], rows.soft[inside], penalty)
        held_out[outside] += rows.inputs[outside] @ correction.weights
    return held_out


def _fit(inputs: Floats, logits: Floats, soft: Floats, penalty: float) -> _Correction:
    shape = inputs.shape[1], logits.shape[1]

    def objective(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(shape).astype(np.float32)
        logs = log_softmax(logits + inputs @ weights, axis=1)
        gradient = inputs.T @ (np.exp(logs) - soft) + penalty * weights
        return float(penalty / 2 * flat @ flat - (soft * logs).sum()), gradient.ravel().astype(
            np.float64
        )

    fitted = minimize(
        objective,
        np.zeros(shape[0] * shape[1]),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": 100},
    )
    return _Correction(fitted.x.reshape(shape).astype(np.float32))


def _loss(logits: Floats, soft: Floats) -> float:
    return -float((soft * log_softmax(logits, axis=1)).sum())
