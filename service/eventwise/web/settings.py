"""What an operator can set. The command line fills this from flags and EVENTWISE_* variables."""

from dataclasses import dataclass, field
from pathlib import Path

from eventwise.classifiers.folder import SHIPPED, locate
from eventwise.errors import OptionError

# JSON spends twelve bytes on an escaped character outside the BMP.
_BYTES_A_CHARACTER, _BYTES_A_SPAN, _BYTES_A_DOCUMENT = 12, 100, 200


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    #: None is one for each usable core, up to four.
    workers: int | None = None
    model_dirs: tuple[Path, ...] = ()
    benepar: str | None = None
    max_characters: int = 200_000
    max_documents: int = 1_000
    max_spans: int = 10_000
    #: Requests that one worker holds at once, waiting or running.
    max_in_flight: int = 16
    time_budget: float = 180.0
    client_timeout: float = 30.0
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    cors_origins: tuple[str, ...] = ()

    @property
    def max_body_bytes(self) -> int:
        return (
            _BYTES_A_CHARACTER * self.max_characters
            + _BYTES_A_SPAN * self.max_spans
            + _BYTES_A_DOCUMENT * self.max_documents
        )

    def models(self) -> dict[str, Path]:
        """Each model's folder, by the name that callers use."""
        models = {name: locate(name) for name in SHIPPED}
        for folder in map(locate, self.model_dirs):
            if models.setdefault(folder.name, folder) != folder:
                raise OptionError(f"Two models would be named {folder.name}. Rename {folder}.")
        return models

    def limits(self) -> dict[str, float]:
        names = "max_characters", "max_documents", "max_spans", "max_body_bytes", "time_budget"
        return {name: getattr(self, name) for name in names}
