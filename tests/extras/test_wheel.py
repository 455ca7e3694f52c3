import json
import subprocess
import sys

import requests

from support.processes import ROOT, free_port, running, wait_until
from support.texts import EXAMPLE


def test_the_wheel_runs_in_a_new_environment_without_torch(tmp_path):
    def run(*command, **options):
        return subprocess.run(
            command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True, **options
        ).stdout

    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", "new")
    tools = tmp_path / "new/bin"
    run(
        tools / "pip",
        "install",
        "--no-compile",
        "--constraint",
        ROOT / "constraints.txt",
        *tmp_path.glob("*.whl"),
    )
    assert "torch" not in run(tools / "pip", "list")

    # An empty cache makes this the user's first run, which fetches the parser.
    port, fresh = free_port(), {"EVENTWISE_CACHE_DIR": str(tmp_path / "cache")}
    with running(
        [tools / "eventwise", "serve", "--port", port, "--workers", 1], tmp_path / "log", fresh
    ):
        url = f"http://127.0.0.1:{port}"
        served = wait_until(
            lambda: requests.post(f"{url}/analyze", json={"text": EXAMPLE}, timeout=120), 300
        ).json()
        assert all(
            requests.get(url + route, timeout=60).ok for route in ("/", "/static/page.js", "/docs")
        )
    assert served["pairs"][0]["causal"]["label"] == "CAUSAL"
    assert json.loads(run(tools / "eventwise", "analyze", input=EXAMPLE)) == served
