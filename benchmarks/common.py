"""The text that is measured on, and the clock."""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from eventwise.decoding import read_text

#: What was measured, the result, and the goal.
Rows = Iterator[tuple[str, str, str]]
SENTENCE = (
    "The company closed two plants last year and moved the work to a larger site in the north."
)
_ARTICLES = 16


def articles(folder: Path | None) -> list[str]:
    if folder:
        return [read_text(path) for path in sorted(folder.glob("*.txt"))[:_ARTICLES]]
    lines = (Path(__file__).parents[1] / "data/more-written.jsonl").read_bytes().splitlines()
    sentences = list(dict.fromkeys(json.loads(line)["text"] for line in lines))
    return [" ".join(sentences[start :: len(sentences) // 35]) for start in range(_ARTICLES)]


def words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def repeated(text: str, characters: int) -> str:
    return (text * (characters // len(text) + 1))[:characters]


def megabytes(pid: int, field: str) -> int:
    """A figure from Linux's status of a process: VmRSS now, or VmHWM at its peak."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(field)) // 1024
