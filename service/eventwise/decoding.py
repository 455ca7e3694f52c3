"""Bytes to text, for every file that a user hands us."""

import re
from io import BufferedIOBase, TextIOWrapper
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from eventwise.errors import DataError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_HEAD = 1 << 20
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


def decode(content: bytes, name: str) -> str:
    """The text without its byte order mark, and with its line ends as they are."""
    return str(_match(content, name))


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror}.") from error


def stream_text(stream: BufferedIOBase, name: str) -> TextIOWrapper:
    """Text from a seekable stream of any length, in the encoding that its beginning has.

    A later byte that does not fit comes out as a lone surrogate, which `is_garbled` finds.
    """
    head = stream.read(_HEAD)
    stream.seek(0)
    # Cutting at a line end cannot split a UTF-8 character.
    whole = head if len(head) < _HEAD or b"\0" in head else head.rpartition(b"\n")[0]
    encoding = _match(whole, name).encoding.replace("utf_8", "utf_8_sig")
    return TextIOWrapper(stream, encoding, "surrogateescape", newline="")  # type: ignore[arg-type]


def is_garbled(text: str) -> bool:
    return _ESCAPED_BYTE.search(text) is not None


def _match(content: bytes, name: str) -> CharsetMatch:
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise DataError(f"{name} is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8.")
    return match
