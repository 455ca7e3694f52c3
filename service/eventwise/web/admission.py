"""Bounds the requests that a worker holds, and lets those that it holds take turns."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from eventwise.watch import Watch
from eventwise.web.problems import Problem

_SLICE = 0.2  # seconds of analysis before the next request has its turn
_RETRY_AFTER = "2"
# A client may close its sending side and still wait for a quick answer.
_PATIENCE = 2.0


class Admission:
    """One analysis runs at a time, in slices, so a long text does not hold up a short one."""

    def __init__(self, slots: int, characters: int) -> None:
        self._slots, self._characters = slots, characters
        self._line: deque[Turn] = deque()
        self._changed = threading.Condition()

    def check(self, size: int = 0) -> None:
        """Refuse at once if there is no room. A lone request always has room."""
        with self._changed:
            crowded = self._line and size + sum(turn.size for turn in self._line) > self._characters
            if len(self._line) >= self._slots or (crowded and size > self._characters / 100):
                detail = "The service is full. Try again after the seconds in Retry-After."
                raise Problem("overloaded", detail, {"Retry-After": _RETRY_AFTER})

    @contextmanager
    def turn(self, size: int, budget: float, gone: Callable[[], bool]) -> Iterator["Turn"]:
        turn = Turn(self, size, budget, gone)
        with self._changed:
            self.check(size)
            self._line.append(turn)
        try:
            self.wait(turn)
            turn.lap("queue")
            yield turn
        finally:
            with self._changed:
                self._line.remove(turn)
                self._changed.notify_all()

    def wait(self, turn: "Turn", *, from_the_back: bool = False) -> None:
        with self._changed:
            if from_the_back:
                self._line.rotate(-1)
                self._changed.notify_all()
            self._changed.wait_for(lambda: self._line[0] is turn)
        turn.since = time.monotonic()


class Turn(Watch):
    """A watch that also gives way to other requests, and stops when its client has left."""

    def __init__(
        self, admission: Admission, size: int, budget: float, gone: Callable[[], bool]
    ) -> None:
        super().__init__(budget)
        self.size, self.since = size, self.started
        self._admission, self._gone = admission, gone

    def lap(self, stage: str) -> None:
        super().lap(stage)
        if time.monotonic() - self.since > _SLICE:
            self._admission.wait(self, from_the_back=True)
            super().lap("queue")
            if self.since - self.started > _PATIENCE and self._gone():
                raise Problem("client_gone", "The client closed the connection before the answer.")
