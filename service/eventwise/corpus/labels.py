"""Labels as JSON Lines: with their `text`, or stand-off into the files of a corpus."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from eventwise.analysis import LABELS, Span
from eventwise.corpus.example import SPLITS, ClauseLabel, Example, PairLabel
from eventwise.decoding import read_text
from eventwise.errors import DataError

FORMAT_VERSION = 1
_MOST_REPORTED = 20

#: Gives the content of a corpus file from its source and its path.
Texts = Callable[[str, str], str]


def read_labels(path: Path, texts: Texts | None = None) -> list[Example]:
    """The file's examples, one for each sentence. Every wrong line is reported by its number."""
    examples: dict[tuple[str, str, str | None], Example] = {}
    problems = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            found = _example(json.loads(line), path.stem, texts)
        except (ValueError, RecursionError) as error:
            cause = f"not JSON ({error.msg})" if isinstance(error, json.JSONDecodeError) else error
            problems.append(f"{path}, line {number}: {cause}")
            continue
        example = examples.setdefault((found.document, found.text, found.split), found)
        if example is not found:
            example.clauses += found.clauses
            example.pairs += found.pairs
    if problems:
        more = len(problems) - _MOST_REPORTED
        raise DataError(
            "\n".join(problems[:_MOST_REPORTED] + [f"... and {more} more"] * (more > 0))
        )
    return list(examples.values())


def _example(record: Any, collection: str, texts: Texts | None) -> Example:
    if not isinstance(record, dict):
        raise ValueError("expected a JSON object")
    if record.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise ValueError(f"format version {record['version']!r} is unknown; upgrade eventwise")
    if (split := record.get("split")) not in (*SPLITS, None):
        raise ValueError(f"split is {split!r}, not one of {', '.join(SPLITS)}")

    if isinstance(text := record.get("text"), str):
        sentence, document = Span(0, len(text)), str(record.get("document", text))
    elif "text" in record or not {"source", "file"} <= record.keys():
        raise ValueError("'text' must be a string that holds the sentence")
    elif texts is None:
        raise ValueError("these labels point into a corpus; name its folder with --corpus")
    else:
        content = texts(str(record["source"]), str(record["file"]))
        sentence = _span(record, "sentence", Span(0, len(content)))
        text = content[sentence.start : sentence.end]
        # One Wikinews file holds hundreds of articles.
        article = (
            content.rfind("filename:", 0, sentence.start) if record["source"] == "wikinews" else 0
        )
        document = f"{record['source']}/{record['file']}" + (f"#{article}" if article > 0 else "")

    def word(name: str) -> Span:
        span = _span(record, name, sentence)
        if not text[span.start : span.end].strip():
            raise ValueError(f"{name} {record[name]} holds no word")
        return span

    example = Example(text, collection, str(record.get("source", collection)), document, split)
    close = bool(record.get("close"))
    if "verb" in record:
        if "habituality" not in record:
            raise ValueError("'verb' needs 'habituality'")
        example.clauses.append(ClauseLabel(word("verb"), _label(record, "habituality"), close))
    if "first" in record or "second" in record:
        first, second = word("first"), word("second")
        if first.end > second.start:
            raise ValueError(f"first {record['first']} must end before second {record['second']}")
        if "temporal" not in record and "causal" not in record:
            raise ValueError("a pair needs 'temporal' or 'causal'")
        labels = _label(record, "temporal"), _label(record, "causal")
        example.pairs.append(PairLabel(first, second, *labels, close))
    if not example.clauses and not example.pairs:
        raise ValueError("expected 'verb' and 'habituality', or 'first', 'second' and their labels")
    return example


def _span(record: dict[str, Any], name: str, within: Span) -> Span:
    """The field's span, counted from the start of `within`."""
    match record.get(name):
        case [int(start), int(end)] if within.start <= start < end <= within.end:
            return Span(start - within.start, end - within.start)
        case value:
            raise ValueError(
                f"{name} is {json.dumps(value)}, not a span [start, end] "
                f"within {within.start} to {within.end}"
            )


def _label(record: dict[str, Any], task: str) -> str | None:
    label = record.get(task)
    if label is None:
        return None
    if not isinstance(label, str) or label.strip().upper() not in LABELS[task]:
        raise ValueError(f"{task} is {label!r}, not one of {', '.join(LABELS[task])} or null")
    return label.strip().upper()
