"""Divides labelled text into what is learned from and what is held out, by document."""

import hashlib
from collections.abc import Collection, Sequence

from eventwise.corpus.example import Example
from eventwise.errors import DataError

_HELD_OUT = 0.2


def divide(
    examples: Sequence[Example], held_out: Collection[str]
) -> tuple[list[Example], list[Example]]:
    """What the data puts in the `held_out` splits or, failing that, a fifth of its documents.

    The same documents are drawn on every run. Nothing marked dev or test is ever learned from.
    """
    learn = [example for example in examples if example.split in ("train", None)]
    if not learn:
        raise DataError(
            "There is nothing to learn from: no label is in the train split or without a split."
        )
    if marked := [example for example in examples if example.split in held_out]:
        return learn, marked
    documents = sorted(
        {e.document for e in learn},
        key=lambda name: hashlib.sha256(name.encode("utf-8", "replace")).digest(),
    )
    apart = set(
        documents[: max(1, round(_HELD_OUT * len(documents)))] if len(documents) > 1 else ()
    )
    return [e for e in learn if e.document not in apart], [e for e in learn if e.document in apart]
