"""Work on the heads of a served neural model, over its frozen encoder. Needs no torch."""

from collections.abc import Mapping, Sequence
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
    #: The mean vector of each item's sentence.
    sentences: Floats


def head_rows(model: NeuralModel, examples: Sequence[Example]) -> dict[str, Rows]:
    """The rows of each task that the examples have labels for."""
    found: dict[str, list[tuple[Floats, Target, str, Floats]]] = {task: [] for task in LABELS}
    sentences = tqdm(parsed(examples), "reading", len(examples), mininterval=5, leave=False)
    for example, sentence in zip(examples, sentences, strict=True):
        vectors = model.read(sentence).vectors
        for task, items in targets(example, sentence).items():
            found[task] += [
                (head_inputs(vectors, [t.verbs])[0], t, example.document, vectors.mean(axis=0))
                for t in items
            ]
    return {
        task: Rows(
            np.stack([row[0] for row in rows]),
            np.array([row[1].label for row in rows]),
            np.array([row[1].soft for row in rows], np.float32),
            [row[2] for row in rows],
            np.stack([row[3] for row in rows]),
        )
        for task, rows in found.items()
        if rows
    }


def sentence_vectors(by_task: Mapping[str, Rows]) -> Floats:
    """Each labelled sentence's mean vector, once."""
    distinct: Floats = np.unique(
        np.concatenate([rows.sentences for rows in by_task.values()]), axis=0
    )
    return distinct


def scaled(head: Head, scaling: Scaling) -> Head:
    """The head with its calibration folded in."""
    bias = head.output_bias * scaling.scale + scaling.shift
    return replace(head, output=head.output * scaling.scale, output_bias=bias)
