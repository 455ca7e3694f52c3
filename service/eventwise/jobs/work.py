"""One shard of a job: its records in, its files out. This is all that a worker runs."""

import json
import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from eventwise.analysis import Analysis, Newlines, OffsetUnit, Thresholds
from eventwise.analyzer import Analyzer
from eventwise.errors import ModelError
from eventwise.formats import FORMATS, csv, terminal, utf8
from eventwise.jobs.records import BadRecord, Record

_DOCUMENTS_A_SHARD = 1_000
_loading = threading.Lock()


@dataclass(frozen=True)
class Options:
    """Everything besides the input that decides the output."""

    model: str
    #: The model's checksums, so that every worker is known to have the same one.
    checksums: dict[str, str]
    format: str = "jsonl"
    offsets: OffsetUnit = "codepoint"
    newlines: Newlines = "auto"
    thresholds: Thresholds | None = None
    explain: bool = False
    benepar: str | None = None
    keep: tuple[str, ...] = ()


@dataclass(frozen=True)
class Shard:
    number: int
    #: How many records came before it.
    offset: int
    records: list[Record | BadRecord]


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Result:
    number: int
    files: dict[str, bytes]
    tally: Tally


def shards(records: Iterable[Record | BadRecord], characters: int) -> Iterator[Shard]:
    shard, size = Shard(0, 0, []), 0
    for record in records:
        shard.records.append(record)
        size += len(record.text) if isinstance(record, Record) else 0
        if size >= characters or len(shard.records) >= _DOCUMENTS_A_SHARD:
            yield shard
            shard, size = Shard(shard.number + 1, shard.offset + len(shard.records), []), 0
    if shard.records:
        yield shard


def run_shard(shard: Shard, options: Options) -> Result:
    analyzer, tally, done = analyzer_for(options), Tally(), []
    for position, record in enumerate(shard.records, start=shard.offset + 1):
        if isinstance(record, BadRecord):
            tally.problems.append(str(record))
            continue
        analysis = analyzer.analyze(
            record.text,
            id=record.id,
            offsets=options.offsets,
            newlines=options.newlines,
            thresholds=options.thresholds,
            explain=options.explain,
        )
        done.append((position, record, analysis))
        tally.counts.update(f"without {name}" for name, kept in record.kept.items() if kept is None)
        tally.counts.update(
            f"{task} {prediction.label}" for task, prediction in analysis.predictions()
        )
        tally.counts.update(
            documents=1, words=len(record.text.split()), skipped=len(analysis.skipped)
        )
    return Result(shard.number, _files(f"part-{shard.number:06}", done, options), tally)


def analyzer_for(options: Options) -> Analyzer:
    """A process loads a model once, however many threads and shards it runs."""
    with _loading:
        analyzer = _load(options.model, options.benepar, tuple(options.checksums.values()))
    if analyzer.model.manifest.files != options.checksums:
        raise ModelError(
            f"A worker's model {options.model} is not the job's. "
            "Install the same release everywhere."
        )
    return analyzer


@cache
def _load(model: str, benepar: str | None, checksums: tuple[str, ...]) -> Analyzer:
    return Analyzer(model, benepar=benepar)


def _files(
    name: str, done: list[tuple[int, Record, Analysis]], options: Options
) -> dict[str, bytes]:
    if options.format == "jsonl":
        lines = (
            json.dumps(analysis.to_dict() | record.kept, separators=(",", ":")) + "\n"
            for _, record, analysis in done
        )
        return {f"{name}.jsonl": utf8("".join(lines))}
    if options.format == "csv":
        rows = (
            row | record.kept
            for _, record, analysis in done
            for row in csv.rows(record.text, analysis)
        )
        return {f"{name}.csv": utf8(csv.table(rows, options.keep))}
    if options.format == "table":
        return {
            f"{name}.txt": utf8(
                "".join(terminal.render(r.text, analysis) + "\n" for _, r, analysis in done)
            )
        }
    form, files = FORMATS[options.format], {}
    for position, record, analysis in done:
        # The number keeps names apart, whatever the ids are.
        stem = (
            f"{position:06}-"
            + re.sub(r"[^\w-]+", "_", Path(str(record.id)).stem, flags=re.ASCII)[:60]
        )
        files[stem + form.suffix] = form.encode(record.text, analysis)
        if options.format == "brat":
            files[f"{stem}.txt"] = utf8(record.text)
    return files
