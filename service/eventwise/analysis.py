"""The result of an analysis, and its labels. Offsets are half-open and index the text as sent."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

OffsetUnit = Literal["codepoint", "utf16", "utf8"]
Newlines = Literal["auto", "sentence"]
Tense = Literal["PAST", "PRESENT", "FUTURE", "NONE"]
Relation = Literal["complement", "adverbial", "condition", "relative"]
SkipReason = Literal["word_too_long", "analysis_failed"]
Identifier = str | int
Thresholds = Mapping[str, Mapping[str, float]]

NO_REL = "NO-REL"
#: Each task's labels, in the order of a model's probability columns.
LABELS: Mapping[str, tuple[str, ...]] = {
    "habituality": ("HABITUAL", "EPISODIC", "STATIVE"),
    "temporal": ("BEFORE", "AFTER", NO_REL),
    "causal": ("CAUSAL", NO_REL),
}


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Phrase:
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class GivenEvent:
    """A span that the caller wants labelled."""

    start: int
    end: int
    id: Identifier | None = None


@dataclass(frozen=True, slots=True)
class GivenPair:
    first: Span
    second: Span


@dataclass(frozen=True, slots=True)
class Reason:
    """One feature's part in a prediction. A positive weight speaks for the predicted label."""

    feature: str
    value: str
    weight: float


@dataclass(frozen=True, slots=True)
class Prediction:
    label: str
    confidence: float
    probabilities: dict[str, float]
    explanation: list[Reason] | None = None


@dataclass(frozen=True, slots=True)
class Governor:
    event: Identifier
    relation: Relation


@dataclass(frozen=True, slots=True)
class Event:
    """The verb that heads a clause."""

    id: Identifier
    sentence: int
    start: int
    end: int
    text: str
    lemma: str
    clause: Span
    subject: Phrase | None
    object: Phrase | None
    particle: Phrase | None
    governor: Governor | None
    finite: bool
    passive: bool
    tense: Tense
    perfect: bool
    progressive: bool
    negated: bool
    modal: str | None
    habituality: Prediction


@dataclass(frozen=True, slots=True)
class Pair:
    """Two events joined by "and". Both labels read from `first` to `second`."""

    first: Identifier
    second: Identifier
    conjunction: Span | None
    temporal: Prediction
    causal: Prediction


@dataclass(frozen=True, slots=True)
class Skipped:
    start: int
    end: int
    reason: SkipReason


@dataclass(frozen=True, slots=True)
class ModelName:
    name: str
    version: str


@dataclass(frozen=True, slots=True)
class Analysis:
    id: Identifier | None
    model: ModelName
    offsets: OffsetUnit
    sentences: list[Span]
    events: list[Event]
    pairs: list[Pair]
    skipped: list[Skipped]

    def predictions(self) -> Iterator[tuple[str, Prediction]]:
        """Every prediction, with its task."""
        for event in self.events:
            yield "habituality", event.habituality
        for pair in self.pairs:
            yield "temporal", pair.temporal
            yield "causal", pair.causal

    def to_dict(self) -> dict[str, Any]:
        """The reply of POST /analyze, as plain dictionaries and lists."""
        reply: dict[str, Any] = _plain(self)
        return reply


def _plain(value: Any) -> Any:
    # dataclasses.asdict deep-copies every leaf, which is several times slower.
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return dict(value)
    names = getattr(value, "__slots__", None)
    if names is None:
        return value
    fields = {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, Prediction) and value.explanation is None:
        del fields["explanation"]
    return fields
