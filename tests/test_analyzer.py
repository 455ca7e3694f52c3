import json
import shutil
import subprocess
import sys
import textwrap
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventwise import (
    Analyzer,
    DeadlineError,
    GivenEvent,
    GivenPair,
    ModelError,
    OptionError,
    Span,
    SpanError,
)
from eventwise.analysis import Skipped
from eventwise.classifiers.decision import decide
from eventwise.classifiers.folder import locate
from eventwise.classifiers.neural.inputs import WINDOW, windows
from eventwise.watch import Watch
from support.texts import ARTICLE, EXAMPLE

ENCODINGS = {"codepoint": ("utf-32-le", 4), "utf16": ("utf-16-le", 2), "utf8": ("utf-8", 1)}


def wrapped(text, width):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))


def meaning(analysis):
    events = [
        (e.id, e.sentence, e.lemma, e.tense, e.negated, e.habituality) for e in analysis.events
    ]
    return events, [(p.first, p.second, p.temporal, p.causal) for p in analysis.pairs]


def test_the_contracts_example(neural):
    reply = neural.analyze(EXAMPLE).to_dict()
    first, pair = reply["events"][0], reply["pairs"][0]
    assert first.pop("habituality")["label"] == "EPISODIC"
    assert first == {
        "id": "e1", "sentence": 0, "start": 9, "end": 14, "text": "burst", "lemma": "burst",
        "clause": {"start": 0, "end": 14}, "subject": {"start": 0, "end": 8, "text": "The pipe"},
        "object": None, "particle": None, "governor": None, "finite": True, "passive": False,
        "tense": "PAST", "perfect": False, "progressive": False, "negated": False, "modal": None,
    }  # fmt: skip
    assert (pair["first"], pair["second"], pair["conjunction"]) == (
        "e1",
        "e2",
        {"start": 15, "end": 18},
    )
    assert (pair["temporal"]["label"], pair["causal"]["label"]) == ("BEFORE", "CAUSAL")
    assert sum(pair["temporal"]["probabilities"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: wrapped(text, 72),
        lambda text: text.replace("crossed", "cross-\ned").replace("street.", "street.[12]"),
        lambda text: wrapped(text, 31).replace("\n", " \r\n"),
        lambda text: "\ufeff" + text.replace(" ", " \t\u00a0"),
        lambda text: text.replace('"We', "\u201cWe").replace('"', "\u201d").replace("'", "\u2019"),
        lambda text: unicodedata.normalize("NFD", text).replace("cross", "cro\xadss"),
    ],
)
def test_text_as_people_save_it_gives_the_same_result(analyzer, rewrite):
    assert meaning(analyzer.analyze(rewrite(ARTICLE))) == meaning(analyzer.analyze(ARTICLE))


def test_capitals_give_the_same_result(analyzer):
    assert meaning(analyzer.analyze(EXAMPLE.upper())) == meaning(analyzer.analyze(EXAMPLE))


PIECES = st.sampled_from(
    [
        *ARTICLE.split(" "),
        "and",
        " ",
        " ",
        " ",
        "\n",
        "\r\n\r\n",
        "😀",
        "\ud800",
        "\0",
        "- ",
        "\xad",
    ]
)


@given(
    st.lists(PIECES | st.text(max_size=4), max_size=40),
    st.sampled_from(["", " "]),
    st.sampled_from(list(ENCODINGS)),
)
def test_every_span_cuts_out_its_text(analyzer, pieces, glue, unit):
    text, (encoding, size) = glue.join(pieces), ENCODINGS[unit]
    encoded, analysis = text.encode(encoding, "surrogatepass"), analyzer.analyze(text, offsets=unit)
    assert analysis.skipped == []
    for event in analysis.events:
        sentence = analysis.sentences[event.sentence]
        assert (
            sentence.start
            <= event.clause.start
            <= event.start
            < event.end
            <= event.clause.end
            <= sentence.end
        )
        for span in filter(None, (event, event.subject, event.object, event.particle)):
            assert encoded[span.start * size : span.end * size] == span.text.encode(
                encoding, "surrogatepass"
            )
    json.dumps(analysis.to_dict(), allow_nan=False)


@given(st.integers(0, 2000))
def test_windows_cover_every_subword_once(length):
    parts = list(windows(length))
    assert [index for _, kept in parts for index in kept] == list(range(length))
    assert all(
        len(seen) <= WINDOW and seen.start <= kept.start and kept.stop <= seen.stop
        for seen, kept in parts
    )


def test_a_sentence_longer_than_the_window_is_read_to_its_end(neural):
    text = "She bought " + "red apples, ripe pears, " * 150 + "and figs; she paid and drove home."
    analysis = neural.analyze(text)
    assert len(analysis.sentences) == 1
    assert [event.text for event in analysis.events[-2:]] == ["paid", "drove"]
    assert analysis.pairs[-1].second == analysis.events[-1].id


def test_an_endless_word_is_listed_and_the_rest_is_analysed(analyzer):
    analysis = analyzer.analyze(f"{'x' * 100_000}\n\n{EXAMPLE}")
    assert analysis.skipped == [Skipped(0, 100_000, "word_too_long")]
    assert len(analysis.pairs) == 1


def test_a_failing_sentence_does_not_fail_its_document(neural, monkeypatch):
    read = neural.model.read
    monkeypatch.setattr(
        neural.model, "read", lambda s, *rest: 1 / 0 if s.start == 0 else read(s, *rest)
    )
    analysis = neural.analyze(f"It rained. {EXAMPLE}")
    assert analysis.skipped == [Skipped(0, 10, "analysis_failed")]
    assert [event.text for event in analysis.events] == ["burst", "flooded"]


