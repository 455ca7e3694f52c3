"""Finds spaCy's English model, which is not on PyPI, and fetches it once if need be."""

import asyncio
import hashlib
import importlib.util
import os
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from eventwise.errors import ModelError

PARSER_NAME = "en_core_web_sm"
PARSER_VERSION = "3.8.0"
PARSER = f"{PARSER_NAME}-{PARSER_VERSION}"

_PACKAGE = f"noarch/spacy-model-{PARSER}-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def parser_path() -> Path:
    """The parser's folder: an installed package of the right version, or else the cache."""
    package = importlib.util.find_spec(PARSER_NAME)
    if package and package.origin and (installed := Path(package.origin).parent / PARSER).is_dir():
        return installed
    cached = Path(os.environ.get("EVENTWISE_CACHE_DIR") or user_cache_path("eventwise")) / PARSER
    if not cached.is_dir():
        print(f"Fetching the parser {PARSER} (15 MB, once) into {cached} ...", file=sys.stderr)
        try:
            _fetch(cached)
        except Exception as error:  # rattler's errors share no base class
            raise ModelError(
                f"The parser {PARSER} could not be fetched into {cached}: {error}. Install it with "
                f"'python -m spacy download {PARSER} --direct', or set EVENTWISE_CACHE_DIR to a "
                "writable folder."
            ) from error
    return cached


def _fetch(target: Path) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Channel, Client
    from rattler.package_streaming import download_to_path, extract

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        archive = Path(scratch, Path(_PACKAGE).name)
        url = f"{Channel('conda-forge').base_url.rstrip('/')}/{_PACKAGE}"
        # A bare Client looks up no cloud credentials. The thread is for callers such as
        # notebooks, whose own thread already runs an event loop.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, download_to_path(Client(), url, archive)).result()
        if hashlib.sha256(archive.read_bytes()).hexdigest() != _SHA256:
            raise ValueError("the download has the wrong checksum")
        extract(archive, Path(scratch, "package"))
        try:
            next(Path(scratch, "package").rglob(PARSER + "/config.cfg")).parent.rename(target)
        except OSError:
            if not target.is_dir():  # otherwise another process was quicker
                raise


if __name__ == "__main__":
    try:
        print(parser_path())
    except ModelError as failure:
        sys.exit(str(failure))
