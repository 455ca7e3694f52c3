import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests
import yaml

from support.processes import ROOT, free_port, running, wait_until
from support.texts import ARTICLE

DEPLOY = ROOT / "deploy"
TOOLS = Path(sys.executable).parent


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_alert_rules():
    run("promtool", "check", "config", DEPLOY / "prometheus/prometheus.yml")
    assert "SUCCESS" in run("promtool", "test", "rules", DEPLOY / "prometheus/alerts.test.yml")


def test_every_query_returns_data_from_a_real_prometheus(server, tmp_path):
    rules = yaml.safe_load((DEPLOY / "prometheus/alerts.yml").read_text())["groups"][0]["rules"]
    panels = json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]
    # Without its threshold, an alert's query must have a value on a healthy service.
    queries = [re.sub(r"(==|[<>]) [\d.]+$", "", rule["expr"]) for rule in rules]
    queries += [target["expr"] for panel in panels for target in panel["targets"]]
    config = (DEPLOY / "prometheus/prometheus.yml").read_text().replace("15s", "1s")
    config = config.replace("eventwise:8000", f"127.0.0.1:{server.port}").replace(
        "alerts.yml", str(DEPLOY / "prometheus/alerts.yml")
    )
    (tmp_path / "config.yml").write_text(config)
    address = f"127.0.0.1:{free_port()}"
    flags = {
        "config.file": tmp_path / "config.yml",
        "storage.tsdb.path": tmp_path / "data",
        "web.listen-address": address,
    }

    def has_data(query):
        reply = requests.get(f"http://{address}/api/v1/query", params={"query": query}, timeout=30)
        return reply.ok and any(
            each["value"][1] != "NaN" for each in reply.json()["data"]["result"]
        )

    with running(
        ["prometheus", *(f"--{flag}={value}" for flag, value in flags.items())], tmp_path / "log"
    ):
        wait_until(
            lambda: (
                server.post(json={"text": ARTICLE}).ok and has_data("count_over_time(up[1m]) > 3")
            )
        )
        assert [query for query in queries if not has_data(query)] == []


@pytest.mark.parametrize(
    "name", yaml.safe_load((DEPLOY / "kubernetes/kustomization.yaml").read_text())["resources"]
)
def test_kubernetes_manifests_fit_their_schemas(name):
    assert "passed for resource" in run(
        TOOLS / "kubernetes-validate", "--strict", DEPLOY / "kubernetes" / name
    )


def test_the_service_keeps_to_its_openapi_document(server, tmp_path):
    # A span can fit the schema and not the text, so a 422 for valid-looking data is right.
    options = [
        "--exclude-checks",
        "positive_data_acceptance",
        "--max-examples",
        40,
        "--seed",
        0,
        "--generation-database",
        "none",
    ]
    assert "passed" in run(
        TOOLS / "schemathesis", "run", f"{server.url}/openapi.json", *options, cwd=tmp_path
    )
