"""A labelling project: one SQLite file."""

import json
import random
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from eventwise.analysis import Span
from eventwise.errors import DataError

SCHEMA_VERSION = 1
_APPLICATION = 0x45565753  # "EVWS"
#: The share of documents that is kept for scoring.
HELD_OUT = 0.2
LABELLER, JUDGE = "labeller", "judge"

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS documents (name TEXT PRIMARY KEY, split TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS items (
    id INTEGER PRIMARY KEY,
    document TEXT NOT NULL REFERENCES documents,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    spans TEXT NOT NULL,
    confidence REAL NOT NULL,
    lot REAL NOT NULL,
    UNIQUE (text, spans)
);
CREATE INDEX IF NOT EXISTS by_lot ON items (kind, lot);
CREATE INDEX IF NOT EXISTS by_confidence ON items (kind, confidence);
CREATE TABLE IF NOT EXISTS answers (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    item INTEGER NOT NULL REFERENCES items,
    person TEXT NOT NULL,
    role TEXT NOT NULL,
    question TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (item, person, role, question)
);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_ITEMS = (
    "SELECT document, text, spans, confidence, id, split FROM "
    "items JOIN documents ON document = name"
)


@dataclass(frozen=True)
class Item:
    document: str
    text: str
    #: One for a clause, two for a pair.
    spans: tuple[Span, ...]
    #: The model's, which only orders the items.
    confidence: float = 1.0
    id: int = 0
    split: str | None = None

    @property
    def kind(self) -> str:
        return "pair" if len(self.spans) == 2 else "clause"


class Answer(NamedTuple):
    item: int
    person: str
    role: str
    question: str
    value: str


class Project:
    """One connection, for one thread. Whatever a method writes is on disk when it returns."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    @classmethod
    @contextmanager
    def open(cls, path: Path, *, create: bool = False) -> Iterator["Project"]:
        if not create and not path.is_file():
            raise DataError(
                f"{path} does not exist. 'eventwise annotate add {path} TEXTS' makes it."
            )
        try:
            connection = sqlite3.connect(path, timeout=30)
            try:
                _prepare(connection, path)
                yield cls(connection)
            finally:
                connection.close()
        except sqlite3.DatabaseError as error:
            raise DataError(f"{path} cannot be used as a labelling project: {error}.") from error

    @property
    def labellers(self) -> int:
        """How many people label each item."""
        row = self._db.execute("SELECT value FROM settings WHERE name = 'labellers'").fetchone()
        return int(row[0]) if row else 2

    def set_labellers(self, count: int) -> None:
        with self._db:
            self._db.execute("REPLACE INTO settings VALUES ('labellers', ?)", [count])

    def add(self, items: Iterable[Item]) -> int:
        """Add the items that are new, and return how many those are."""
        items, chooser = list(items), random.Random()
        with self._db:
            splits = dict(self._db.execute("SELECT name, split FROM documents"))
            new = list(
                {item.document: item.split for item in items if item.document not in splits}.items()
            )
            held = sum(split != "train" for split in splits.values())
            for count, (name, given) in enumerate(chooser.sample(new, len(new)), start=len(splits)):
                split = given or ("test" if held < HELD_OUT * count else "train")
                held += split != "train"
                self._db.execute("INSERT INTO documents VALUES (?, ?)", [name, split])
            rows = [
                (i.document, i.kind, i.text, _stored(i.spans), i.confidence, chooser.random())
                for i in items
            ]
            return self._db.executemany(
                "INSERT OR IGNORE INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows
            ).rowcount

    def item(self, id: int) -> Item | None:
        return next(self._select("WHERE id = ?", id), None)

    def find(self, text: str, spans: tuple[Span, ...]) -> Item:
        return next(self._select("WHERE text = ? AND spans = ?", text, _stored(spans)))

    def at_random(self, kind: str) -> Iterator[Item]:
        """In an order that was drawn once, so that all labellers meet the same items."""
        return self._select("WHERE kind = ? ORDER BY lot", kind)

    def least_confident(self, kind: str) -> Iterator[Item]:
        """Never the items that will score a model: choosing those would bias the score."""
        return self._select("WHERE kind = ? AND split = 'train' ORDER BY confidence", kind)

    def count(self, kind: str) -> int:
        return int(
            self._db.execute("SELECT count(*) FROM items WHERE kind = ?", [kind]).fetchone()[0]
        )

    def answers(self) -> list[tuple[str, Answer]]:
        """Oldest first, each with the kind of its item."""
        query = (
            "SELECT kind, item, person, role, question, value FROM answers "
            "JOIN items ON item = id ORDER BY number"
        )
        return [(kind, Answer(*answer)) for kind, *answer in self._db.execute(query)]

    def save(self, *answers: Answer) -> None:
        """A person has one answer to a question, however often it is sent."""
        with self._db:
            self._db.executemany(
                "INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?) "
                "ON CONFLICT (item, person, role, question) DO UPDATE SET value = excluded.value",
                answers,
            )

    def withdraw(self, item: int, person: str, role: str, question: str) -> None:
        with self._db:
            query = (
                "DELETE FROM answers WHERE item = ? AND person = ? AND role = ? AND question = ?"
            )
            self._db.execute(query, [item, person, role, question])

    def _select(self, condition: str, *values: object) -> Iterator[Item]:
        for document, text, spans, *rest in self._db.execute(f"{_ITEMS} {condition}", values):
            yield Item(document, text, tuple(Span(*span) for span in json.loads(spans)), *rest)


def _stored(spans: tuple[Span, ...]) -> str:
    return json.dumps([[span.start, span.end] for span in spans])


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        connection.executescript(_SCHEMA)
    application, version = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version")
    )
    if application != _APPLICATION:
        raise DataError(f"{path} is another program's database, not a labelling project.")
    if version != SCHEMA_VERSION:
        raise DataError(f"{path} has schema version {version}. Upgrade eventwise to open it.")
