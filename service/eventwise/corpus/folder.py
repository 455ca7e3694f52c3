"""A corpus folder: the sources under `corpora/`, and label files and splits under `labels/`."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from eventwise.corpus.conllu import read_conllu, structure
from eventwise.corpus.example import Example
from eventwise.corpus.labels import read_labels
from eventwise.corpus.rewriting import undo_tokenisation
from eventwise.errors import DataError

TREEBANKS = ("ewt", "gum")
TREES = "trees"


@dataclass(frozen=True)
class Corpus:
    root: Path

    def __post_init__(self) -> None:
        if not (self.root / "labels" / "splits.tsv").is_file():
            raise DataError(
                f"{self.root} is no corpus folder: it lacks labels/splits.tsv. "
                "'eventwise corpus fetch' and 'eventwise corpus build' make one."
            )

    def text(self, source: str, file: str) -> str:
        return _content(self.root / "corpora" / source / file)

    def files(self, split: str) -> list[tuple[str, str]]:
        """The source and path of every file in a split."""
        rows = _rows(self.root / "labels" / "splits.tsv")
        return [(row["source"], row["file"]) for row in rows if row["split"] == split]

    def labelled(self, *splits: str) -> list[Example]:
        """The splits' examples from every label file."""
        paths = sorted((self.root / "labels").glob("*.jsonl"))
        return [example for path in paths for example in self.read(path) if example.split in splits]

    def read(self, path: Path) -> list[Example]:
        return [_as_written(example) for example in read_labels(path, self.text)]

    def trees(self, split: str) -> list[Example]:
        """The split's treebank sentences, each with all its events and pairs."""
        return [
            Example(text, TREES, source, f"{source}/{file}", split, structure=found)
            for source, file in self.files(split)
            if source in TREEBANKS
            for text, words in read_conllu(self.text(source, file))
            if (found := structure(words))
        ]

    def for_teacher(self) -> list[Example]:
        """Unlabelled `train` sentences in which the small parser may have missed a pair."""
        path = self.root / "labels" / "teacher-sentences.tsv"
        return [
            _as_written(
                Example(
                    self.text(row["source"], row["file"])[int(row["start"]) : int(row["end"])],
                    path.stem,
                    row["source"],
                    f"{row['source']}/{row['file']}",
                    "train",
                )
            )
            for row in (_rows(path) if path.exists() else ())
        ]


def _as_written(example: Example) -> Example:
    return undo_tokenisation(example) if example.source == "wikinews" else example


def _rows(path: Path) -> Iterator[dict[str, str]]:
    return csv.DictReader(_content(path).splitlines(), delimiter="\t")


@cache
def _content(path: Path) -> str:
    """Offsets count every code point, so line ends and a byte order mark stay."""
    try:
        return path.read_bytes().decode("utf-8")
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror}.") from error
