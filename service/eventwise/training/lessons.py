"""Labelled examples, turned into the encoder's inputs and the heads' targets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from eventwise.analysis import Span
from eventwise.classifiers.neural.candidates import Candidates, candidates
from eventwise.classifiers.neural.heads import EVENT_CLASSES
from eventwise.classifiers.neural.inputs import DEPS, WINDOW, Encoded, Vocabulary
from eventwise.corpus.example import Example
from eventwise.syntax.alignment import head_word
from eventwise.syntax.coordination import find_events
from eventwise.syntax.sentence import Sentence
from eventwise.training.targets import Target, parsed, targets

IGNORED = -100


@dataclass
class Lesson:
    """One sentence, with whatever is known about it."""

    encoded: Encoded
    targets: dict[str, list[Target]]
    #: Each token's event class.
    events: list[int] | None = None
    candidates: Candidates | None = None
    #: Which candidates may be right, and which second verbs may have no left conjunct.
    allowed: NDArray[np.bool_] | None = None
    unpaired: dict[int, bool] = field(default_factory=dict)
    #: The teacher's head and arc label of each token.
    arcs: list[tuple[int, int]] | None = None
    from_tree: bool = False


def merged(examples: Iterable[Example]) -> list[Example]:
    """One example for each text, with the labels of all."""
    by_text: dict[str, Example] = {}
    for example in examples:
        known = by_text.setdefault(example.text, replace(example, clauses=[], pairs=[]))
        known.clauses += example.clauses
        known.pairs += example.pairs
        known.structure = known.structure or example.structure
    return list(by_text.values())


def lessons(
    examples: Sequence[Example],
    from_tree: Sequence[bool],
    teacher: Mapping[str, Sentence],
    vocabulary: Vocabulary,
) -> Iterator[Lesson | None]:
    """A lesson for each example, or None where it does not fit the encoder's window."""
    sentences = tqdm(parsed(examples), "parsing", len(examples), mininterval=5)
    for example, gold, sentence in zip(examples, from_tree, sentences, strict=True):
        encoded = vocabulary.encode(sentence)
        if len(encoded.subwords) > WINDOW:
            yield None
            continue
        encoded = replace(encoded, vectors=encoded.vectors.astype(np.float16))
        lesson = Lesson(encoded, targets(example, sentence), from_tree=gold)
        _add_finding(lesson, example, sentence)
        taught = teacher.get(example.text)
        if taught and len(taught.tokens) == len(sentence.tokens):
            lesson.arcs = [
                (t.head, DEPS.index(t.dep) if t.dep in DEPS else IGNORED) for t in taught.tokens
            ]
        yield lesson


def _add_finding(lesson: Lesson, example: Example, sentence: Sentence) -> None:
    def token(span: Span) -> int:
        found = head_word(sentence, span.start, span.end)
        return -1 if found is None else found

    events, left, refused = dict[int, str](), dict[int, int](), set[tuple[int, int]]()
    if example.structure:
        events = {token(span): tag for span, tag in example.structure.events.items()}
        left = {token(second): token(first) for first, second in example.structure.pairs}
    # A tree that people drew outranks a labeller's verdict, which outranks the teacher's parse.
    for pair in () if lesson.from_tree else example.pairs:
        first, second = token(pair.first), token(pair.second)
        if pair.is_pair:
            left[second] = first
            events = {verb: sentence.tokens[verb].tag for verb in (first, second)} | events
        else:
            refused.add((first, second))
    if example.structure:
        tags = (events.get(index, "") for index in range(len(sentence.tokens)))
        lesson.events = [EVENT_CLASSES.index(t) if t in EVENT_CLASSES else IGNORED for t in tags]
    elif not example.pairs:
        return

    verbs = {*find_events(sentence), *events, *left, *left.values()} - {-1}
    lesson.candidates = candidates(sentence, verbs)
    if lesson.candidates is None:
        return
    rows = [(first, second) for first, second in lesson.candidates.verbs.tolist()]
    allowed = []
    for first, second in rows:
        answer = left.get(second), second
        if (
            answer in refused
            or (answer[0] is None and not example.structure)
            or (answer[0] is not None and answer not in rows)
        ):
            allowed.append((first, second) not in refused)  # only the wrong answers are known
            lesson.unpaired[second] = True
        else:
            allowed.append(first == answer[0])
            lesson.unpaired[second] = answer[0] is None
    lesson.allowed = np.array(allowed)
