"""Runs a model over examples, and keeps each answer beside the right one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tqdm import tqdm

from eventwise.analysis import NO_REL, Analysis, GivenPair, Prediction, Span
from eventwise.analyzer import Analyzer
from eventwise.corpus.example import Example
from eventwise.errors import DataError, SpanError


@dataclass(frozen=True)
class Outcome:
    example: Example
    task: str
    #: None where the words are no pair, which counts only end to end.
    gold: str | None
    #: The answer for the given spans.
    given: Prediction | None
    #: The label when the model must find the spans itself. None if it did not, or was not asked.
    found: str | None
    finite: bool


@dataclass(frozen=True)
class Finding:
    """How many events or pairs of one sentence were found, are in its tree, and both."""

    example: Example
    kind: str
    found: int
    gold: int
    both: int


@dataclass
class Outcomes:
    end_to_end: bool
    labels: list[Outcome] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def run_model(
    analyzer: Analyzer, examples: Sequence[Example], *, end_to_end: bool = True
) -> Outcomes:
    outcomes = Outcomes(end_to_end)
    for example in tqdm(examples, "scoring", mininterval=5, leave=False):
        free = analyzer.analyze(example.text) if end_to_end else None
        if free and example.structure:
            outcomes.findings += _findings(example, free)
        if example.clauses or example.pairs:
            try:
                outcomes.labels += _labels(analyzer, example, free)
            except SpanError as error:
                raise DataError(f"{example.collection}, {example.text[:60]!r}: {error}") from error
    return outcomes


def _labels(analyzer: Analyzer, example: Example, free: Analysis | None) -> list[Outcome]:
    clauses = [clause for clause in example.clauses if clause.habituality]
    pairs = [pair for pair in example.pairs if pair.is_pair]
    given = analyzer.analyze(
        example.text,
        events=[clause.verb for clause in clauses],
        pairs=[GivenPair(pair.first, pair.second) for pair in pairs],
    )
    events = {event.id: event for event in given.events}

    def found_at(span: Span) -> object:
        """The id of a found event within the span, which may be a phrase."""
        inside = (
            e.id for e in (free.events if free else ()) if e.start < span.end and span.start < e.end
        )
        return next(inside, None)

    habits: dict[object, str] = {e.id: e.habituality.label for e in free.events} if free else {}
    outcomes = [
        Outcome(
            example,
            "habituality",
            clause.habituality,
            event.habituality,
            habits.get(found_at(clause.verb)),
            event.finite,
        )
        for clause, event in zip(clauses, given.events[: len(clauses)], strict=True)
    ]
    answers = dict(zip(pairs, given.pairs, strict=True))
    for pair in example.pairs:
        ends = found_at(pair.first), found_at(pair.second)
        found = next((p for p in (free.pairs if free else ()) if (p.first, p.second) == ends), None)
        answer = answers.get(pair)
        finite = bool(answer and events[answer.first].finite and events[answer.second].finite)
        for task, gold in (("temporal", pair.temporal), ("causal", pair.causal)):
            if gold or not pair.is_pair:
                label = getattr(found, task).label if found else NO_REL
                outcomes.append(
                    Outcome(example, task, gold, getattr(answer, task, None), label, finite)
                )
    return outcomes


def _findings(example: Example, free: Analysis) -> list[Finding]:
    if example.structure is None:
        return []
    spans = {event.id: Span(event.start, event.end) for event in free.events}
    sets: dict[str, tuple[set[object], set[object]]] = {
        "events": ({*spans.values()}, {*example.structure.events}),
        "pairs": (
            {(spans[p.first], spans[p.second]) for p in free.pairs},
            {*example.structure.pairs},
        ),
    }
    return [
        Finding(example, kind, len(found), len(gold), len(found & gold))
        for kind, (found, gold) in sets.items()
    ]
