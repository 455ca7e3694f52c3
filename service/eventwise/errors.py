"""Errors that a caller can act on. Each has a stable code, and a message that names the fix."""


class EventwiseError(Exception):
    code = "error"


class SpanError(EventwiseError, ValueError):
    """A given event or pair does not fit the text."""

    code = "invalid_span"


class OptionError(EventwiseError, ValueError):
    """An option has a value that cannot be honoured."""

    code = "invalid_field"


class ModelError(EventwiseError):
    """A model folder or the parser is missing, corrupt or of an unknown format."""

    code = "model_unusable"


class DataError(EventwiseError, ValueError):
    """An input or label file cannot be read."""

    code = "invalid_data"


class DeadlineError(EventwiseError, TimeoutError):
    """The analysis ran past its time budget."""

    code = "time_budget_exceeded"
