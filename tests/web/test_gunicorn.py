"""Load and faults, against real gunicorn."""

import json
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from eventwise.classifiers.folder import locate
from support.processes import EVENTWISE, free_port, serving, wait_until
from support.texts import ARTICLE, EXAMPLE

LONG = {"text": f"{ARTICLE}\n\n" * 500}
JSON = {"Content-Type": "application/json"}
HEAD = b"POST /analyze HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("pair"), "--client-timeout", 3, workers=2) as server:
        yield server


@pytest.fixture(scope="module")
def narrow(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("narrow"), env={"EVENTWISE_MAX_IN_FLIGHT": "2"}) as server:
        yield server


def request_bytes(fields):
    body = json.dumps(fields).encode()
    return HEAD + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def answer(connection):
    with connection, connection.makefile("rb") as stream:
        head, _, body = stream.read().partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)


def test_metrics_sum_over_workers_and_survive_a_kill(pair):
    before = pair.metric("documents_total")
    with ThreadPoolExecutor(4) as pool:
        assert {
            r.status_code for r in pool.map(lambda _: pair.post(json={"text": ARTICLE}), range(12))
        } == {200}
    assert pair.metric("documents_total") == before + 12
    assert (
        pair.metric("predictions_total", task="temporal")
        == pair.metric("confidence_count", task="causal")
        > 0
    )

    master = psutil.Process(pair.process.pid)
    old = master.children()
    for worker in old:
        worker.kill()
    wait_until(
        lambda: (
            len(set(master.children()) - set(old)) == 2
            and pair.metric("model_workers", model="neural") == 2
        )
    )
    assert pair.metric("documents_total") == before + 12
    assert pair.post(json={"text": EXAMPLE}).ok


def test_logs_are_json_with_the_request_id_and_no_text(pair):
    reply = pair.post(
        json={"text": "Zebulon sneezed."},
        params={"id": "Zebulon"},
        headers={"X-Request-ID": "trace-1"},
    )
    assert reply.headers["X-Request-ID"] == "trace-1"
    assert (
        pair.get("/Zebulon", headers={"X-Request-ID": '"Zebulon"'})
        .headers["X-Request-ID"]
        .isalnum()
    )
    assert answer(pair.connect(b"Zebulon sneezed\r\n\r\n"))[1]["code"] == "malformed_request"
    lines = [json.loads(line) for line in pair.log.read_text().splitlines()]
    assert [line["status"] for line in lines if line.get("request_id") == "trace-1"] == [200]
    assert "Zebulon" not in pair.log.read_text() + pair.get("/metrics").text


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b'{"text": ', 400),
        (b"[" * 100_000, 400),
        (b'{"text": "caf\xe9"}', 400),
        (b'{"text": "a", "id": NaN}', 400),
        (b'{"text": "a", "id": ' + b"9" * 5000 + b"}", 400),
        (b"[]", 422),
        (b'{"text": "He ran\\u0000 and \\ud800 hid.", "id": "\\udfff"}', 200),
        (b'{"text": "He ran \\ud800 and hid.", "id": "\\udfff", "format": "timeml"}', 200),
        (json.dumps({"text": EXAMPLE, "events": [{"start": 9, "end": 14}] * 10_000}).encode(), 200),
        (json.dumps({"text": EXAMPLE, "events": [{"start": 9, "end": 14}] * 10_001}).encode(), 413),
    ],
    ids=range(11),
)
def test_odd_bodies_never_give_a_500(pair, body, status):
    assert pair.post(data=body, headers=JSON).status_code == status


def test_oversize_bodies_are_refused_before_they_end(pair):
    assert answer(pair.connect(HEAD + b"Content-Length: 999999999\r\n\r\n"))[0] == 413
    chunk = b"100000\r\n" + b" " * 0x100000 + b"\r\n"
    assert answer(pair.connect(HEAD + b"Transfer-Encoding: chunked\r\n\r\n" + 4 * chunk))[0] == 413
    assert pair.post(data=b" " * 20_000_000, headers=JSON).json()["code"] == "too_large"


def test_chunked_bodies(pair):
    assert (
        len(
            pair.post(data=iter([b'{"text": "He ran', b' and hid."}']), headers=JSON).json()[
                "events"
            ]
        )
        == 2
    )
    assert answer(pair.connect(HEAD + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n"))[0] == 400


def test_a_stalled_client_is_cut_off(pair):
    status, problem = answer(pair.connect(HEAD + b'Content-Length: 99\r\n\r\n{"text'))
    assert (status, problem["code"]) == (400, "malformed_body")


def test_slow_clients_hold_no_slot(narrow):
    with ExitStack() as stack:
        for sent in (
            b"",
            b"POST /ana",
            HEAD + b"Content-Length: 99\r\n\r\n{",
            b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n",
        ) * 25:
            stack.enter_context(narrow.connect(sent))
        assert narrow.post(json={"text": EXAMPLE}).ok


def test_a_full_worker_sheds_load_and_drops_vanished_clients(narrow):
    wait_until(lambda: narrow.metric("in_flight_requests") == 0)
    done = narrow.metric("documents_total")
    with narrow.connect(request_bytes(LONG)):
        wait_until(lambda: narrow.metric("in_flight_requests") == 1)
        assert narrow.post(json={"text": EXAMPLE}).ok  # a short text need not wait for the long
        assert narrow.metric("documents_total") == done + 1
        with narrow.connect(request_bytes(LONG)):
            wait_until(lambda: narrow.metric("in_flight_requests") == 2)
            time.sleep(0.5)  # it is counted while it is read, a moment before it takes its slot
            refused = wait_until(lambda: [r for r in [narrow.post(json={"text": ""})] if not r.ok])[
                0
            ]
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
            assert narrow.get("/healthz").ok
    wait_until(lambda: narrow.metric("in_flight_requests") == 0)
    assert narrow.metric("rejections_total", code="client_gone") >= 1


def test_the_time_budget_and_a_key_file(tmp_path):
    (tmp_path / "keys").write_bytes(b"\xef\xbb\xbf# ours\r\n\r\nsecret\r\n")
    with serving(tmp_path, "--time-budget", 0.05, "--api-keys-file", tmp_path / "keys") as server:
        assert server.post(json=LONG).status_code == 401
        late = server.post(json=LONG, headers={"Authorization": "Bearer secret"})
        assert (late.status_code, late.json()["code"]) == (504, "time_budget_exceeded")


def test_sigterm_finishes_the_requests_in_flight(tmp_path):
    with serving(tmp_path) as server:
        connection = server.connect(request_bytes({"text": f"{ARTICLE}\n\n" * 100}))
        wait_until(lambda: server.metric("in_flight_requests") == 1)
        server.process.terminate()
        status, reply = answer(connection)
        assert (status, len(reply["sentences"])) == (200, 500)
        assert server.process.wait(60) == 0


def test_a_corrupt_model_stops_the_start(tmp_path):
    folder = shutil.copytree(locate("classic"), tmp_path / "mine")
    (folder / "weights.npz").write_bytes(b"")
    command = [*EVENTWISE, "serve", "--port", str(free_port()), "--model-dir", folder]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Error: {folder / 'weights.npz'} is corrupt")
