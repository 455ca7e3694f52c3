import sys
from contextlib import ExitStack

from support.processes import EVENTWISE, free_port, running, wait_until
from support.texts import ARTICLE, read_lines, write_lines

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def test_a_job_outlives_one_of_two_workers(tmp_path, neural):
    source = write_lines(tmp_path / "in.jsonl", [{"id": n, "text": ARTICLE} for n in range(300)])
    port, out, log = free_port(), tmp_path / "out", tmp_path / "log"
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:
        stack.enter_context(running([*DASK, "scheduler", "--port", port, *LOOPBACK], log))
        worker = [*DASK, "worker", address, "--nthreads", 1, "--no-nanny", *LOOPBACK]
        workers = [stack.enter_context(running(worker, log)) for _ in range(2)]
        wait_until(lambda: log.read_text().count("Registered to") == 2)
        command = [
            *EVENTWISE,
            "analyze",
            source,
            "--output",
            out,
            "--shard-size",
            2000,
            "--scheduler",
            address,
        ]
        job = stack.enter_context(running(command, log))
        wait_until(lambda: len(list(out.glob("*.jsonl"))) > 6)
        assert job.poll() is None
        workers[0].kill()
        assert job.wait(300) == 0, log.read_text()
    replies = [
        reply for shard in sorted(out.glob("*.jsonl")) for reply in read_lines(shard.read_text())
    ]
    assert [reply["id"] for reply in replies] == list(range(300))
    assert replies[-1] == neural.analyze(ARTICLE, id=299).to_dict()
