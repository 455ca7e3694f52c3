"""A whole job: read, divide, run, write, and sum up."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from eventwise.analysis import LABELS
from eventwise.classifiers.decision import check_thresholds
from eventwise.classifiers.folder import locate, read_manifest
from eventwise.formats.brat import ANNOTATION_CONF
from eventwise.formats.source import one_line
from eventwise.jobs.inputs import input_files, read_records
from eventwise.jobs.output import Output, fingerprint
from eventwise.jobs.records import BadRecord, Fields, Record
from eventwise.jobs.runners import run
from eventwise.jobs.work import Options, Shard, Tally, analyzer_for, shards


class Progress:
    """Shows a bar on a terminal, reports bad records as they come, and keeps the totals."""

    def __init__(self, *, bar: bool) -> None:
        self.counts = Counter[str]()
        self._bar = tqdm(unit=" documents", disable=None if bar else True, leave=False)

    def add(self, tally: Tally, *, earlier: bool = False) -> None:
        for problem in tally.problems:
            self._bar.write(one_line(problem), file=sys.stderr)
        self.counts.update(
            tally.counts, bad=len(tally.problems), earlier=earlier * tally.counts["documents"]
        )
        self._bar.update(tally.counts["documents"])

    def summary(self) -> str:
        self._bar.close()
        counts = self.counts
        totals = (
            f"{counts['documents']:,} documents, {counts['words']:,} "
            f"words, {counts['bad']:,} bad records"
        )
        notes = {
            "earlier": "documents were done by an earlier run",
            "skipped": "stretches of text were skipped",
        }
        lines = [
            totals,
            *(f"{counts[name]:,} {note}" for name, note in notes.items() if counts[name]),
        ]
        lines += [
            f"{count:,} documents {name}"
            for name, count in counts.items()
            if name.startswith("without ")
        ]
        for task, labels in LABELS.items():
            lines.append(
                f"{task}: "
                + ", ".join(f"{counts[f'{task} {label}']:,} {label}" for label in labels)
            )
        return "\n".join(lines)


@dataclass(frozen=True)
class Job:
    options: Options
    shard_size: int
    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        """Wrong options are refused before anything is read or written."""
        check_thresholds(self.options.thresholds or {})
        if self.options.explain:
            analyzer_for(self.options).decider(explain=True)

    def to_stream(
        self, records: Iterable[Record | BadRecord], stream: BinaryIO, progress: Progress
    ) -> None:
        for result in run(
            shards(records, self.shard_size), self.options, self.jobs, self.scheduler
        ):
            for name, content in result.files.items():
                if self.options.format == "csv" and result.number:
                    stream.write(content.partition(b"\r\n")[2])  # one header is enough
                elif self.options.format != "brat" or name.endswith(".ann"):
                    stream.write(content)
            stream.flush()
            progress.add(result.tally)

    def to_folder(
        self, paths: Sequence[Path], fields: Fields, folder: Path, progress: Progress
    ) -> None:
        options, manifest = asdict(self.options), read_manifest(locate(self.options.model))
        job = {
            "input": fingerprint(input_files(paths, folder)),
            "model": [
                locate(options.pop("model")).name,
                options.pop("checksums"),
                manifest.thresholds,
            ],
            "options": options | {"fields": asdict(fields), "shard_size": self.shard_size},
        }
        with Output.open(folder, job) as output:

            def unfinished() -> Iterator[Shard]:
                for shard in shards(read_records(paths, fields, folder), self.shard_size):
                    if tally := output.finished(shard.number):
                        progress.add(tally, earlier=True)
                    else:
                        yield shard

            if self.options.format == "brat":
                output.add("annotation.conf", ANNOTATION_CONF.encode())
            for result in run(unfinished(), self.options, self.jobs, self.scheduler):
                output.write(result)
                progress.add(result.tally)
