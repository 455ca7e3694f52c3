"""Mathew and Katz's verb-bias filter, three-sigma test and published tree."""

import math
from collections import defaultdict
from collections.abc import Sequence

from eventwise.classifiers.classic.clause_features import ClauseFeatures

_FEWEST_CLAUSES = 10


def biased_verbs(lemmas: Sequence[str], habitual: Sequence[bool]) -> tuple[set[str], int]:
    """The quarter of each side's verbs that lean most, and how many verbs had a lean."""
    labels = defaultdict(list)
    for lemma, label in zip(lemmas, habitual, strict=True):
        labels[lemma].append(label)
    shares = {
        lemma: sum(own) / len(own) for lemma, own in labels.items() if len(own) >= _FEWEST_CLAUSES
    }
    dropped = set()
    for sign in (1, -1):
        leaning = sorted(
            (-sign * share, -len(labels[lemma]), lemma)
            for lemma, share in shares.items()
            if sign * (share - 0.5) > 0
        )
        dropped |= {lemma for _, _, lemma in leaning[: math.ceil(len(leaning) / 4)]}
    return dropped, len(shares)


def three_sigma(in_class: int, total: int) -> tuple[float, float]:
    """The shares between which a feature does not select for the class."""
    sigma = math.sqrt(in_class * (1 - in_class / total))
    return (in_class - 3 * sigma) / total, (in_class + 3 * sigma) / total


def published_tree(clause: ClauseFeatures) -> bool:
    """Whether the paper's own tree calls the clause habitual."""
    if clause.quantificational_temporal:
        return True
    if clause.tense == "past":
        return (
            clause.bare_plural_subject and not clause.absent_object and not clause.definite_object
        )
    if clause.tense == "infinitive":
        return clause.specific_temporal or clause.in_phrase
    if not clause.perfect or clause.absent_object:
        return True
    return not clause.definite_object and not clause.definite_subject
