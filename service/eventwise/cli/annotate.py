"""eventwise annotate"""

import json
import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import click

from eventwise.annotation.ledger import read_ledger
from eventwise.annotation.project import Item, Project
from eventwise.cli import options
from eventwise.cli.analyze import SOME_RECORDS_BAD
from eventwise.jobs.records import BadRecord, Fields

Command = Callable[..., None]
_project = click.argument(
    "path", metavar="PROJECT", type=click.Path(dir_okay=False, path_type=Path)
)


def _adding(command: Command) -> Command:
    inputs = click.argument(
        "inputs", metavar="[INPUT]...", nargs=-1, type=click.Path(exists=True, path_type=Path)
    )
    labellers = click.option(
        "--labellers", type=click.IntRange(1, 2), help="People who label each item.  [default: 2]"
    )
    return _project(inputs(options.model(options.text_field(options.id_field(labellers(command))))))


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = not args or args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["serve", *args])


@click.group(cls=_ServeByDefault)
def annotate() -> None:
    """Label your own text. 'eventwise annotate PROJECT INPUT...' adds, then serves."""


@annotate.command()
@_adding
def add(**adding: Any) -> None:
    """Add the pairs and clauses of texts or .mrg trees to PROJECT, which is made if need be."""
    if not adding["inputs"] and not adding["labellers"]:
        raise click.UsageError("Name the texts or trees to add.")
    if not _add(**adding):
        sys.exit(SOME_RECORDS_BAD)


@annotate.command()
@_adding
@click.option("--port", type=click.IntRange(0, 65535), default=8001)
@click.option(
    "--order",
    type=click.Choice(["random", "uncertain"]),
    default="random",
    help="uncertain: least confident first.",
)
def serve(port: int, order: str, **adding: Any) -> None:
    """Serve the labelling page on loopback, after adding any INPUT."""
    from werkzeug.serving import make_server

    from eventwise.annotation.app import create_app

    _add(**adding)
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = make_server(
        "127.0.0.1",
        port,
        create_app(adding["path"], uncertain_first=order == "uncertain"),
        threaded=True,
    )
    click.echo(
        f"Label at http://127.0.0.1:{server.server_port}/ (Ctrl-C "
        "stops; every answer is saved at once)."
    )
    server.serve_forever()


def _add(
    path: Path,
    inputs: tuple[Path, ...],
    model: str,
    text_field: str,
    id_field: str | None,
    labellers: int | None,
) -> bool:
    """Whether every record could be read."""
    with Project.open(path, create=bool(inputs)) as project:
        if labellers:
            project.set_labellers(labellers)
        if not inputs:
            return True
        items, problems = _find_items(inputs, model, Fields(text_field, id_field))
        for problem in problems:
            click.echo(problem, err=True)
        added = project.add(items)
        click.echo(
            f"Added {added:,} items. {path} has {project.count('pair'):,} pairs "
            f"and {project.count('clause'):,} clauses."
        )
        return not problems


def _find_items(
    inputs: tuple[Path, ...], model: str, fields: Fields
) -> tuple[list[Item], list[str]]:
    from tqdm import tqdm

    from eventwise.analyzer import Analyzer
    from eventwise.annotation import sources
    from eventwise.jobs.inputs import input_files, read_file

    analyzer, items, problems = Analyzer(model), list[Item](), []
    for file, name, known in tqdm(
        list(input_files(inputs)), unit=" files", disable=None, leave=False
    ):
        if file.suffix.lower() in sources.TREE_SUFFIXES:
            items += sources.tree_items(file, analyzer)
            continue
        for record in read_file(file, name, known, fields):
            if isinstance(record, BadRecord):
                problems.append(str(record))
                continue
            analysis = analyzer.analyze(record.text)
            items += sources.text_items(str(record.id), record.text, analysis)
            problems += [
                f"{record.place}: skipped {s.start} to {s.end} ({s.reason})"
                for s in analysis.skipped
            ]
    return sources.in_enough_documents(items), problems


@annotate.command()
@_project
@click.option("--format", "form", type=click.Choice(["table", "json"]), default="table")
def agreement(path: Path, form: str) -> None:
    """Report how well the labellers agree."""
    from eventwise.annotation import agreement as measuring

    with Project.open(path) as project:
        report = measuring.agreement(list(read_ledger(project).values()))
    if form == "json":
        click.echo(json.dumps(report, indent=2))
    else:
        click.echo(
            measuring.agreement_tables(report)
            if report
            else "No item has been labelled by two people yet."
        )


@annotate.command()
@_project
@click.option(
    "--out",
    "--output",
    "out",
    type=click.File("w", atomic=True),
    default="-",
    help="The JSON Lines file to write.",
)
def export(path: Path, out: IO[str]) -> None:
    """Write the settled labels, for 'eventwise train' and 'eventwise evaluate'."""
    from eventwise.annotation.exchange import settled_records

    with Project.open(path) as project:
        if Path(out.name).exists() and path.samefile(out.name):
            raise click.UsageError("--out names the project itself.")
        records, entries = list(settled_records(project)), read_ledger(project).values()
    out.write("".join(json.dumps(record) + "\n" for record in records))
    disputed = sum(entry.disputed for entry in entries)
    click.echo(
        f"{len(records):,} settled items. Left out: {disputed:,} that await a third person, and "
        f"{len(entries) - len(records) - disputed:,} that lack an answer.",
        err=True,
    )


@annotate.command("import")
@_project
@click.argument("files", nargs=-1, required=True, type=options.FILE)
def import_labels(path: Path, files: tuple[Path, ...]) -> None:
    """Take JSON Lines labels into PROJECT as settled."""
    from eventwise.annotation.exchange import import_examples
    from eventwise.corpus.labels import read_labels

    examples = [example for file in files for example in read_labels(file)]
    with Project.open(path, create=True) as project:
        counts = import_examples(project, examples)
    click.echo(f"Imported {counts['new']:,} items; {counts['known']:,} were there already.")
    if counts["conflicting"]:
        click.echo(
            f"{counts['conflicting']:,} differ from labels that are "
            "settled already, and were not taken.",
            err=True,
        )
        sys.exit(SOME_RECORDS_BAD)
