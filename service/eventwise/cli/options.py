"""Options that several commands share."""

from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
POSITIVE = click.IntRange(min=1)

model = click.option(
    "--model", "--model-dir", "model", default="neural", help="neural, classic, or a model folder."
)
benepar = click.option(
    "--benepar", metavar="MODEL", envvar="EVENTWISE_BENEPAR", show_envvar=True,
    help="Give classic models their trees from this benepar model.",
)  # fmt: skip
data = click.option(
    "--data",
    type=FILE,
    multiple=True,
    help="Labels: JSON Lines, or Bethard et al.'s XML. Repeatable.",
)
corpus = click.option("--corpus", type=FOLDER, help="A folder made by 'eventwise corpus build'.")
treebank = click.option(
    "--treebank", type=FOLDER, help="The WSJ .mrg files that an XML file points into."
)
text_field = click.option(
    "--text-field", default="text", help="The text's field in JSON Lines and CSV."
)
id_field = click.option(
    "--id-field", help="The id's field.  [default: id, or else the record's place]"
)
