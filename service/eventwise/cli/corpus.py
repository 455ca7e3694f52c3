"""eventwise corpus"""

from pathlib import Path

import click

from eventwise.cli import options

_folder = click.argument("folder", type=options.NEW_FOLDER, default="corpus")
_labels = click.option(
    "--labels",
    type=options.NEW_FOLDER,
    default="data",
    help="The data folder of an eventwise clone.",
)


@click.group()
def corpus() -> None:
    """Rebuild the corpus that the shipped models were trained on."""


@corpus.command()
@_folder
@_labels
def fetch(folder: Path, labels: Path) -> None:
    """Get each public source at its pinned commit, into FOLDER (default: corpus)."""
    from eventwise.corpus import building

    for news in building.fetch(labels, folder):
        click.echo(news)


@corpus.command()
@_folder
@_labels
def build(folder: Path, labels: Path) -> None:
    """Join the sources in FOLDER with the labels, checking each marked word."""
    from eventwise.corpus import building

    for name, count in building.build(labels, folder).items():
        click.echo(f"{name}: {count:,} labels")
