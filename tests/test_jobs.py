import csv
import gzip
import io
import json

import psutil
import pytest

from eventwise.jobs.inputs import read_records
from eventwise.jobs.records import Fields
from support.processes import EVENTWISE, running, wait_until
from support.texts import ARTICLE, EXAMPLE, read_lines, write_lines

CLEAN = 'id,text,genre\n1,"Zoë ran,\nand “hid”; fast.",news\n2,It rained.,blog\n'
SEMICOLONS = 'ID;Text ;Genre\n1;"Zoë ran,\nand “hid”; fast.";news\n2;It rained.;blog\n'


def replies(folder):
    return [
        reply for shard in sorted(folder.glob("*.jsonl")) for reply in read_lines(shard.read_text())
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_and_standard_input_in_three_encodings(cli, neural, tmp_path, encoding):
    text = "Zoë\u2019s café closed\r\nand “reopened”."
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert (
        json.loads(cli("analyze", input=text.encode(encoding)).stdout)
        == neural.analyze(text).to_dict()
    )
    assert (
        json.loads(cli("analyze", tmp_path / "a.txt").stdout)
        == neural.analyze(text, id=str(tmp_path / "a.txt")).to_dict()
    )


def test_the_table_holds_no_control_characters(cli):
    table = cli(
        "analyze", "--format", "table", input="The \x1b[31mpipe burst and flooded the cellar."
    ).stdout_bytes
    assert "burst → flooded".encode() in table
    assert b"\x1b" not in table


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("cp1252"),
        CLEAN.replace(',"', ', "').replace("genre", 'genre,"Long\nnote"').encode(),
        SEMICOLONS.encode("utf-8-sig"),
        SEMICOLONS.replace(';"', '\t"')
        .replace('";', '"\t')
        .replace("ID;Text ;", "id\ttext\t")
        .replace("2;It rained.;", "2\tIt rained.\t")
        .encode("utf-16"),
        f"sep=;\nText;;\n\n{SEMICOLONS};;\n\n".encode(),
        CLEAN.replace("genre\n", "genre,,\r\n,,\r\n").encode(),
    ],
)
def test_a_spreadsheets_csv_reads_like_a_clean_one(tmp_path, content):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(content))
    records = read_records([tmp_path], Fields(keep=("genre",)))
    assert [(r.id, r.text, r.kept) for r in records] == [
        ("1", "Zoë ran,\nand “hid”; fast.", {"genre": "news"}),
        ("2", "It rained.", {"genre": "blog"}),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"id,body\n1,x\n", "--text-field"),
        ("a.csv", b"text,Text\nx,y\n", "2 columns"),
        ("a.csv", b"id,text\n1,He ran, and hid\n", "a.csv:2: 3 cells"),
        ("a.csv", b'id,text\n1,"He ran\n2,It rained\n', "a.csv:2: a quote"),
        ("a.csv", b"x" * 200_000, "--text-field"),
        ("a.jsonl", b'\n{"text": 5}\n', "a.jsonl:2: no text"),
        ("a.jsonl.gz", gzip.compress(b'{"text": "x"}\n')[:-4], "cannot be read to its end"),
        ("a.txt", b"%PDF-1.7", "is a PDF"),
        ("a.docx", b"", "not read"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    (problem,) = read_records([tmp_path], Fields())
    assert message in str(problem)


def test_a_job_goes_on_past_a_bad_record_and_says_so(cli, tmp_path):
    source = tmp_path / "in.jsonl"
    source.write_text(
        f'{{"id": 1, "text": "{EXAMPLE}", "genre": "news"}}\nnot json\n{{"text": "It rained."}}\n'
    )
    for _ in range(2):  # a finished job repeats its report
        result = cli(
            "analyze", source, "--output", tmp_path / "out", "--keep-field", "genre", status=3
        )
        assert "in.jsonl:2: not JSON" in result.stderr
        assert "2 documents, 9 words, 1 bad records" in result.stderr
    assert [(r["id"], r["genre"]) for r in replies(tmp_path / "out")] == [
        (1, "news"),
        (f"{source}:3", None),
    ]


def test_streamed_csv_has_one_header(cli, tmp_path):
    source = write_lines(
        tmp_path / "in.jsonl", [{"id": n, "text": EXAMPLE, "genre": "=1"} for n in range(3)]
    )
    output = cli(
        "analyze", source, "--format", "csv", "--keep-field", "genre", "--shard-size", 1
    ).stdout_bytes
    rows = list(csv.DictReader(io.StringIO(output.decode("utf-8-sig"))))
    assert [(row["document"], row["genre"]) for row in rows] == [(n, "'=1") for n in "000111222"]


def test_brat_files_stay_in_their_folder(cli, tmp_path):
    source = write_lines(tmp_path / "in.jsonl", [{"id": "../../x", "text": EXAMPLE}] * 2)
    cli("analyze", source, "--format", "brat", "--output", tmp_path / "out")
    names = sorted(path.name for path in (tmp_path / "out").glob("[!.]*"))
    assert names == [
        "000001-x.ann",
        "000001-x.txt",
        "000002-x.ann",
        "000002-x.txt",
        "annotation.conf",
    ]


def test_a_job_refuses_to_resume_over_changes(cli, tmp_path):
    source = write_lines(tmp_path / "in.jsonl", [{"text": EXAMPLE}])
    command = "analyze", source, "--output", tmp_path / "out"
    cli(*command)
    assert "other options" in cli(*command, "--offsets", "utf8", status=1).stderr
    assert "other model" in cli(*command, "--model", "classic", status=1).stderr
    write_lines(source, [{"text": EXAMPLE.upper()}])
    assert "other input" in cli(*command, status=1).stderr
    assert "other files" in cli("analyze", source, "--output", tmp_path, status=1).stderr


def test_a_killed_job_resumes_with_every_document_once(cli, tmp_path):
    source = write_lines(tmp_path / "in.jsonl", [{"id": n, "text": ARTICLE} for n in range(200)])
    out = tmp_path / "out"
    command = "analyze", source, "--output", out, "--shard-size", 1000
    with running([*EVENTWISE, *command, "--jobs", 2], tmp_path / "log") as job:
        wait_until(lambda: len(list(out.glob("*.jsonl"))) > 2)
        workers = psutil.Process(job.pid).children()
        job.kill()
        job.wait()
        wait_until(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    assert len(replies(out)) < 200
    assert "by an earlier run" in cli(*command).stderr
    assert [reply["id"] for reply in replies(out)] == list(range(200))
