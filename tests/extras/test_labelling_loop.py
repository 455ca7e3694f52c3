"""Two labellers and a judge in a browser, then export, training and serving."""

import json

from playwright.sync_api import expect

from support.processes import labelling, serving
from support.texts import labelled, read_lines, write_lines


def sit_down(page, name, role="labeller"):
    page.fill("#person", name)
    page.select_option("#role", role)
    page.select_option("#kind", "pair")
    page.press("#person", "Enter")
    expect(page.locator("#work")).to_be_focused()


def press(page, *keys):
    for key in keys:
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.keyboard.press(key)
        expect(page.locator("#work")).to_have_attribute("aria-busy", "false")


def test_the_whole_loop(open_page, cli, tmp_path):
    texts = [r["text"] for r in labelled() if r.get("temporal") == "BEFORE"][:16]
    source = write_lines(tmp_path / "texts.jsonl", [{"text": f"{text} 😀 <b>!"} for text in texts])
    project = tmp_path / "project.db"
    with labelling(project, source) as site:
        al, bo, cy = (open_page(site.url) for _ in range(3))
        sit_down(al, "al")
        sit_down(bo, "bo")
        expect(al.locator("#sentence mark")).to_have_text(["opened", "walked"])
        press(al, "2", "u")
        expect(al.locator("#prompt")).to_contain_text("1 of 2")
        press(al, *["1", "4"] * 16)
        press(bo, "3", "5", *["1", "5"] * 15)
        expect(bo.locator("#progress")).to_have_text("bo: 16 done, 0 left")
        sit_down(cy, "cy", "judge")
        expect(cy.locator("#others")).to_have_text("The labellers said: BEFORE and NO-REL")
        press(cy, "1")
        cy.keyboard.press("g")
        expect(cy.get_by_text("Is it a pair?")).to_be_visible()
        site.process.kill()
        site.process.wait()
        cy.keyboard.press("u")
        expect(cy.locator("#error")).to_contain_text("Not saved")

    assert (
        json.loads(cli("annotate", "agreement", project, "--format", "json").stdout)["temporal"][
            "agreement"
        ]
        == 93.8
    )
    labels = tmp_path / "mine.jsonl"
    cli("annotate", "export", project, "--out", labels)
    assert [(r["temporal"], r["causal"]) for r in read_lines(labels.read_text())] == [
        ("BEFORE", "NO-REL")
    ] * 16
    cli("train", "--from", "neural", "--data", labels, "--out", tmp_path / "mine")
    with serving(tmp_path, "--model-dir", tmp_path / "mine") as server:
        shipped, mine = (
            server.post(json={"text": texts[0], "model": name}).json()["pairs"][0]
            for name in ("neural", "mine")
        )
    assert mine["causal"]["label"] == "NO-REL"
    assert mine["causal"]["probabilities"]["CAUSAL"] < shipped["causal"]["probabilities"]["CAUSAL"]
