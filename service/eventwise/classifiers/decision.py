"""From probabilities to a label."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from eventwise.analysis import LABELS, Prediction, Thresholds
from eventwise.classifiers.protocol import Reading
from eventwise.errors import OptionError

_ROWS = 512  # scored at once, which bounds the memory that a flood of spans takes


def decide(probabilities: Mapping[str, float], thresholds: Mapping[str, float]) -> str:
    """The most probable label that reaches its threshold, or else that has none."""
    reached = [label for label, least in thresholds.items() if probabilities[label] >= least]
    free = [label for label in probabilities if label not in thresholds]
    return max(reached or free or probabilities, key=probabilities.__getitem__)


def check_thresholds(thresholds: Thresholds) -> None:
    for task, by_label in thresholds.items():
        if task not in LABELS:
            raise OptionError(f"thresholds: {task!r} is no task. Use {', '.join(LABELS)}.")
        for label, least in by_label.items():
            if label not in LABELS[task]:
                known = ", ".join(LABELS[task])
                raise OptionError(f"thresholds.{task}: {label!r} is no label. Use {known}.")
            if not 0 <= least <= 1:
                raise OptionError(f"thresholds.{task}.{label} must be from 0 to 1, not {least}.")


@dataclass(frozen=True)
class Decider:
    thresholds: Thresholds
    explain: bool = False

    def predict(
        self, reading: Reading, task: str, items: Sequence[tuple[int, ...]]
    ) -> list[Prediction]:
        predictions = []
        for at in range(0, len(items), _ROWS):
            some = items[at : at + _ROWS]
            for item, row in zip(some, reading.probabilities(task, some).tolist(), strict=True):
                probabilities = _rounded(dict(zip(LABELS[task], row, strict=True)))
                label = decide(probabilities, self.thresholds.get(task, {}))
                reasons = reading.explain(task, item, label) if self.explain else None
                predictions.append(Prediction(label, probabilities[label], probabilities, reasons))
        return predictions


def _rounded(probabilities: dict[str, float]) -> dict[str, float]:
    """To four places, and still summing to one."""
    rounded = {label: round(value, 4) for label, value in probabilities.items()}
    largest = max(rounded, key=rounded.__getitem__)
    rounded[largest] = round(rounded[largest] + 1 - sum(rounded.values()), 4)
    return rounded
