"""eventwise analyze"""

import sys
from collections.abc import Iterator
from dataclasses import fields as members
from pathlib import Path
from typing import Any, get_args

import click

from eventwise.analysis import LABELS, Analysis, Newlines, OffsetUnit
from eventwise.classifiers.folder import SHIPPED, locate, read_manifest
from eventwise.cli import options
from eventwise.jobs.records import BadRecord, Fields, Record

_STDIN = Path("-")
_ONE_FILE_EACH = ("brat", "timeml", "html")
#: The exit status when the job ran to its end, but some records could not be read.
SOME_RECORDS_BAD = 3


def _thresholds(
    _: click.Context, __: click.Parameter, rules: tuple[str, ...]
) -> dict[str, dict[str, float]]:
    thresholds: dict[str, dict[str, float]] = {}
    for rule in rules:
        name, _equals, least = rule.partition("=")
        task, _dot, label = name.partition(".")
        try:
            thresholds.setdefault(task, {})[label] = float(least)
        except ValueError as error:
            raise click.BadParameter(
                f"write it as TASK.LABEL=NUMBER, with a task of {', '.join(LABELS)}"
            ) from error
    return thresholds


@click.command()
@click.argument(
    "inputs",
    metavar="[INPUT]...",
    nargs=-1,
    type=click.Path(exists=True, allow_dash=True, path_type=Path),
)
@options.model
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "json", "jsonl", "csv", *_ONE_FILE_EACH]),
    help="[default: table on a terminal, otherwise JSON, a document a line]",
)
@click.option("--offsets", type=click.Choice(get_args(OffsetUnit)), default="codepoint")
@click.option(
    "--newlines",
    type=click.Choice(get_args(Newlines)),
    default="auto",
    help="sentence: each line is one sentence.",
)
@click.option(
    "--threshold",
    "thresholds",
    multiple=True,
    callback=_thresholds,
    help="For example causal.CAUSAL=0.35. Repeatable.",
)
@click.option("--explain", is_flag=True, help="Give each label's reasons (classic models).")
@options.benepar
@options.text_field
@options.id_field
@click.option(
    "--keep-field", "keep", multiple=True, help="Copy this field into the output. Repeatable."
)
@click.option(
    "--output",
    type=options.NEW_FOLDER,
    help="Write shards into this folder. The same command resumes.",
)
@click.option("--jobs", type=options.POSITIVE, default=1, help="Local processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option(
    "--shard-size", type=options.POSITIVE, default=50_000, help="Characters of input in a shard."
)
def analyze(
    inputs: tuple[Path, ...],
    model: str,
    form: str | None,
    text_field: str,
    id_field: str | None,
    keep: tuple[str, ...],
    output: Path | None,
    jobs: int,
    scheduler: str | None,
    shard_size: int,
    **how: Any,
) -> None:
    """Analyse text files, folders, JSON Lines or CSV (gzipped too), or standard input."""
    from eventwise.jobs.inputs import is_one_text
    from eventwise.jobs.job import Job, Progress
    from eventwise.jobs.work import Options

    inputs = inputs or (_STDIN,)
    form = form or ("table" if sys.stdout.isatty() and not output else "jsonl")
    fields, alone = Fields(text_field, id_field, keep), is_one_text(inputs)
    if alone and fields != Fields():
        raise click.UsageError("Plain text has no fields. Name a .jsonl or .csv file instead.")
    _check(inputs, form, keep, output, alone)
    model = model if model in SHIPPED else str(locate(model))
    checksums = read_manifest(locate(model)).files
    job = Job(
        Options(model, checksums, "jsonl" if form == "json" else form, keep=keep, **how),
        shard_size,
        jobs,
        scheduler,
    )
    progress = Progress(bar=bool(output) or not (alone or sys.stdout.isatty()))
    if output:
        job.to_folder(inputs, fields, output, progress)
    else:
        job.to_stream(_records(inputs, fields), sys.stdout.buffer, progress)
    if output or not alone:
        click.echo(progress.summary(), err=True)
    if progress.counts["bad"]:
        sys.exit(SOME_RECORDS_BAD if progress.counts["documents"] else 1)


def _check(
    inputs: tuple[Path, ...], form: str, keep: tuple[str, ...], output: Path | None, alone: bool
) -> None:
    from eventwise.formats.csv import COLUMNS

    if output and not all(path.is_file() or path.is_dir() for path in inputs):
        raise click.UsageError("--output needs files to read, since a stream cannot be resumed.")
    if form in _ONE_FILE_EACH and not output and not alone:
        raise click.UsageError(
            f"--format {form} makes a file for each document. Name a folder with --output."
        )
    if keep and form not in ("json", "jsonl", "csv"):
        raise click.UsageError(f"--format {form} has no place for --keep-field. Use jsonl or csv.")
    taken = COLUMNS if form == "csv" else [member.name for member in members(Analysis)]
    if clash := next((name for name in keep if name in taken), None):
        raise click.UsageError(
            f"--keep-field {clash}: the output has a field of that name. Rename it in the input."
        )


def _records(inputs: tuple[Path, ...], fields: Fields) -> Iterator[Record | BadRecord]:
    from eventwise.jobs.inputs import read_records, text_record

    for path in inputs:
        if path != _STDIN:
            yield from read_records([path], fields)
            continue
        if sys.stdin.isatty():
            click.echo("Type or paste text, then press Ctrl-D.", err=True)
        yield text_record(sys.stdin.buffer.read(), "standard input", None)
