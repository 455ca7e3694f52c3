"""eventwise serve"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from eventwise.cli import options
from eventwise.web.settings import Settings

_SECONDS = click.FloatRange(min=0, min_open=True)


def _setting(
    flag: str, meaning: str, **how: Any
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    name = flag.replace("-", "_")
    how.setdefault("default", getattr(Settings, name, None))
    return click.option(
        f"--{flag}", envvar=f"EVENTWISE_{name.upper()}", show_envvar=True, help=meaning, **how
    )


@click.command()
@_setting("host", "The address to listen on.")
@_setting("port", "The port to listen on.", type=click.IntRange(0, 65535))
@_setting(
    "workers", "Processes.  [default: one for each usable core, up to 4]", type=options.POSITIVE
)
@_setting(
    "model-dir",
    "A further model, named after its folder. Repeatable.",
    type=click.Path(path_type=Path),
    multiple=True,
    default=(),
)
@options.benepar
@_setting("max-characters", "In a request or batch.", type=options.POSITIVE)
@_setting("max-documents", "In a batch.", type=options.POSITIVE)
@_setting("max-spans", "Given events and pair ends in a request or batch.", type=options.POSITIVE)
@_setting(
    "max-in-flight", "Requests that a worker holds before it answers 503.", type=options.POSITIVE
)
@_setting("time-budget", "Seconds for a request, waiting included, before a 504.", type=_SECONDS)
@_setting("client-timeout", "Seconds in which a client must send its request.", type=_SECONDS)
@_setting(
    "api-keys",
    "Keys, separated by commas. Prefer the variable or the file: others can see a flag.",
    default=None,
)
@_setting("api-keys-file", "A file with a key on each line.", type=options.FILE)
@_setting(
    "cors-origins", "Origins that browsers may call from, separated by commas, or *.", default=None
)
def serve(
    model_dir: tuple[Path, ...],
    api_keys: str | None,
    api_keys_file: Path | None,
    cors_origins: str | None,
    **settings: Any,
) -> None:
    """Serve the HTTP API under gunicorn."""
    from eventwise.decoding import read_text
    from eventwise.web.server import serve as run

    keys = _listed(api_keys or "")
    if api_keys_file:
        keys += _listed(re.sub(r"(?m)^\s*#.*", "", read_text(api_keys_file)))
    if not keys and (api_keys is not None or api_keys_file):
        raise click.UsageError(
            f"{api_keys_file or '--api-keys'} holds no key, which would leave the service open."
        )
    origins = tuple(origin.rstrip("/") for origin in _listed(cors_origins or ""))
    run(Settings(model_dirs=model_dir, api_keys=keys, cors_origins=origins, **settings))


def _listed(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())
