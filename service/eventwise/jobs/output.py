"""A job's output folder, which a stopped job can take up again.

A shard's files appear by rename, and then its receipt. A shard without a receipt is run again
and replaces whatever it had written, so each document is there exactly once.
"""

import fcntl
import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventwise.errors import OptionError
from eventwise.jobs.work import Result, Tally

FORMAT_VERSION = 1
_STATE = ".eventwise"


class Output:
    def __init__(self, folder: Path) -> None:
        self._folder, self._state = folder, folder / _STATE

    @classmethod
    @contextmanager
    def open(cls, folder: Path, job: dict[str, Any]) -> Iterator["Output"]:
        """`job` says what the output depends on. It must match that of an earlier run."""
        output = cls(folder)
        record = output._state / "job.json"
        folder.mkdir(parents=True, exist_ok=True)
        if not record.exists() and any(path.name[0] != "." for path in folder.iterdir()):
            raise OptionError(
                f"{folder} holds other files. Name a new or empty folder with --output."
            )
        output._state.mkdir(exist_ok=True)
        with (output._state / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                raise OptionError(
                    f"Another job is writing to {folder}. Wait for it, or stop it."
                ) from error
            wanted = json.loads(json.dumps({"format_version": FORMAT_VERSION} | job))
            if not record.exists():
                output._place(record, json.dumps(wanted, indent=2).encode())
            earlier = json.loads(record.read_bytes())
            if changed := [part for part, value in wanted.items() if earlier.get(part) != value]:
                raise OptionError(
                    f"{folder} was begun with other {' and '.join(changed)}, "
                    "so it cannot be resumed. "
                    "Repeat the first command, on the same files by the same paths, "
                    "or name a new folder with --output."
                )
            yield output

    def finished(self, number: int) -> Tally | None:
        if not self._receipt(number).exists():
            return None
        receipt = json.loads(self._receipt(number).read_bytes())
        whole = all((self._folder / name).exists() for name in receipt["files"])
        return Tally(Counter(receipt["counts"]), receipt["problems"]) if whole else None

    def write(self, result: Result) -> None:
        for name, content in result.files.items():
            self.add(name, content)
        receipt = {
            "files": list(result.files),
            "counts": result.tally.counts,
            "problems": result.tally.problems,
        }
        self._place(self._receipt(result.number), json.dumps(receipt).encode())

    def add(self, name: str, content: bytes) -> None:
        self._place(self._folder / name, content)

    def _receipt(self, number: int) -> Path:
        return self._state / f"part-{number:06}.json"

    def _place(self, path: Path, content: bytes) -> None:
        draft = self._state / "draft"
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def fingerprint(files: Iterable[tuple[Path, str, bool]]) -> str:
    """Of the input files' names and contents."""
    digest = hashlib.sha256()
    for path, name, known in files:
        digest.update(os.fsencode(name) + b"\0")
        if known and os.access(path, os.R_OK):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
