"""How well two labellers agree, by the measures of Bethard et al."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from eventwise.analysis import LABELS, NO_REL
from eventwise.annotation.ledger import Entry
from eventwise.annotation.questions import NONE
from eventwise.evaluation.statistics import confusion, match_counts, percent, precision_recall_f1
from eventwise.evaluation.tables import markdown


def measures(pairs: Sequence[tuple[str, str]], labels: Sequence[str]) -> dict[str, Any]:
    """Percentage agreement, Cohen's kappa, and F over the labels other than NO-REL."""
    firsts, seconds = (Counter(side) for side in zip(*pairs, strict=True))
    observed = sum(a == b for a, b in pairs) / len(pairs)
    chance = sum(firsts[label] * seconds[label] for label in labels) / len(pairs) ** 2
    related = [label for label in labels if label not in (NO_REL, NONE)]
    return {
        "items": len(pairs),
        "agreement": round(percent(observed, 1), 1),
        # Undefined when both gave one and the same label throughout.
        "kappa": round((observed - chance) / (1 - chance), 3) if chance < 1 else None,
        "f": precision_recall_f1([match_counts(a, b, related) for a, b in pairs])["f1"],
        "confusion": confusion(pairs, labels),
    }


def agreement(entries: Sequence[Entry]) -> dict[str, dict[str, Any]]:
    """For each task, between each item's first two labellers, taken in the order of their names."""
    both = []
    for entry in entries:
        counted = [id(labels) for labels in entry.complete]
        if len(counted) == 2:
            both.append(
                [labels for _, labels in sorted(entry.labels.items()) if id(labels) in counted]
            )
    return {
        task: measures(pairs, (*labels, NONE))
        for task, labels in LABELS.items()
        if (pairs := [(a[task], b[task]) for a, b in both if task in a])
    }


def agreement_tables(report: dict[str, dict[str, Any]]) -> str:
    rows = [
        [
            task,
            own["items"],
            own["agreement"],
            "undefined" if own["kappa"] is None else own["kappa"],
            own["f"],
        ]
        for task, own in report.items()
    ]
    parts = [markdown(["Task", "Items", "Agreement (%)", "Kappa", "F"], rows)]
    for task, own in report.items():
        counts = own["confusion"]
        parts.append(
            markdown(
                [f"{task}: first \\ second", *counts],
                [[label, *row.values()] for label, row in counts.items()],
            )
        )
    return "\n\n".join(parts)
