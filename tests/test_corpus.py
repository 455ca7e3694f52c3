import json
import subprocess

import pytest

from eventwise.corpus.building import word_check
from eventwise.corpus.conllu import read_conllu, structure
from eventwise.corpus.folder import Corpus
from eventwise.corpus.labels import read_labels
from eventwise.corpus.rewriting import as_transcript, undo_tokenisation
from eventwise.errors import DataError
from support.processes import ROOT
from support.texts import EXAMPLE, read_lines, write_lines

PAIR = {
    "text": EXAMPLE,
    "first": [9, 14],
    "second": [19, 26],
    "temporal": "BEFORE",
    "causal": "CAUSAL",
}
RAW = "\ufeffNews\r\nHe ran and hid. She can't swim."
SITENT = """<document>
<segment><mainVerb begin="10" end="13">ran</mainVerb>
  <annotation annotator="A" habituality="HABITUAL"/>
  <annotation annotator="gold" habituality="EPISODIC"/></segment>
<segment><mainVerb begin="33" end="37">swim</mainVerb>
  <annotation annotator="gold" habituality="STATIC" mainVerbAspectualClass="DYNAMIC"/></segment>
</document>"""


def test_every_wrong_line_is_reported(tmp_path):
    wrong = [
        PAIR,
        PAIR | {"temporal": "DURING"},
        PAIR | {"second": [19, 99]},
        PAIR | {"first": [27, 30]},
        {"text": "a"},
        PAIR | {"version": 2},
    ]
    with pytest.raises(DataError) as error:
        read_labels(write_lines(tmp_path / "a.jsonl", wrong))
    lines = str(error.value).splitlines()
    expected = [
        "2: temporal is 'DURING'",
        "3: second is [19, 99]",
        "4: first",
        "5: expected",
        "6: format version 2",
    ]
    assert all(f"line {start}" in line for start, line in zip(expected, lines, strict=True))


def test_labels_as_windows_saves_them(tmp_path):
    (tmp_path / "a.jsonl").write_text(
        f"\r\n{json.dumps(PAIR | {'causal': 'causal'})}\r\n\r\n", "utf-16", newline=""
    )
    assert read_labels(tmp_path / "a.jsonl")[0].pairs[0].causal == "CAUSAL"


@pytest.mark.parametrize(
    ("rewrite", "expected"),
    [
        (undo_tokenisation, '"He (Al) ran, and didn\'t hide."'),
        (as_transcript, "he lrb al rrb ran and did n't hide"),
    ],
)
def test_rewriting_moves_the_spans(tmp_path, rewrite, expected):
    record = PAIR | {
        "text": "`` He -LRB- Al -RRB- ran , and did n't hide . ''",
        "first": [21, 24],
        "second": [39, 43],
    }
    example = rewrite(read_labels(write_lines(tmp_path / "a.jsonl", [record]))[0])
    assert " ".join(example.text.split()) == expected
    assert [
        example.text[s.start : s.end] for s in (example.pairs[0].first, example.pairs[0].second)
    ] == ["ran", "hide"]


def test_the_rule_over_a_universal_dependencies_tree():
    words = (
        "Ice NOUN 3 nsubj|was AUX 3 cop|thin ADJ 0 root|had AUX 5 aux|cracked "
        "VERB 3 conj|and CCONJ 7 cc|sank VERB 3 conj"
    )
    rows = [
        f"{n}\t{w}\t_\t{pos}\tVBD\t_\t{head}\t{rel}\t_\t_"
        for n, (w, pos, head, rel) in enumerate(map(str.split, words.split("|")), 1)
    ]
    ((text, parsed),) = read_conllu(
        "# text = Ice was thin had cracked and sank\n" + "\n".join(rows)
    )
    found = structure(parsed)
    assert [text[span.start : span.end] for span in found.events] == ["was", "cracked", "sank"]
    assert [(text[a.start : a.end], text[b.start : b.end]) for a, b in found.pairs] == [
        ("was", "cracked"),
        ("cracked", "sank"),
    ]


def test_fetch_takes_the_pinned_commit_and_build_checks_each_word(cli, tmp_path):
    origin, labels, root = tmp_path / "origin", tmp_path / "data", tmp_path / "corpus"
    for folder in (origin / "raw_text", origin / "annotations_xml", labels):
        folder.mkdir(parents=True)

    def git(*words):
        command = [
            "git",
            "-C",
            origin,
            "-c",
            "user.name=t",
            "-c",
            "user.email=t@example.org",
            *words,
        ]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    (origin / "annotations_xml/a.xml").write_text(SITENT)
    git("init")
    for content in (RAW, "changed later"):
        (origin / "raw_text/a.txt").write_bytes(content.encode())
        git("add", ".")
        git("commit", "-m", "text")
    pinned = git("rev-parse", "HEAD~")
    (labels / "sources.toml").write_text(
        f'[sitent]\nrepository = "{origin.as_uri()}"\ncommit = "{pinned}"\nlicence = "CC0"'
    )
    (labels / "splits.tsv").write_text("source\tfile\tsplit\nsitent\traw_text/a.txt\ttrain\n")
    (labels / "sitent-sentences.json").write_text('{"raw_text/a.txt": [[7, 22], [23, 38]]}')
    record = {
        "source": "sitent",
        "file": "raw_text/a.txt",
        "split": "train",
        "sentence": [7, 22],
        "first": [10, 13],
        "second": [18, 21],
        "temporal": "BEFORE",
        "causal": "NO-REL",
    }
    write_lines(labels / "pairs.jsonl", [record | {"check": word_check(RAW, record)}])

    assert "fetched" in cli("corpus", "fetch", root, "--labels", labels).stdout
    assert "already" in cli("corpus", "fetch", root, "--labels", labels).stdout
    cli("corpus", "build", root, "--labels", labels)
    found = [(e.text, j.label) for e in Corpus(root).labelled("train") for j in e.judgements()]
    assert found == [("He ran and hid.", label) for label in ("EPISODIC", "BEFORE", "NO-REL")]

    write_lines(
        labels / "pairs.jsonl", [record | {"check": word_check(RAW, record), "first": [9, 12]}]
    )
    assert (
        "pairs.jsonl, line 1" in cli("corpus", "build", root, "--labels", labels, status=1).stderr
    )


def test_committed_labels_hold_no_corpus_text_and_keep_to_the_splits():
    splits = {
        tuple(line.split("\t"))
        for line in (ROOT / "data/splits.tsv").read_text("utf-8").splitlines()
    }
    for path in (ROOT / "data").glob("*.jsonl"):
        for record in [] if "written" in path.name else read_lines(path.read_text()):
            assert "text" not in record
            assert (record["source"], record["file"], record["split"]) in splits
