import json
import logging

import pytest

from eventwise.cores import usable_cores
from eventwise.web.app import create_app
from eventwise.web.logs import JsonFormatter
from eventwise.web.settings import Settings
from support.texts import ARTICLE, EXAMPLE

JSON = "application/json"


@pytest.fixture
def make_client(neural, classic):
    return lambda **settings: create_app(
        Settings(**settings), {"neural": neural, "classic": classic}
    ).test_client()


@pytest.fixture
def client(make_client):
    return make_client(max_characters=1000, max_documents=5, max_spans=10)


def assert_problem(response, status, code, detail=""):
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert (response.json["status"], response.json["code"]) == (status, code)
    assert detail in response.json["detail"]


def test_json_and_plain_text_give_the_librarys_answer(client, neural):
    text = "\ufeff😀 " + ARTICLE.replace("\n", "\r\n")
    rule = {"causal": {"CAUSAL": 0.1}}
    expected = neural.analyze(text, id="a", offsets="utf8", thresholds=rule).to_dict()
    options = {"id": "a", "offsets": "utf8", "thresholds": rule}
    assert client.post("/analyze", json={"text": text} | options).json == expected
    query = options | {"thresholds": json.dumps(rule)}
    assert (
        client.post("/analyze", data=text, content_type="text/plain", query_string=query).json
        == expected
    )


def test_a_declared_charset_is_honoured(client):
    response = client.post(
        "/analyze",
        data="The café closed.".encode("cp1252"),
        content_type="text/plain; charset=windows-1252",
    )
    assert response.json["events"][0]["subject"]["text"] == "The café"


@pytest.mark.parametrize(
    ("fields", "status", "code", "detail"),
    [
        ({"txet": "a"}, 422, "invalid_field", "txet: Unknown field"),
        ({"text": 5}, 422, "invalid_field", "text"),
        ({"id": [1]}, 422, "invalid_field", "id"),
        ({"model": "other"}, 422, "invalid_field", "neural, classic"),
        ({"explain": True}, 422, "invalid_field", "cannot explain"),
        (
            {"thresholds": {"causal": {"CAUSAL": 2}}},
            422,
            "invalid_field",
            "thresholds.causal.CAUSAL",
        ),
        ({"thresholds": {"causal": {"CAUSE": 0.2}}}, 422, "invalid_field", "CAUSAL, NO-REL"),
        (
            {"events": [{"start": 0, "end": 3}, {"start": True, "end": 3}]},
            422,
            "invalid_span",
            "events[1].start",
        ),
        ({"events": [{"start": 9, "end": 10**30}]}, 422, "invalid_span", "events[0]"),
        ({"events": [{"start": 0, "end": 3}] * 11}, 413, "too_large", "spans"),
        ({"text": "a" * 1001}, 413, "too_large", "1,000"),
    ],
)
def test_bad_fields(client, fields, status, code, detail):
    assert_problem(client.post("/analyze", json={"text": EXAMPLE} | fields), status, code, detail)


def test_routing_errors_are_problems_too(client):
    assert_problem(client.get("/nowhere"), 404, "not_found")
    assert_problem(client.get("/analyze"), 405, "method_not_allowed", "POST")
    assert_problem(client.post("/analyze", data={"text": "a"}), 415, "unsupported_media_type", JSON)


def test_a_batch_keeps_order_and_isolates_bad_documents(client):
    documents = [
        {"id": 1, "text": ARTICLE},
        {"id": "b"},
        None,
        {"id": 4, "text": "a", "events": [{"start": 0, "end": 9}]},
        {"text": EXAMPLE},
    ]
    results = client.post("/analyze/batch", json={"documents": documents, "offsets": "utf16"}).json[
        "results"
    ]
    assert [(each["id"], each.get("error", {}).get("code")) for each in results] == [
        (1, None),
        ("b", "invalid_field"),
        (None, "invalid_field"),
        (4, "invalid_span"),
        (None, None),
    ]
    assert results[0] == client.post("/analyze", json=documents[0] | {"offsets": "utf16"}).json
    assert_problem(
        client.post("/analyze/batch", json={"documents": [{}] * 6}), 413, "too_large", "documents"
    )


