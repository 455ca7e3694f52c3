"""Documents from files and folders of text, JSON Lines and CSV, one at a time."""

import gzip
import io
import json
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from eventwise.decoding import decode, is_garbled, stream_text
from eventwise.errors import DataError
from eventwise.jobs.records import BadRecord, Fields, Record, folded
from eventwise.jobs.spreadsheet import read_csv

_TEXT, _JSON_LINES, _CSV = (
    (".txt", ".text", ".md", ""),
    (".jsonl", ".ndjson", ".json"),
    (".csv", ".tsv"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip or Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an Office file",
}


def input_files(
    paths: Sequence[Path], outside: Path | None = None
) -> Iterator[tuple[Path, str, bool]]:
    """Each file in a fixed order, with its name in reports and whether it is of a known kind."""
    for path in paths:
        if not path.is_dir():
            yield path, str(path), True
            continue
        for folder, folders, files in os.walk(path, onerror=_unreadable):
            folders[:] = sorted(
                f
                for f in folders
                if f[0] != "." and not (outside and Path(folder, f).resolve() == outside.resolve())
            )
            links = (Path(folder, name) for name in folders if Path(folder, name).is_symlink())
            yield from ((link, str(link), False) for link in links)
            for file in (Path(folder, name) for name in sorted(files) if name[0] != "."):
                yield file, str(file), _suffix(file) in _TEXT + _JSON_LINES + _CSV


def is_one_text(paths: Sequence[Path]) -> bool:
    return len(paths) == 1 and not paths[0].is_dir() and _suffix(paths[0]) not in _JSON_LINES + _CSV


def read_records(
    paths: Sequence[Path], fields: Fields, outside: Path | None = None
) -> Iterator[Record | BadRecord]:
    for path, name, known in input_files(paths, outside):
        yield from read_file(path, name, known, fields)


def read_file(path: Path, name: str, known: bool, fields: Fields) -> Iterator[Record | BadRecord]:
    if not known:
        yield BadRecord(
            name, "not read: in a folder, only .txt, .md, .jsonl, .csv and .tsv files are"
        )
        return
    try:
        yield from _records(path, name, fields)
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        yield BadRecord(name, f"cannot be read to its end: {error}")
    except DataError as error:
        yield BadRecord(name, str(error).removeprefix(f"{name} "))


def text_record(content: bytes, name: str, id: str | None) -> Record:
    if kind := next((kind for magic, kind in _NOT_TEXT.items() if content.startswith(magic)), None):
        raise DataError(f"{name} is {kind}. Save it as plain text or CSV.")
    text = decode(content, name)
    if text.count("\0", 0, 1000) > min(len(text), 1000) / 4:
        raise DataError(f"{name} is binary, or UTF-16 without a byte order mark. Save it as UTF-8.")
    return Record(name, id, text)


def _records(path: Path, name: str, fields: Fields) -> Iterator[Record | BadRecord]:
    stream: io.BufferedIOBase
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        if _suffix(path) in _CSV + _JSON_LINES:
            with stream_text(stream, name) as lines:
                yield from (read_csv if _suffix(path) in _CSV else _read_json_lines)(
                    lines, name, fields
                )
        else:
            yield text_record(stream.read(), name, name)


def _read_json_lines(
    lines: Iterable[str], name: str, fields: Fields
) -> Iterator[Record | BadRecord]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            place = f"{name}:{number}"
            try:
                yield _json_record(line, place, fields)
            except json.JSONDecodeError as error:
                yield BadRecord(
                    place,
                    f"not JSON ({error.msg} at column {error.colno}); each line must be one object",
                )
            except (ValueError, RecursionError) as error:
                yield BadRecord(place, str(error))


def _json_record(line: str, place: str, fields: Fields) -> Record:
    if is_garbled(line):
        raise ValueError("not in the encoding of the file's beginning; save the file as UTF-8")
    record = json.loads(line, parse_constant=lambda _: None)  # pandas writes NaN for nothing
    if not isinstance(record, dict):
        raise ValueError("not a JSON object")

    def value(field: str) -> Any:
        return record.get(
            field, next((record[key] for key in record if folded(key) == folded(field)), None)
        )

    text, id = value(fields.text), value(fields.id or "id")
    if isinstance(id, float) and id.is_integer():  # as pandas writes a column with gaps
        id = int(id)
    if not isinstance(text, str):
        raise ValueError(f"no text in the field {fields.text!r}; name the field with --text-field")
    if type(id) not in (str, int) and (id is not None or fields.id):
        raise ValueError(f"the field {fields.id or 'id'!r} is not a string or an integer")
    return Record(
        place, place if id is None else id, text, {field: value(field) for field in fields.keep}
    )


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _unreadable(error: OSError) -> None:
    raise DataError(f"{error.filename} cannot be read: {error.strerror}.")
