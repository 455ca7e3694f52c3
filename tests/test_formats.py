import csv
import io

import pytest
from lxml import etree, html
from pybrat.parser import BratParser

from eventwise import GivenPair, OptionError, Span
from eventwise.formats import FORMATS
from eventwise.formats.brat import ANNOTATION_CONF
from eventwise.formats.html import View

TEXT = (
    "😀 The <script>pipe</script> & tank blew\r\n  up and flooded the "
    "cellar.\r\n\r\n=SUM(A1) did not\x0b work."
)
RELATED = {"temporal": {"BEFORE": 0}, "causal": {"CAUSAL": 0}}


def utf16(word):
    start = TEXT.index(word) + 1
    return Span(start, start + len(word))


@pytest.fixture(scope="module")
def analysis(neural):
    spans = [utf16(word) for word in ("blew\r\n  up", "flooded", "work")]
    return neural.analyze(
        TEXT,
        id="@doc<1>",
        offsets="utf16",
        events=spans,
        pairs=[GivenPair(*spans[:2])],
        thresholds=RELATED,
    )


def test_csv_rows_read_on_their_own_and_hold_no_formula(analysis):
    rows = list(
        csv.DictReader(io.StringIO(FORMATS["csv"].encode(TEXT, analysis).decode("utf-8-sig")))
    )
    assert [row["kind"] for row in rows] == ["event", "event", "event", "pair"]
    assert (rows[3]["verb"], rows[3]["second_clause"], rows[3]["causal"]) == (
        "blew up",
        "flooded the cellar",
        "CAUSAL",
    )
    assert rows[3]["sentence"].endswith("tank blew up and flooded the cellar.")
    assert (rows[2]["document"], rows[2]["sentence"], rows[2]["negated"]) == (
        "'@doc<1>",
        "'=SUM(A1) did not work.",
        "true",
    )
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_brat_reads_back_in_code_points(analysis, tmp_path):
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    (tmp_path / "a.ann").write_bytes(FORMATS["brat"].encode(TEXT, analysis))
    (example,) = BratParser(error="raise").parse(tmp_path)
    assert [[TEXT[s.start : s.end] for s in entity.spans] for entity in example.entities] == [
        ["blew", "up"],
        ["flooded"],
        ["work"],
    ]
    assert [(r.type, r.arg1.mention, r.arg2.mention) for r in example.relations] == [
        ("BEFORE", "blew up", "flooded"),
        ("CAUSAL", "blew up", "flooded"),
    ]
    assert all(
        f"\n{each.type}" in ANNOTATION_CONF for each in (*example.entities, *example.relations)
    )


def test_timeml_keeps_the_text_and_links_its_instances(analysis):
    root = etree.fromstring(FORMATS["timeml"].encode(TEXT, analysis))
    assert "".join(root.find("TEXT").itertext()) == TEXT.replace("\x0b", " ")
    assert root.findtext("DOCID") == "@doc<1>"
    events = {event.get("eid"): event.text for event in root.iter("EVENT")}
    instances = {
        each.get("eiid"): events[each.get("eventID")] for each in root.iter("MAKEINSTANCE")
    }
    for link in (root.find("TLINK[@relType='BEFORE']"), root.find("CLINK")):
        assert [
            instances[link.get(end)] for end in ("eventInstanceID", "relatedToEventInstance")
        ] == ["blew\r\n  up", "flooded"]
    assert [(each.get("tense"), each.get("polarity")) for each in root.iter("MAKEINSTANCE")][
        1:
    ] == [("PAST", "POS"), ("PAST", "NEG")]


def test_timeml_refuses_overlapping_events(neural):
    with pytest.raises(OptionError, match="overlapping"):
        FORMATS["timeml"].render(
            "He ran off.", neural.analyze("He ran off.", events=[Span(3, 6), Span(3, 10)])
        )


def test_html_is_self_contained_and_keeps_text_as_text(analysis):
    document = FORMATS["html"].render(TEXT, analysis)
    page = html.fromstring(document)
    assert page.xpath("//script | //*[@src] | //*[@href]") == []
    assert "😀 The <script>pipe</script> & tank" in page.text_content()
    assert [mark.text.split()[0] for mark in page.xpath("//mark[@title]")] == [
        "blew",
        "flooded",
        "work",
    ]
    assert View(TEXT, analysis)._repr_html_() in document


@pytest.mark.parametrize("form", FORMATS)
def test_skipped_text_is_reported_in_every_format(neural, form):
    assert "word_too_long" in FORMATS[form].render("x" * 300, neural.analyze("x" * 300))
