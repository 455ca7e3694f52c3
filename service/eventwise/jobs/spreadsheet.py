"""CSV as spreadsheets save it: any separator, a title above the header, blank rows."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from eventwise.decoding import is_garbled
from eventwise.errors import DataError
from eventwise.jobs.records import BadRecord, Fields, Record, folded

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_HEADER_WITHIN = 50  # lines


def read_csv(lines: Iterable[str], name: str, fields: Fields) -> Iterator[Record | BadRecord]:
    csv.field_size_limit(2**31 - 1)
    lines = iter(lines)
    top = list(islice(lines, _HEADER_WITHIN))
    if not "".join(top).strip():
        return
    above, separator, header = _find_header(top, name, fields.text)
    text = _column(header, fields.text, name)
    identifier = (
        _column(header, fields.id or "id", name)
        if fields.id or "id" in map(folded, header)
        else None
    )
    kept = {field: _column(header, field, name) for field in fields.keep}

    rows = csv.reader(
        chain(top[above:], lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    while True:
        place = f"{name}:{above + rows.line_num + 1}"
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            yield BadRecord(
                place,
                f"a quote is out of place between here and line {above + rows.line_num} ({error})",
            )
            continue
        if not "".join(row).strip() or row == header:
            continue
        if "".join(row[len(header) :]).strip():
            yield BadRecord(
                place,
                f"{len(row)} cells under {len(header)} headings; put quotes "
                f"around text that holds {separator!r}",
            )
        elif len(row) <= text:
            yield BadRecord(place, f"the row ends before the column {fields.text!r}")
        elif separator == "\t" and "\t" in row[text] and "\n" in row[text]:
            yield BadRecord(
                place, f"an open quote takes in the rows up to line {above + rows.line_num}"
            )
        elif is_garbled("".join(row)):
            yield BadRecord(
                place, "not in the encoding of the file's beginning; save the file as UTF-8"
            )
        else:
            row += [""] * len(header)
            given = row[identifier].strip() if identifier is not None else ""
            yield Record(
                place,
                given or place,
                row[text],
                {field: row[at].strip() for field, at in kept.items()},
            )


def _find_header(top: list[str], name: str, text_field: str) -> tuple[int, str, list[str]]:
    """The first line that has the text column's name as a cell, with its separator and cells."""
    found = [
        (number, separator if len(cells) > 1 else _NO_SEPARATOR, cells)
        for number in range(len(top))
        for separator in _SEPARATORS
        for cells in islice(csv.reader(top[number:], delimiter=separator, skipinitialspace=True), 1)
        if folded(text_field) in map(folded, cells)
    ]
    if not found:
        first = next(line for line in top if line.strip()).strip()[:100]
        raise DataError(
            f"{name} has no column {text_field!r}; it begins {first!r}. "
            "Name the column with --text-field."
        )
    # A title may be that very word, alone on its line.
    below = range(found[0][0] + 1, len(top))
    following = next((number for number in below if top[number].strip(_SEPARATORS + " \r\n")), 0)
    near = (each for each in found if each[0] in (found[0][0], following))
    return next((each for each in near if sum(map(bool, each[2])) > 1), found[0])


def _column(header: list[str], field: str, name: str) -> int:
    places = [place for place, cell in enumerate(header) if folded(cell) == folded(field)]
    if len(places) != 1:
        count = len(places) or "no"
        raise DataError(
            f"{name} has {count} columns named {field!r}. Its columns: "
            f"{', '.join(filter(None, header))}."
        )
    return places[0]
