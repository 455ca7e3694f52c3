"""Corpus jobs: two workers against one, and memory as the corpus grows."""

import subprocess
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import Rows, megabytes
from support.processes import EVENTWISE
from support.texts import write_lines

_DOCUMENTS = 20


def corpus_jobs(texts: list[str], scratch: Path) -> Rows:
    def job(documents: int, jobs: int) -> tuple[float, int]:
        records = [
            {"id": number, "text": text}
            for number, text in enumerate(islice(cycle(texts), documents))
        ]
        source = write_lines(scratch / "corpus.jsonl", records)
        command = [
            *EVENTWISE,
            "analyze",
            source,
            "--jobs",
            str(jobs),
            "--output",
            scratch / f"{documents}-{jobs}",
        ]
        started = time.perf_counter()
        process, peak = subprocess.Popen(command, stderr=subprocess.DEVNULL), 0
        while process.poll() is None:  # getrusage would count this process's memory too
            peak = max(peak, megabytes(process.pid, "VmHWM"))
            time.sleep(0.1)
        if process.returncode:
            raise RuntimeError(f"the job ended with status {process.returncode}")
        return time.perf_counter() - started, peak

    (_, small), (one, large), (two, _) = (
        job(_DOCUMENTS, 1),
        job(10 * _DOCUMENTS, 1),
        job(10 * _DOCUMENTS, 2),
    )
    yield (
        f"a job of {10 * _DOCUMENTS} articles, `--jobs 2` against 1, start included",
        f"{one / two:.2f} times as fast",
        "at least 1.6",
    )
    yield (
        f"a job's peak memory on {_DOCUMENTS} and {10 * _DOCUMENTS} articles",
        f"{small} MB, {large} MB",
        "level",
    )