@pytest.mark.parametrize("text", ["", " \r\n", "\ufeff", "12 34 ...", "The red door."])
def test_verbless_text_gives_empty_lists(analyzer, text):
    analysis = analyzer.analyze(text)
    assert analysis.events == analysis.pairs == analysis.skipped == []


def test_given_events_keep_their_order_and_ids(analyzer):
    analysis = analyzer.analyze(
        EXAMPLE, events=[GivenEvent(19, 37), GivenEvent(9, 14, "e1"), GivenEvent(4, 8, 7)]
    )
    assert [(e.id, e.text, e.lemma) for e in analysis.events] == [
        ("e2", "flooded the cellar", "flood"),
        ("e1", "burst", "burst"),
        (7, "pipe", "pipe"),
    ]
    assert [(pair.first, pair.second) for pair in analysis.pairs] == [("e1", "e2")]


def test_an_empty_list_of_spans_means_none(neural):
    assert neural.analyze(EXAMPLE, events=[]).events == []
    without_pairs = neural.analyze(EXAMPLE, pairs=[])
    assert (len(without_pairs.events), without_pairs.pairs) == (2, [])


def test_a_given_pair_holds_its_sentence_together(analyzer):
    analysis = analyzer.analyze(
        "He fell.\n\nShe laughed.", pairs=[GivenPair(Span(3, 7), Span(14, 21))]
    )
    assert len(analysis.sentences) == 1
    assert [event.text for event in analysis.events] == ["fell", "laughed"]
    assert analysis.pairs[0].conjunction is None


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (EXAMPLE, {"events": [Span(9, 14), Span(30, 99)]}, r"events\[1\] \(30 to 99\)"),
        (EXAMPLE, {"events": [Span(3, 4)]}, "white space"),
        ("\ufeff ran", {"events": [Span(0, 1)]}, "no word"),
        ("😀 ran", {"events": [Span(1, 6)], "offsets": "utf16"}, "cuts through"),
        (EXAMPLE, {"events": [GivenEvent(0, 3, "a"), GivenEvent(4, 8, "a")]}, "repeated id"),
        (EXAMPLE, {"pairs": [GivenPair(Span(19, 26), Span(9, 14))]}, r"pairs\[0\]: the first"),
        (
            "ran " + "far " * 300 + "hid",
            {"pairs": [GivenPair(Span(0, 3), Span(1204, 1207))]},
            "window",
        ),
    ],
)
def test_a_bad_span_is_named(neural, text, options, message):
    with pytest.raises(SpanError, match=message):
        neural.analyze(text, **options)


@pytest.mark.parametrize(
    ("thresholds", "label"),
    [
        ({}, "C"),
        ({"A": 0.3}, "A"),
        ({"A": 0.2, "B": 0.1}, "A"),
        ({"C": 0.9}, "A"),
        ({"A": 1, "B": 1, "C": 1}, "C"),
    ],
)
def test_the_decision_rule(thresholds, label):
    assert decide({"A": 0.3, "B": 0.2, "C": 0.5}, thresholds) == label


def test_thresholds_replace_the_models_task_by_task(neural):
    usual, strict = (
        neural.analyze(EXAMPLE, thresholds=rule).pairs[0]
        for rule in (None, {"causal": {"CAUSAL": 1}})
    )
    assert (strict.causal.label, strict.causal.confidence) == (
        "NO-REL",
        usual.causal.probabilities["NO-REL"],
    )
    assert strict.temporal == usual.temporal


@pytest.mark.parametrize(
    "options",
    [
        {"explain": True},
        {"offsets": "bytes"},
        {"newlines": "x"},
        {"thresholds": {"causal": {"BEFORE": 0.5}}},
    ],
)
def test_a_bad_option_is_named(neural, options):
    with pytest.raises(OptionError, match=next(iter(options))):
        neural.analyze(EXAMPLE, **options)


def test_the_time_budget_stops_an_analysis(neural):
    with pytest.raises(DeadlineError):
        neural.analyze(ARTICLE, watch=Watch(1e-9))


def test_threads_may_share_an_analyzer(neural):
    texts = [f"Zorb{number} arrived. {ARTICLE}" for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(neural.analyze, texts)) == [neural.analyze(text) for text in texts]


def test_unseen_words_are_not_remembered(neural):
    strings = neural.parser._nlp.vocab.strings
    neural.analyze("The blorf snarfed and quuxed the wibble.")
    assert not any(word in strings for word in ("blorf", "snarfed", "snarf"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("weights.npz", b"x", "corrupt"),
        ("features.json", None, "cannot be read"),
        ("manifest.json", b"[", "not a model"),
        ("manifest.json", b'{"format": 99}', "Upgrade"),
    ],
)
def test_a_damaged_model_is_refused_by_file(tmp_path, name, content, message):
    folder = shutil.copytree(locate("classic"), tmp_path / "mine")
    (folder / name).write_bytes(content) if content else (folder / name).unlink()
    with pytest.raises(ModelError, match=f"{name}.*{message}"):
        Analyzer(folder)


def test_serving_imports_no_training_code():
    code = (
        "import sys; from eventwise.web.app import create_app; create_app();"
        "print([m for m in sys.modules if m.startswith(('eventwise.train', "
        "'sklearn', 'transformers'))])"
    )
    assert (
        subprocess.run(
            [sys.executable, "-c", code], capture_output=True, text=True, check=True
        ).stdout
        == "[]\n"
    )
