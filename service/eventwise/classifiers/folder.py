"""A model folder: `manifest.json` and plain data files. Loading one runs no code."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from eventwise.analysis import LABELS
from eventwise.errors import ModelError
from eventwise.syntax.download import PARSER

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
SHIPPED = ("neural", "classic")


@dataclass
class Manifest:
    kind: str
    version: str
    format: int = FORMAT_VERSION
    parser: str = PARSER
    labels: dict[str, list[str]] = field(
        default_factory=lambda: {task: list(labels) for task, labels in LABELS.items()}
    )
    #: The default decision rule, by task and label.
    thresholds: dict[str, dict[str, float]] = field(default_factory=dict)
    #: The SHA-256 of each data file.
    files: dict[str, str] = field(default_factory=dict)
    scores: dict[str, Any] = field(default_factory=dict)
    #: What the model was trained on, and how.
    training: dict[str, Any] = field(default_factory=dict)

    def write(self, folder: Path, *changed: str) -> None:
        """Save the manifest, with fresh checksums of the `changed` files."""
        self.files |= {name: _checksum(folder / name) for name in changed}
        draft = folder / f".{MANIFEST}"
        draft.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")
        draft.replace(folder / MANIFEST)


def locate(model: str | Path) -> Path:
    """The folder of a shipped model's name, or else `model` taken as a folder."""
    if isinstance(model, Path) or model not in SHIPPED:
        return Path(os.path.abspath(model))  # not resolved: a link keeps its name
    package = Path(__file__).parents[1]
    # A wheel holds the models inside the package, a checkout at its root.
    root = package if (package / "models").is_dir() else package.parents[1]
    return root / "models" / model


def read_manifest(folder: Path) -> Manifest:
    """The folder's manifest, once every file that it lists has been checked."""
    path = folder / MANIFEST
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] != FORMAT_VERSION:
            raise ModelError(f"{path} has format {fields['format']}. Upgrade eventwise to read it.")
        manifest = Manifest(**fields)
        for name, checksum in manifest.files.items():
            if _checksum(folder / name) != checksum:
                raise ModelError(
                    f"{folder / name} is corrupt: its checksum differs. Copy it again."
                )
    except OSError as error:
        raise ModelError(
            f"{error.filename} cannot be read: {error.strerror}. "
            f"A model is {' or '.join(SHIPPED)}, or a folder made by 'eventwise train'."
        ) from error
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ModelError(f"{path} is not a model manifest ({error}). Copy it again.") from error
    if manifest.parser != PARSER:
        raise ModelError(
            f"{path} asks for the parser {manifest.parser}; this release has {PARSER}."
        )
    return manifest


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
