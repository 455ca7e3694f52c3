"""What labellers are asked, and the label that each answer means."""

from typing import NamedTuple

from eventwise.analysis import NO_REL

#: The marked words are no pair, or no clause. It answers every question about the item.
NONE = "NONE"
SKIP = "SKIP"


class Choice(NamedTuple):
    #: What is stored.
    value: str
    label: str
    wording: str


QUESTIONS = {"pair": ("temporal", "causal"), "clause": ("habituality",)}
PROMPTS = {
    "temporal": "Is one event over before the other begins?",
    "causal": 'Which words could best stand in for "and"?',
    "habituality": "What does the marked verb tell of?",
}
_NOT_A_PAIR = Choice(NONE, NONE, "Not a pair")
CHOICES = {
    "temporal": (
        Choice("BEFORE", "BEFORE", "BEFORE: 1 ends, then 2 begins"),
        Choice("AFTER", "AFTER", "AFTER: 2 ends, then 1 begins"),
        Choice(NO_REL, NO_REL, "NO-REL: overlapping, unclear or negated"),
        _NOT_A_PAIR,
    ),
    "causal": (
        Choice("result", "CAUSAL", "and as a result"),
        Choice("consequence", "CAUSAL", "and as a consequence"),
        Choice("enabled", "CAUSAL", "and enabled by that"),
        Choice("independently", NO_REL, "and independently"),
        Choice("similar", NO_REL, "and for similar reasons"),
        _NOT_A_PAIR,
    ),
    "habituality": (
        Choice("HABITUAL", "HABITUAL", "HABITUAL: what happens in general"),
        Choice("EPISODIC", "EPISODIC", "EPISODIC: a particular occasion"),
        Choice("STATIVE", "STATIVE", "STATIVE: a state"),
        Choice(NONE, NONE, "Not a clause"),
    ),
}


def label_of(question: str, value: str) -> str:
    """An imported answer is stored as its label."""
    return next((choice.label for choice in CHOICES[question] if choice.value == value), value)
