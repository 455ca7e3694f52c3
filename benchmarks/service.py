"""The service under gunicorn, on loopback."""

import json
import random
import string
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import psutil
import spacy

from benchmarks.common import SENTENCE, Rows, megabytes, repeated, seconds, words
from eventwise import Analyzer
from eventwise.syntax.download import parser_path
from eventwise.web.settings import Settings
from support.processes import Server, serving

_UNSEEN_REQUESTS = 10_000


def post(server: Server, text: str) -> None:
    connection = HTTPConnection("127.0.0.1", server.port, timeout=300)
    connection.request(
        "POST", "/analyze", json.dumps({"text": text}), {"Content-Type": "application/json"}
    )
    response = connection.getresponse()
    body = response.read()
    connection.close()
    if response.status != 200:
        raise RuntimeError(body)


def http(texts: list[str], scratch: Path) -> Rows:
    analyzer, stock = Analyzer(), spacy.load(parser_path())
    with serving(scratch, workers=2) as server, ThreadPoolExecutor(6) as clients:
        alone = min(seconds(lambda: list(map(analyzer.analyze, texts))) for _ in range(2))
        served = (
            min(
                seconds(lambda: list(clients.map(lambda text: post(server, text), texts * 3)))
                for _ in range(2)
            )
            / 3
        )
        result = (
            f"{words(texts) / served:,.0f} words/s, {alone / served:.2f} "
            "times the library on one core"
        )
        yield "articles over HTTP, two workers, six clients", result, "at least 1.6"
        times = [(seconds(post, server, SENTENCE), seconds(stock, SENTENCE)) for _ in range(200)]
        ours, theirs = map(median, zip(*times, strict=True))
        yield (
            "one sentence over HTTP, median",
            f"{1000 * ours:.1f} ms, {ours / theirs:.1f} times (a) in process",
            "at most 3",
        )


def memory(texts: list[str], scratch: Path) -> Rows:
    chooser = random.Random(0)

    def unseen() -> str:
        return "The {} {}ed and {}ed.".format(
            *("".join(chooser.choices(string.ascii_lowercase, k=7)) for _ in range(3))
        )

    with serving(scratch) as server:
        (worker,) = psutil.Process(server.process.pid).children()

        for text in texts:
            post(server, text)
        yield (
            "a worker's peak memory on articles",
            f"{megabytes(worker.pid, 'VmHWM')} MB",
            "under 600",
        )
        levels = []
        for count in (500, _UNSEEN_REQUESTS):
            for _ in range(count):
                post(server, unseen())
            levels.append(megabytes(worker.pid, "VmRSS"))
        yield (
            f"before and after {_UNSEEN_REQUESTS:,} requests of unseen words",
            "{} MB, {} MB".format(*levels),
            "level",
        )
        for name, text in {
            "prose": "\n\n".join(texts),
            "a token for each character": "a ; (((!!! ",
        }.items():
            spent = seconds(post, server, repeated(text, Settings.max_characters))
            yield (
                f"at the size limit: {name}",
                f"{megabytes(worker.pid, 'VmHWM')} MB peak, {spent:.0f} s",
                f"under 1,000 MB and {Settings.time_budget:.0f} s",
            )


def start(_: list[str], scratch: Path) -> Rows:
    def until_ready() -> float:
        server = serving(scratch)
        spent = seconds(server.__enter__)
        server.__exit__(None, None, None)
        return spent

    load = [
        sys.executable,
        "-c",
        f"import os, spacy; spacy.load({str(parser_path())!r}); os._exit(0)",
    ]
    times = [(until_ready(), seconds(subprocess.check_call, load)) for _ in range(3)]
    ours, theirs = map(median, zip(*times, strict=True))
    yield (
        "ready after start",
        f"{ours:.1f} s, {ours / theirs:.1f} times (a)'s import and load",
        "at most 3",
    )
