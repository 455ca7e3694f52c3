"""What a reader yields, and which fields it looks for."""

from dataclasses import dataclass, field
from typing import Any

from eventwise.analysis import Identifier


@dataclass(frozen=True)
class Fields:
    text: str = "text"
    #: None uses "id" where there is one, and otherwise the record's place.
    id: str | None = None
    keep: tuple[str, ...] = ()


@dataclass(frozen=True)
class Record:
    place: str
    id: Identifier | None
    text: str
    kept: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class BadRecord:
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


def folded(name: str) -> str:
    """A field's name, as it is compared."""
    return " ".join(name.split()).casefold()
