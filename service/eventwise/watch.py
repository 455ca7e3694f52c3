"""The clock of one analysis: its time budget, and where its time went."""

import time
from collections import defaultdict

from eventwise.errors import DeadlineError


class Watch:
    """The budget, in seconds, runs from the making of the watch. Several analyses may share one."""

    def __init__(self, budget: float | None = None) -> None:
        self.budget = budget
        #: Seconds by stage.
        self.stages: dict[str, float] = defaultdict(float)
        self.started = self._last = time.monotonic()

    def lap(self, stage: str) -> None:
        """Count the time since the last lap toward `stage`, and stop if the budget is spent."""
        now = time.monotonic()
        self.stages[stage] += now - self._last
        self._last = now
        if self.budget is not None and now - self.started > self.budget:
            raise DeadlineError(
                f"The analysis ran past its time budget of {self.budget:g} seconds. "
                "Send less text at once, or try again when there is less load."
            )
