"""Real processes on loopback."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from os import environ
from pathlib import Path

import psutil
import requests
from prometheus_client.parser import text_string_to_metric_families

EVENTWISE = [sys.executable, "-m", "eventwise"]
ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if result := condition():
                return result
        time.sleep(0.05)
    raise TimeoutError("the condition never held")


@contextmanager
def running(command, log, env=None):
    """The process, which is killed with all its children on the way out."""
    with log.open("ab") as output:
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, env={**environ, **(env or {})}
        )
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(process.pid).children(recursive=True)
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        process.kill()
        process.wait()


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def get(self, route, **options):
        return requests.get(self.url + route, timeout=120, **options)

    def post(self, route="/analyze", **options):
        return requests.post(self.url + route, timeout=120, **options)

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.get("/metrics").text)
        samples = (sample for family in families for sample in family.samples)
        return sum(
            s.value
            for s in samples
            if s.name == f"eventwise_{name}" and labels.items() <= s.labels.items()
        )

    def connect(self, sent=b""):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        connection.sendall(sent)
        return connection


@contextmanager
def serving(folder, *arguments, workers=1, env=None):
    port, log = free_port(), folder / "server.log"
    with running(
        [*EVENTWISE, "serve", "--port", port, "--workers", workers, *arguments], log, env
    ) as process:
        server = Server(process, port, log)
        wait_until(
            lambda: (
                process.poll() is not None
                or server.metric("model_workers", model="neural") == workers
            )
        )
        assert process.poll() is None, log.read_text()
        yield server


@contextmanager
def labelling(project, *arguments):
    port, log = free_port(), project.with_suffix(".log")
    with running([*EVENTWISE, "annotate", project, *arguments, "--port", port], log) as process:
        server = Server(process, port, log)
        wait_until(lambda: process.poll() is not None or server.get("/").ok)
        assert process.poll() is None, log.read_text()
        yield server
