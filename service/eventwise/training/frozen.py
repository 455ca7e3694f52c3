"""Work on the heads of a served neural model, over its frozen encoder. Needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from tqdm import tqdm

from eventwise.analysis import LABELS
from eventwise.classifiers.neural.heads import Head, head_inputs
from eventwise.classifiers.neural.model import NeuralModel
from eventwise.classifiers.protocol import Floats
from eventwise.corpus.example import Example
from eventwise.training.calibration import Classes, Scaling
from eventwise.training.targets import Target, parsed, targets


@dataclass(frozen=True)
class Rows:
    """One task's labelled items, as its head sees them."""

    inputs: Floats
    classes: Classes
    soft: Floats
    documents: list[str]


def head_rows(model: NeuralModel, examples: Sequence[Example]) -> dict[str, Rows]:
    """The rows of each task that the examples have labels for."""
    found: dict[str, list[tuple[Floats, Target, str]]] = {task: [] for task in LABELS}
    sentences = tqdm(parsed(examples), "reading", len(examples), mininterval=5, leave=False)
    for example, sentence in zip(examples, sentences, strict=True):
        vectors = model.read(sentence).vectors
        for task, items in targets(example, sentence).items():
            found[task] += [
                (head_inputs(vectors, [t.verbs])[0], t, example.document) for t in items
            ]
    return {
        task: Rows(
            np.stack([row for row, _, _ in rows]),
            np.array([target.label for _, target, _ in rows]),
            np.array([target.soft for _, target, _ in rows], np.float32),
            [document for _, _, document in rows],
        )
        for task, rows in found.items()
        if rows
    }


def scaled(head: Head, scaling: Scaling) -> Head:
    """The head with its calibration folded in."""
    bias = head.output_bias * scaling.scale + scaling.shift
    return replace(head, output=head.output * scaling.scale, output_bias=bias)
