"""Runs shards in this process, on local cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any

from threadpoolctl import threadpool_limits

from eventwise.errors import EventwiseError, OptionError
from eventwise.jobs.work import Options, Result, Shard, run_shard

#: Shards handed out for each worker. More would only hold more of the corpus in memory.
_AHEAD = 3


def run(
    shards: Iterable[Shard], options: Options, jobs: int, scheduler: str | None
) -> Iterator[Result]:
    """The shards' results, in order."""
    if scheduler:
        yield from _on_cluster(shards, options, scheduler)
    elif jobs == 1:
        with threadpool_limits(1):
            yield from (run_shard(shard, options) for shard in shards)
    else:
        yield from _on_cores(shards, options, jobs)


def _on_cores(shards: Iterable[Shard], options: Options, jobs: int) -> Iterator[Result]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield from _in_order(
            shards, lambda shard: pool.submit(run_shard, shard, options), lambda: jobs
        )
    except BrokenExecutor as error:
        raise EventwiseError(
            "A worker was killed, perhaps for memory. With --output, the same command resumes."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1)
    threading.Thread(target=follow_parent, daemon=True).start()  # or kill -9 would orphan it


def _on_cluster(shards: Iterable[Shard], options: Options, scheduler: str) -> Iterator[Result]:
    import distributed

    dask: Any = distributed
    try:
        client = dask.Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OptionError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        # The scheduler gives a dead worker's shards to the others.
        try:
            yield from _in_order(
                shards,
                lambda shard: client.submit(run_shard, shard, options, pure=False),
                lambda: max(1, sum(client.nthreads().values())),
            )
        except (dask.KilledWorker, dask.CancelledError, OSError) as error:
            raise EventwiseError(
                f"The cluster failed ({error}). With --output, the same command resumes."
            ) from error


def _in_order(
    shards: Iterable[Shard], submit: Callable[[Shard], Any], workers: Callable[[], int]
) -> Iterator[Result]:
    running: deque[Any] = deque()
    for shard in shards:
        running.append(submit(shard))
        while len(running) >= _AHEAD * workers():
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
