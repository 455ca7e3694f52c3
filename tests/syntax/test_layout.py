import pytest

from eventwise.analysis import Span
from eventwise.syntax.cleaning import clean
from eventwise.syntax.layout import blocks
from eventwise.syntax.passages import LONGEST_PASSAGE, Unbroken, passages


def cleaned(text, newlines="auto"):
    return [clean(text, block)[0].text for block in blocks(text, newlines)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It rained and\r\nthe river rose", ["It rained and the river rose"]),
        (
            "The mayor spoke and thanked\nAnna Berg for all her work.",
            ["The mayor spoke and thanked Anna Berg for all her work."],
        ),
        ("It rained\n \t\nand it rose", ["It rained", "and it rose"]),
        (
            "River rises\nThe water came over the wall at noon.",
            ["River rises", "The water came over the wall at noon."],
        ),
        (
            "Storm Floods Town Centre\nIt rained hard.",
            ["Storm Floods Town Centre", "It rained hard."],
        ),
        ("# What happened\nit rained", ["What happened", "it rained"]),
        ("News\n====\nit rained", ["News", "it rained"]),
        (
            "Steps:\n- wash it\n- dry it and\n  fold it\n3) go",
            ["Steps:", "wash it", "dry it and fold it", "go"],
        ),
        (
            "The count rose that week to\n12. Then it fell back again.",
            ["The count rose that week to 12. Then it fell back again."],
        ),
        (
            "a well-\nknown pre-\nand post-war ar\xad\r\ntist",
            ["a well-known pre- and post-war artist"],
        ),
        (
            "\ufeffThe  \ufb01re\u00a0didn\u2019t\tspread to the cafe\u0301",
            ["The fire didn't spread to the café"],
        ),
        ("MR. LEE AND I LEFT. IT RAINED.", ["Mr. Lee and I left. It rained."]),
        ("It rose.[1] It fell,² as 5² didn`t.", ["It rose. It fell, as 52 didn't."]),
        (
            "HE SLIPPED\nAND BROKE HIS WRIST ON THE STAIRS.",
            ["He slipped and broke his wrist on the stairs."],
        ),
        (
            "Smokes daily\nDrinks wine\nWalks to work",
            ["Smokes daily", "Drinks wine", "Walks to work"],
        ),
        ("Storm shuts the port\nThe storm came.", ["Storm shuts the port", "The storm came."]),
        ("The UN and NATO met.", ["The UN and NATO met."]),
    ],
)
def test_blocks_and_cleaning(text, expected):
    assert cleaned(text) == expected


def test_each_line_may_be_a_sentence():
    assert cleaned("it rained and\nit rose", "sentence") == ["it rained and", "it rose"]


def test_a_long_block_is_cut_between_sentences_and_nothing_is_lost():
    text = "The river rose and flooded the town. " * 1000
    parts = [part.text for part in passages(text, "auto", Unbroken())]
    assert " ".join(parts) == text.strip()
    assert all(part.endswith("town.") and len(part) <= LONGEST_PASSAGE for part in parts)


def test_an_unbroken_span_outranks_a_blank_line():
    assert [part.text for part in passages("ran\n\nand hid", "auto", Unbroken([Span(0, 12)]))] == [
        "ran and hid"
    ]
