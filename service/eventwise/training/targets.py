"""An example's labels, as probabilities over a task's labels for tokens of its parse."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eventwise.analysis import LABELS
from eventwise.corpus.example import Example
from eventwise.syntax.alignment import head_word
from eventwise.syntax.parser import default_parser
from eventwise.syntax.sentence import Sentence

_BATCH = 100
#: The share of a close call that goes to the labels it might have had.
_DOUBT = 0.25
_RIVALS: dict[str, dict[str, tuple[float, ...]]] = {
    "habituality": {"HABITUAL": (0, 0.7, 0.3), "EPISODIC": (0.7, 0, 0.3), "STATIVE": (0.5, 0.5, 0)},
    "temporal": {"BEFORE": (0, 0, 1), "AFTER": (0, 0, 1), "NO-REL": (0.95, 0.05, 0)},
    "causal": {"CAUSAL": (0, 1), "NO-REL": (1, 0)},
}


class Target(NamedTuple):
    verbs: tuple[int, ...]
    label: int
    soft: list[float]


def parsed(examples: Sequence[Example]) -> Iterator[Sentence]:
    """Each example's text, parsed as one sentence."""
    for at in range(0, len(examples), _BATCH):
        yield from default_parser().parse_sentences([e.text for e in examples[at : at + _BATCH]])


def targets(example: Example, sentence: Sentence) -> dict[str, list[Target]]:
    found: dict[str, list[Target]] = {task: [] for task in LABELS}
    for task, spans, label, close in example.judgements():
        heads = (head_word(sentence, span.start, span.end) for span in spans)
        verbs = tuple(head for head in heads if head is not None)
        if len(verbs) == len(spans):
            # A pair has one mark for its two labels, and usually only one of them is close.
            doubt = close * (_DOUBT if len(spans) == 1 else 0.7 * _DOUBT)
            soft = [
                (1 - doubt) * (other == label) + doubt * rival
                for other, rival in zip(LABELS[task], _RIVALS[task][label], strict=True)
            ]
            found[task].append(Target(verbs, LABELS[task].index(label), soft))
    return found
