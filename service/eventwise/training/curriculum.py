"""Which lessons each epoch holds, in which spelling, and in which batches."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from eventwise.classifiers.neural.inputs import Vocabulary
from eventwise.corpus.example import Example
from eventwise.corpus.rewriting import as_transcript, in_capitals
from eventwise.training.lessons import Lesson, lessons, merged
from eventwise.training.teacher import Teaching

#: Each sentence is seen once in so many epochs as a transcript or in capitals, or never.
_VARIANT_EVERY = 4
_TRANSCRIPTS, _CAPITALS = 0.55, 0.15
_SUBWORDS_A_BATCH = 900


@dataclass(frozen=True)
class _Entry:
    lesson: Lesson
    variant: Lesson | None
    #: The sentence is used once in this many epochs.
    period: int


class Curriculum:
    def __init__(
        self,
        examples: Sequence[Example],
        teaching: Teaching,
        vocabulary: Vocabulary,
        seed: int,
    ) -> None:
        self._seed = seed
        plain = merged(examples)
        random.Random(seed).shuffle(plain)
        from_tree = [example.structure is not None for example in plain]
        plain = [replace(e, structure=e.structure or teaching.found.get(e.text)) for e in plain]
        transcripts, varied = (
            int(_TRANSCRIPTS * len(plain)),
            int((_TRANSCRIPTS + _CAPITALS) * len(plain)),
        )
        variants = [
            *map(as_transcript, plain[:transcripts]),
            *map(in_capitals, plain[transcripts:varied]),
        ]
        from_tree += from_tree[:varied]
        made = list(lessons(plain + variants, from_tree, teaching.parses, vocabulary))
        self._entries = [
            _Entry(lesson, made[len(plain) + index] if index < varied else None, _period(lesson))
            for index, lesson in enumerate(made[: len(plain)])
            if lesson
        ]
        #: Sentences that do not fit the encoder's window.
        self.left_out = len(plain) - len(self._entries)

    def batches(self, epoch: int) -> list[list[Lesson]]:
        """Sentences of like length together, in an order that only the seed and epoch decide."""
        chooser = random.Random(f"{self._seed}/{epoch}")
        chosen = [
            entry.variant
            if entry.variant and (index // 4 + epoch) % _VARIANT_EVERY == 0
            else entry.lesson
            for index, entry in enumerate(self._entries)
            if (index + epoch) % entry.period == 0
        ]
        chooser.shuffle(chosen)
        batches: list[list[Lesson]] = [[]]
        for lesson in sorted(chosen, key=lambda lesson: len(lesson.encoded.subwords)):
            if len(batches[-1]) * (len(lesson.encoded.subwords) + 2) >= _SUBWORDS_A_BATCH:
                batches.append([])
            batches[-1].append(lesson)
        chooser.shuffle(batches)
        return batches


def _period(lesson: Lesson) -> int:
    """Time goes where the labels are hardest: pairs first, plain trees last."""
    if lesson.targets["temporal"] or lesson.targets["causal"]:
        return 1
    if labels := lesson.targets["habituality"]:
        only_states = all(target.label == 2 for target in labels)
        return 2 if only_states else 1
    if lesson.candidates is None:
        return 4
    return 1 if lesson.from_tree else 2
