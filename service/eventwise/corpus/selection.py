"""The labelled text that a command was pointed at."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from eventwise.corpus.example import SPLITS, Example
from eventwise.corpus.folder import Corpus
from eventwise.corpus.labels import read_labels
from eventwise.corpus.treebank import read_links
from eventwise.errors import OptionError


@dataclass(frozen=True)
class Selection:
    """The `files`, or without any the whole `corpus`. Stand-off files point into the corpus."""

    files: Sequence[Path] = ()
    corpus: Path | None = None
    treebank: Path | None = None

    @property
    def whole_corpus(self) -> Corpus | None:
        return Corpus(self.corpus) if self.corpus and not self.files else None

    def examples(self, *splits: str) -> list[Example]:
        """Those of the given splits, or all."""
        if corpus := self.whole_corpus:
            return corpus.labelled(*(splits or SPLITS))
        if not self.files:
            raise OptionError("Name the labelled text with --data FILE or --corpus FOLDER.")
        return [
            e for file in self.files for e in self._read(file) if not splits or e.split in splits
        ]

    def _read(self, file: Path) -> list[Example]:
        if file.suffix.lower() != ".xml":
            return Corpus(self.corpus).read(file) if self.corpus else read_labels(file)
        if self.treebank is None:
            raise OptionError(
                f"{file} points into the Penn Treebank. Name its folder with --treebank."
            )
        return read_links(file, self.treebank)