def test_classic_explains_on_both_routes(client):
    options = {"model": "classic", "explain": True}
    reply = client.post("/analyze", json={"text": EXAMPLE} | options).json
    assert reply["pairs"][0]["causal"]["explanation"][0].keys() == {"feature", "value", "weight"}
    assert client.post("/analyze/batch", json={"documents": [{"text": EXAMPLE}]} | options).json[
        "results"
    ] == [reply]


@pytest.mark.parametrize(
    ("form", "media_type"),
    [
        ("csv", "text/csv"),
        ("brat", "text/plain"),
        ("timeml", "application/xml"),
        ("html", "text/html"),
    ],
)
def test_formats(client, form, media_type):
    response = client.post("/analyze", json={"text": EXAMPLE, "format": form})
    assert (response.mimetype, "flooded" in response.text) == (media_type, True)
    batch = client.post("/analyze/batch", json={"documents": [{"text": EXAMPLE}], "format": form})
    assert batch.json["results"] == [{"id": None, "content": response.text}]


def test_models_and_the_openapi_document(client):
    listing = client.get("/models").json
    assert [(model["name"], model["explains"]) for model in listing["models"]] == [
        ("neural", False),
        ("classic", True),
    ]
    assert listing["limits"]["max_characters"] == 1000
    schemas = client.get("/openapi.json").json["components"]["schemas"]
    assert (
        schemas["Event"]["properties"].keys()
        == client.post("/analyze", json={"text": EXAMPLE}).json["events"][0].keys()
    )


def test_keys_guard_analysis_but_not_probes(make_client):
    client = make_client(api_keys=("one", "two"))
    for header in ("", "Bearer three", "Basic two", "Bearer twö"):
        assert_problem(
            client.post("/analyze", json={}, headers={"Authorization": header}), 401, "unauthorized"
        )
    assert (
        client.post("/analyze/batch", json={}).status_code
        == client.get("/models").status_code
        == 401
    )
    assert client.get("/models", headers={"Authorization": "bearer two"}).status_code == 200
    assert {client.get(route).status_code for route in ("/healthz", "/readyz", "/metrics")} == {200}


def test_cors_is_off_unless_configured(make_client):
    def allowed(origin, **settings):
        return (
            make_client(**settings)
            .options("/analyze", headers={"Origin": origin})
            .access_control_allow_origin
        )

    assert allowed("https://a.example") is None
    assert allowed("https://b.example", cors_origins=("https://a.example",)) is None
    assert allowed("https://a.example", cors_origins=("https://a.example",)) == "https://a.example"


def test_an_unexpected_failure_is_logged_without_its_message(client, neural, monkeypatch, caplog):
    def fail(text, **_):
        raise RuntimeError(text)

    monkeypatch.setattr(neural, "analyze", fail)
    caplog.handler.setFormatter(JsonFormatter())
    with caplog.at_level(logging.INFO):
        assert_problem(client.post("/analyze", json={"text": EXAMPLE}), 500, "internal_error")
    assert "RuntimeError" in caplog.text
    assert "cellar" not in caplog.text


@pytest.mark.parametrize(
    "files",
    [
        {"cpu.max": "150000 100000"},
        {"pod/cpu.max": "50000 100000"},
        {"cpu/cpu.cfs_quota_us": "100000", "cpu/cpu.cfs_period_us": "100000"},
    ],
)
def test_a_container_quota_caps_the_cores(tmp_path, monkeypatch, files):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    (tmp_path / "own").write_text("0::/pod/app\n")
    assert usable_cores(tmp_path, tmp_path / "own") == 8
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    assert usable_cores(tmp_path, tmp_path / "own") == 1
