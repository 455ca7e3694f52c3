import json
import subprocess
import textwrap

import pytest
from playwright.sync_api import expect

from support.processes import serving
from support.texts import ARTICLE, EXAMPLE

expect.set_options(timeout=30_000)


def analyse(page, text):
    page.fill("#text", text)
    page.click("#analyze")
    expect(page.locator("#result")).to_be_visible()


def test_markup_and_emoji_stay_text(open_page, server):
    page = open_page(server.url)
    text = (
        "😀😀 <script>document.title='x'</script> <img src=x "
        f"onerror=alert(1)> It's odd.\n\n{EXAMPLE}"
    )
    analyse(page, text)
    expect(page.locator("#reading")).to_contain_text("😀😀 <script>document.title='x'</script>")
    assert page.locator("#result script, #result img").count() == 0
    assert page.locator("#reading .event").all_inner_texts()[-2:] == ["burst", "flooded"]
    expect(page.locator(".arc text").last).to_contain_text("CAUSAL")
    reply = subprocess.run(
        page.inner_text("#curl"), shell=True, capture_output=True, check=True
    ).stdout
    assert json.loads(reply) == server.post(json={"text": text}).json()


def test_details_sorting_and_downloads_by_keyboard(open_page, server):
    page = open_page(server.url)
    page.select_option("#model", "classic")
    analyse(page, ARTICLE)
    page.locator("#reading .event").first.press("Enter")
    expect(page.locator("#details")).to_contain_text("Why EPISODIC")
    page.locator("#events th button").first.press("Enter")
    verbs = page.locator("#events td:first-child").all_inner_texts()
    assert verbs == sorted(verbs)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").press("Enter")
    assert "crossed" in download.value.path().read_text("utf-8")


@pytest.mark.parametrize("width", [360, 1200])
def test_a_long_wrapped_article_fits_the_screen(open_page, server, width):
    page = open_page(server.url, viewport={"width": width, "height": 800})
    text = "\n\n".join(textwrap.fill(part, 60) for part in ARTICLE.split("\n\n") * 20)
    analyse(page, text)
    expect(page.locator(".arc")).to_have_count(
        len(server.post(json={"text": text}).json()["pairs"])
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.locator(".arc text").last.click()
    expect(page.locator("#details")).to_be_in_viewport()


def test_the_page_asks_for_a_key(open_page, tmp_path):
    with serving(tmp_path, env={"EVENTWISE_API_KEYS": "secret"}) as server:
        page = open_page(server.url)
        expect(page.locator("#error")).to_contain_text("needs an API key")
        page.fill("#key", "secret")
        analyse(page, EXAMPLE)
        assert "secret" not in page.inner_text("#curl")


def test_the_api_documentation_needs_no_cdn(open_page, server):
    expect(open_page(f"{server.url}/docs").get_by_text("Analyse many texts")).to_be_visible()
