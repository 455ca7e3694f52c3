"""Which conjoined verbs are ordered in time, which cause one another, and which tell of habits."""

import os
from typing import TYPE_CHECKING, Any

# Must be set before anything imports onnxruntime.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from eventwise.analysis import Analysis, Event, GivenEvent, GivenPair, Pair, Prediction, Span
from eventwise.errors import DeadlineError, EventwiseError, ModelError, OptionError, SpanError

if TYPE_CHECKING:
    from eventwise.analyzer import Analyzer

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "Analyzer",
    "DeadlineError",
    "Event",
    "EventwiseError",
    "GivenEvent",
    "GivenPair",
    "ModelError",
    "OptionError",
    "Pair",
    "Prediction",
    "Span",
    "SpanError",
]


def __getattr__(name: str) -> Any:
    """spaCy takes a second to import, which `eventwise --help` should not wait for."""
    if name == "Analyzer":
        from eventwise.analyzer import Analyzer

        return Analyzer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
