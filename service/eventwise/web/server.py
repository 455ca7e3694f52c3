"""Runs the app under gunicorn."""

import ctypes
import gc
import logging
import math
import os
import resource
import shutil
import sys
import tempfile
from contextlib import suppress
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from threadpoolctl import threadpool_limits

from eventwise.classifiers.folder import read_manifest
from eventwise.cores import usable_cores
from eventwise.errors import EventwiseError
from eventwise.syntax.parser import default_parser
from eventwise.web import logs
from eventwise.web.settings import Settings

_DEFAULT_WORKERS = 4
# Every connection gets a thread, so none waits where the admission control cannot see it.
_CONNECTIONS = 500
_M_ARENA_MAX = -8


def serve(settings: Settings) -> None:
    for folder in settings.models().values():
        read_manifest(folder)  # fail before the port opens
    default_parser()  # before the fork, so that the workers share its memory
    # /dev/shm is writable even in a container whose file system is not.
    place = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    scratch, master = tempfile.mkdtemp(prefix="eventwise-", dir=place), os.getpid()
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = scratch  # read when prometheus_client is imported
    _prepare_process()
    try:
        _Server(settings, scratch).run()
    finally:
        if os.getpid() == master:
            shutil.rmtree(scratch, ignore_errors=True)


def _prepare_process() -> None:
    # With an arena for each thread, glibc keeps every thread's peak.
    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < 2 * _CONNECTIONS:
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (2 * _CONNECTIONS, hard))


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, scratch: str) -> None:
        from eventwise.web import app

        self.settings, self._scratch, self._app = settings, scratch, app
        cores = usable_cores()
        self._workers = settings.workers or min(cores, _DEFAULT_WORKERS)
        self._cores_each = max(1, cores // self._workers)
        gc.freeze()  # or the workers' collectors would touch, and so copy, the shared pages
        super().__init__()

    def load_config(self) -> None:
        from prometheus_client import multiprocess

        settings, forget = self.settings, multiprocess.mark_process_dead
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        options = {
            "bind": f"{host}:{settings.port}",
            "workers": self._workers,
            "worker_class": "eventwise.web.worker.Worker",
            "threads": _CONNECTIONS,
            "worker_connections": _CONNECTIONS,
            "keepalive": 0,
            "timeout": 120,
            "graceful_timeout": math.ceil(settings.time_budget) + 10,
            "limit_request_line": 8190,
            "worker_tmp_dir": self._scratch,
            "control_socket_disable": True,
            "logconfig_dict": logs.CONFIGURATION,
            "child_exit": lambda _, worker: forget(worker.pid),  # type: ignore[no-untyped-call]
            "proc_name": "eventwise",
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        """Runs in each worker: an inference session does not survive a fork."""
        threadpool_limits(1)  # the parser's products are too small to gain from threads
        try:
            analyzers = self._app.load_analyzers(self.settings, self._cores_each)
        except EventwiseError as error:
            logging.getLogger("eventwise.web").error("%s", error)
            sys.exit(Arbiter.APP_LOAD_ERROR)
        return self._app.create_app(self.settings, analyzers)
