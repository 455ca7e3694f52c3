"""The `eventwise` command. Each command imports its work only when it runs."""

import errno
from typing import Any

import click

from eventwise import __version__
from eventwise.cli.analyze import analyze
from eventwise.cli.annotate import annotate
from eventwise.cli.corpus import corpus
from eventwise.cli.evaluate import evaluate, reproduce
from eventwise.cli.serve import serve
from eventwise.cli.train import train
from eventwise.errors import EventwiseError

_EXTRAS = {
    "torch": "train",
    "transformers": "train",
    "onnx": "train",
    "matplotlib": "plots",
    "distributed": "cluster",
}


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """What a user can mend ends in a message, not a traceback."""
        try:
            return super().invoke(ctx)
        except EventwiseError as error:
            raise click.ClickException(str(error)) from error
        except ModuleNotFoundError as error:
            if not (extra := _EXTRAS.get(str(error.name).partition(".")[0])):
                raise
            raise click.ClickException(
                f"This needs {error.name}. In a clone of eventwise: pip install '.[{extra}]'"
            ) from error
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands,
    commands=[serve, analyze, train, evaluate, reproduce, annotate, corpus],
    context_settings={
        "show_default": True,
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
    },
)
@click.version_option(__version__)
def main() -> None:
    """Order in time, cause and habit, for the verbs of English text."""
