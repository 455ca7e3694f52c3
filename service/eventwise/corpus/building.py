"""Fetches the public sources at their pinned commits, and joins them with our labels."""

import json
import shutil
import subprocess
import tempfile
import tomllib
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from eventwise.corpus.folder import Corpus
from eventwise.corpus.sitent import read_sitent
from eventwise.errors import DataError

_SITENT_SENTENCES = "sitent-sentences.json"
_STAMP = ".commit"


def fetch(labels: Path, root: Path) -> Iterator[str]:
    """Put each source under `root/corpora`, unless it is there. Yields what was done."""
    for name, source in tomllib.loads(_listed(labels, "sources.toml").read_text("utf-8")).items():
        target, commit = root / "corpora" / name, source["commit"]
        if (target / _STAMP).is_file() and (target / _STAMP).read_text() == commit:
            yield f"{name}: already at {commit[:12]}"
            continue
        if target.exists():
            raise DataError(f"{target} is not at commit {commit}. Remove it to have it fetched.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
            clone = Path(scratch, name)
            _checkout(source["repository"], commit, clone)
            shutil.rmtree(clone / ".git")
            (clone / _STAMP).write_text(commit)
            clone.rename(target)
        yield f"{name}: fetched {commit[:12]} ({source['licence']})"


def _checkout(repository: str, commit: str, clone: Path) -> None:
    clone.mkdir()
    # Offsets count line ends, so git must not convert them.
    git = ["git", "-C", str(clone), "-c", "core.autocrlf=false", "-c", "core.eol=lf"]
    for step in (
        ["init"],
        ["fetch", "--depth=1", "--", repository, commit],
        ["checkout", "FETCH_HEAD"],
    ):
        try:
            subprocess.run([*git, *step], check=True, capture_output=True, text=True)
        except FileNotFoundError as error:
            raise DataError("Fetching needs git, which is not installed.") from error
        except subprocess.CalledProcessError as error:
            raise DataError(
                f"{repository} could not be fetched at {commit}: {error.stderr.strip()}"
            ) from error


def build(labels: Path, root: Path) -> dict[str, int]:
    """Write `root/labels`, once every marked word has been checked. Returns each file's labels."""
    target, counts = root / "labels", {}
    if target.resolve() == labels.resolve():
        raise DataError(f"{labels} is where the labels come from. Build into another folder.")
    target.mkdir(parents=True, exist_ok=True)
    for path in (
        _listed(labels, "sources.toml"),
        _listed(labels, "splits.tsv"),
        *labels.glob("teacher-*.tsv"),
    ):
        shutil.copyfile(path, target / path.name)
    corpus = Corpus(root)
    files = {path.name: list(_checked(path, corpus)) for path in sorted(labels.glob("*.jsonl"))}
    if (labels / _SITENT_SENTENCES).exists():
        files["clauses-sitent.jsonl"] = list(
            _sitent(corpus, json.loads((labels / _SITENT_SENTENCES).read_bytes()))
        )
    for name, records in files.items():
        (target / name).write_text(
            "".join(json.dumps(record) + "\n" for record in records), "utf-8"
        )
        counts[name] = len(records)
    return counts


def word_check(content: str, record: dict[str, Any]) -> str:
    """A checksum of the marked words, which pins them without quoting them."""
    words = [
        content[slice(*record[name])] for name in ("verb", "first", "second") if name in record
    ]
    return f"{zlib.crc32(' '.join(words).encode()):08x}"


def _checked(path: Path, corpus: Corpus) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        record = json.loads(line)
        if "file" in record and word_check(
            corpus.text(record["source"], record["file"]), record
        ) != record.pop("check"):
            raise DataError(
                f"{path}, line {number}: {record['source']}/{record['file']} "
                "has other words at the marked "
                "places. Remove that source's folder and fetch it again."
            )
        yield record


def _sitent(corpus: Corpus, sentences: dict[str, list[list[int]]]) -> Iterator[dict[str, Any]]:
    splits = {
        file: split
        for split in ("train", "dev", "test")
        for source, file in corpus.files(split)
        if source == "sitent"
    }
    for file, bounds in sentences.items():
        xml = (
            corpus.root
            / "corpora"
            / "sitent"
            / Path(file.replace("raw_text", "annotations_xml")).with_suffix(".xml")
        )
        for verb, label in read_sitent(xml):
            sentence = bounds[bisect_right(bounds, verb.start, key=lambda each: each[0]) - 1]
            if sentence[0] <= verb.start and verb.end <= sentence[1]:
                place = {
                    "source": "sitent",
                    "file": file,
                    "split": splits[file],
                    "sentence": sentence,
                }
                yield place | {"verb": [verb.start, verb.end], "habituality": label}


def _listed(labels: Path, name: str) -> Path:
    if not (labels / name).is_file():
        raise DataError(
            f"{labels / name} is missing. Run this in a clone of eventwise, "
            "or name its data folder with --labels."
        )
    return labels / name
