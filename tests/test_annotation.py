import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sklearn.metrics import cohen_kappa_score

from eventwise.analysis import Span
from eventwise.annotation.agreement import measures
from eventwise.annotation.app import create_app
from eventwise.annotation.project import Answer, Item, Project
from support.processes import labelling
from support.texts import ARTICLE, labelled, read_lines, write_lines

SPANS = Span(0, 3), Span(8, 11)


def make_project(path, count):
    with Project.open(path, create=True) as project:
        project.add(
            Item(f"d{n}", f"Ran and hid {n}", SPANS, confidence=n / 100) for n in range(count)
        )
    return path


class Person:
    def __init__(self, path, name, role="labeller", **options):
        self.client, self.seat = (
            create_app(path, **options).test_client(),
            {"person": name, "role": role},
        )
        self.send("/next")

    def send(self, route, **fields):
        self.state = self.client.post(route, json=self.seat | fields).json
        self.item = self.state["item"]

    def says(self, *values):
        for value in values:
            self.send("/answer", item=self.item["id"], question=self.item["question"], value=value)
        return self


@pytest.fixture
def one(tmp_path):
    return make_project(tmp_path / "p.db", 1)


def test_agreement_against_values_worked_out_by_hand():
    pairs = (
        [("CAUSAL", "CAUSAL")] * 20
        + [("CAUSAL", "NO-REL")] * 5
        + [("NO-REL", "CAUSAL")] * 10
        + [("NO-REL", "NO-REL")] * 15
    )
    found = measures(pairs, ("CAUSAL", "NO-REL"))
    # Chance is (25 * 30 + 25 * 20) / 2500 = 0.5, and F is 2 * 20 / (25 + 30).
    assert (found["agreement"], found["kappa"], found["f"]) == (70, 0.4, 72.7)
    assert found["confusion"]["NO-REL"] == {"CAUSAL": 10, "NO-REL": 15}
    three = list(zip("aaabbbccab", "aabbbcccca", strict=True))
    assert measures(three, "abc")["kappa"] == round(cohen_kappa_score(*zip(*three, strict=True)), 3)
    assert measures([("a", "a")], "a")["kappa"] is None


def test_two_label_and_a_third_settles_only_their_difference(cli, one):
    blind = Person(one, "bo").state
    Person(one, "Al").says("BEFORE", "result")
    assert Person(one, "bo").state == blind
    assert Person(one, " al ").item is None
    Person(one, "bo").says("NO-REL", "enabled")
    assert Person(one, "cy").item is Person(one, "al", "judge").item is None
    assert "1 that await" in cli("annotate", "export", one).stderr

    judge = Person(one, "cy", "judge")
    assert (judge.item["question"], judge.item["answers"]) == ("temporal", ["BEFORE", "NO-REL"])
    assert judge.says("NO-REL").item is None
    (record,) = read_lines(cli("annotate", "export", one).stdout)
    assert (record["temporal"], record["causal"], record["second"]) == ("NO-REL", "CAUSAL", [8, 11])
    report = json.loads(cli("annotate", "agreement", one, "--format", "json").stdout)
    assert (report["temporal"]["agreement"], report["causal"]["agreement"]) == (0, 100)


def test_not_a_pair_answers_both_questions(cli, one):
    assert (
        Person(one, "al").says("NONE").item is Person(one, "bo").says("BEFORE", "NONE").item is None
    )
    (record,) = read_lines(cli("annotate", "export", one).stdout)
    assert (record["temporal"], record["causal"]) == (None, None)


def test_a_latecomer_does_not_unsettle_an_item(cli, one):
    late = Person(one, "cy").says("AFTER")
    for name in ("al", "bo"):
        Person(one, name).says("BEFORE", "result")
    late.says("similar")
    assert read_lines(cli("annotate", "export", one).stdout)[0]["temporal"] == "BEFORE"


def test_undo_and_skip(one):
    al = Person(one, "al").says("BEFORE", "result")
    assert (al.state["done"], al.state["left"]) == (1, 0)
    for question in ("causal", "temporal"):
        al.send("/undo", **al.state["last"])
        assert al.item["question"] == question
    assert al.says("SKIP").item is None
    al.send("/unskip")
    assert al.item["question"] == "temporal"


