"""The choices in training a neural model anew. The shipped one adds a teacher."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    #: A pretrained encoder, or a neural model whose training is to go on.
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    #: A spaCy pipeline whose parses teach the model to find events and pairs.
    teacher: str | None = None
    epochs: int = 4
    seed: int = 0
