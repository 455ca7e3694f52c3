"""The small networks over the encoder's vectors, in NumPy so that refitting needs no torch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from eventwise.classifiers.protocol import Floats
from eventwise.syntax.sentence import VERB_TAGS

#: The event head's columns: no event, or an event with this tag.
EVENT_CLASSES = ("", *VERB_TAGS)


@dataclass(frozen=True)
class Head:
    """One hidden layer. The pair finder adds rows of `table`, one for each feature, to it."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    table: Floats | None = None

    def logits(self, inputs: Floats, extra: Floats | float = 0.0) -> Floats:
        activations = np.maximum(inputs @ self.hidden + self.hidden_bias + extra, 0)
        logits: Floats = activations @ self.output + self.output_bias
        return logits


def head_inputs(vectors: Floats, items: Sequence[tuple[int, ...]]) -> Floats:
    """A verb's vector; for a pair, both, their product and the mean from one to the other."""
    a = vectors[[item[0] for item in items]]
    if len(items[0]) == 1:
        return a
    b = vectors[[item[1] for item in items]]
    between = np.stack([vectors[first : second + 1].mean(axis=0) for first, second in items])
    return np.concatenate([a, b, a * b, between], axis=1)


def read_heads(path: Path) -> dict[str, Head]:
    parts: dict[str, dict[str, Floats]] = {}
    with np.load(path, allow_pickle=False) as arrays:
        for key in arrays.files:
            name, _, part = key.partition(".")
            parts.setdefault(name, {})[part] = arrays[key].astype(np.float32)
    return {name: Head(**weights) for name, weights in parts.items()}


def write_heads(heads: Mapping[str, Head], path: Path) -> None:
    arrays = {
        f"{name}.{part.name}": weights.astype(np.float16)
        for name, head in heads.items()
        for part in fields(head)
        if (weights := getattr(head, part.name)) is not None
    }
    np.savez(path, **arrays)