def test_least_confident_first_never_chooses_the_items_that_score(tmp_path):
    path = make_project(tmp_path / "p.db", 40)
    al, seen = Person(path, "al", uncertain_first=True), []
    with Project.open(path) as project:
        for _ in range(15):
            seen.append(project.item(al.item["id"]))
            al.says("NONE")
        drawn = [item for item in project.at_random("pair") if item.split == "test"]
        assert (len(drawn), seen[::5]) == (8, drawn[:3])
        assert [item for item in seen if item.split == "train"] == list(
            project.least_confident("pair")
        )[:12]


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"headers": {"Origin": "https://other.example"}}, 403),
        ({"headers": {"Origin": "http://localhost:9"}}, 403),
        ({"headers": {"Origin": "null"}}, 403),
        ({"headers": {"Host": "other.example", "Origin": "http://other.example"}}, 400),
        ({"content_type": "text/plain"}, 415),
    ],
)
def test_another_site_cannot_post(one, options, status):
    body = json.dumps({"person": "al", "item": 1, "question": "temporal", "value": "BEFORE"})
    client = create_app(one).test_client()
    assert (
        client.post(
            "/answer", data=body, **{"content_type": "application/json"} | options
        ).status_code
        == status
    )
    with Project.open(one) as project:
        assert project.answers() == []


def test_an_answer_that_arrives_while_a_page_is_prepared_does_no_harm(tmp_path, monkeypatch):
    path, read, items = make_project(tmp_path / "p.db", 5), Project.answers, iter(range(1, 6))

    def read_then_answer(project):
        answers = read(project)
        project.save(Answer(next(items), "al", "labeller", "temporal", "BEFORE"))
        return answers

    monkeypatch.setattr(Project, "answers", read_then_answer)
    assert Person(path, "al").state["left"] == 5


def test_concurrent_and_repeated_answers_survive_a_kill(tmp_path):
    path = make_project(tmp_path / "p.db", 10)
    answers = [
        {"person": p, "item": n, "question": "temporal", "value": "BEFORE"}
        for n in range(1, 11)
        for p in "abab"
    ]
    with labelling(path) as server, ThreadPoolExecutor(8) as pool:
        assert {
            r.status_code
            for r in pool.map(lambda answer: server.post("/answer", json=answer), answers)
        } == {200}
        server.process.kill()
    with Project.open(path) as project:
        assert len(project.answers()) == 20


def test_adding_texts_and_trees_keeps_the_answers(cli, one, tmp_path):
    Person(one, "al").says("BEFORE", "result")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text(ARTICLE)
    (tmp_path / "in/b.mrg").write_text(
        "( (S (NP (PRP We)) (VP (VP (VBD waved)) (CC and) (VP (VBD smiled))) (. .)) )"
    )
    cli("annotate", "add", one, tmp_path / "in")
    assert "Added 0 items" in cli("annotate", "add", one, tmp_path / "in").stdout
    with Project.open(one) as project:
        assert len(project.answers()) == 2
        pairs = {
            tuple(item.text[s.start : s.end] for s in item.spans)
            for item in project.at_random("pair")
        }
        assert {("Ran", "hid"), ("heard", "ran"), ("waved", "smiled")} <= pairs
        assert {item.split for item in project.at_random("clause")} == {"train", "test"}


def test_labels_go_in_and_out_unchanged(cli, tmp_path):
    records, path = labelled(), tmp_path / "p.db"
    cli("annotate", "import", path, write_lines(tmp_path / "a.jsonl", records))
    cli("annotate", "export", path, "--out", tmp_path / "b.jsonl")
    exported = read_lines((tmp_path / "b.jsonl").read_text())
    stripped = [
        {name: value for name, value in each.items() if name not in ("version", "split")}
        for each in exported
    ]
    assert (len(stripped), [record for record in records if record not in stripped]) == (180, [])
    assert "Imported 0 items; 180" in cli("annotate", "import", path, tmp_path / "b.jsonl").stdout
    changed = write_lines(tmp_path / "c.jsonl", labelled(AFTER="NO-REL"))
    assert "30 differ" in cli("annotate", "import", path, changed, status=3).stderr


def test_other_files_and_later_schemas_are_refused(cli, one, tmp_path):
    with closing(sqlite3.connect(one)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "version 99" in cli("annotate", "export", one, status=1).stderr
    (tmp_path / "a.txt").write_text(ARTICLE)
    assert "cannot be used" in cli("annotate", "export", tmp_path / "a.txt", status=1).stderr
