"""A tiny encoder, trained, stopped, resumed and exported."""

import json

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizerFast

from eventwise import Analyzer
from eventwise.classifiers.neural.heads import write_heads
from eventwise.classifiers.neural.inputs import Vocabulary
from eventwise.classifiers.neural.model import ENCODER
from eventwise.syntax.download import parser_path
from eventwise.training import finetune
from eventwise.training.export import served_heads, write_encoder
from eventwise.training.lessons import Lesson
from eventwise.training.network import Network
from eventwise.training.restore import restore
from eventwise.training.teacher import read_parses
from support.texts import labelled, write_lines

EPOCHS = 60


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    words = sorted(
        {
            word
            for record in labelled()
            for word in record["text"].lower().replace(".", " .").split()
        }
    )
    (folder / "vocab.txt").write_text(
        "\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    )
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder / "tiny")
    torch.manual_seed(0)
    config = BertConfig(
        len(words) + 5,
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
    )
    BertModel(config).save_pretrained(folder / "tiny")
    write_lines(folder / "data.jsonl", labelled())
    return folder


def command(folder, name, epochs=EPOCHS):
    options = {
        "data": folder / "data.jsonl",
        "encoder": folder / "tiny",
        "out": folder / name,
        "epochs": epochs,
    }
    return ["train", *(f"--{option}={value}" for option, value in options.items())]


@pytest.fixture(scope="module")
def trained(cli, folder):
    cli(*command(folder, "whole"))
    return folder / "whole"


def test_the_exported_model_has_learned_to_find_and_label(cli, folder, trained):
    result = cli(
        "evaluate", "--model", trained, "--data", folder / "data.jsonl", "--format", "json"
    )
    scores = json.loads(result.stdout)["scores"]["data"]
    assert scores["habituality"]["accuracy"]["value"] > 90
    assert scores["temporal"]["end_to_end"]["f1"] > 90
    events = Analyzer(trained).analyze(labelled()[0]["text"]).events
    assert [event.text for event in events] == ["opened", "walked"]


def test_a_named_teacher_parses_every_sentence(cli, folder):
    cli(*command(folder, "taught", 1), "--teacher", parser_path())
    assert len(read_parses(folder / "taught.work/teacher.jsonl")) > 60
    assert "not installed" in cli(*command(folder, "no"), "--teacher=absent", status=1).stderr


def test_the_served_encoder_matches_torch(folder, trained, tmp_path):
    analyzer, vocabulary = (
        Analyzer(trained),
        Vocabulary(BertTokenizerFast.from_pretrained(folder / "tiny").backend_tokenizer),
    )
    network = Network(str(folder / "tiny"), vocabulary.markers).eval()
    network.load_state_dict(torch.load(folder / "whole.work/checkpoint.pt")["network"])
    sentence = next(analyzer.parser.parse(labelled()[0]["text"]))
    expected = network.vectors([Lesson(vocabulary.encode(sentence), {})])[0].detach().numpy()
    assert np.abs(analyzer.model.read(sentence).vectors - expected).max() < 0.1

    write_encoder(network, tmp_path / ENCODER, quantised=False)
    for name in ("heads.npz", "tokenizer.json"):
        (tmp_path / name).symlink_to(trained / name)
    exact = type(analyzer.model)(tmp_path, analyzer.model.manifest)
    assert np.abs(exact.read(sentence).vectors - expected).max() < 1e-4


def test_a_restored_network_exports_the_same_model(folder, trained, tmp_path):
    analyzer = Analyzer(trained)
    network = Network(str(folder / "tiny"), (2, 3))
    restore(network, trained)
    write_encoder(network, tmp_path / ENCODER)
    write_heads(served_heads(network), tmp_path / "heads.npz")
    (tmp_path / "tokenizer.json").symlink_to(trained / "tokenizer.json")
    again = type(analyzer.model)(tmp_path, analyzer.model.manifest)
    sentence = next(analyzer.parser.parse(labelled()[0]["text"]))
    assert np.abs(again.read(sentence).vectors - analyzer.model.read(sentence).vectors).max() < 0.02
    for name, head in again.heads.items():
        np.testing.assert_equal(vars(head), vars(analyzer.model.heads[name]))


def test_training_goes_on_from_a_model(cli, folder, trained):
    cli(*command(folder, "further", 1), "--encoder", trained)
    analyzer = Analyzer(folder / "further")
    training = analyzer.model.manifest.training
    assert (training["epochs"], training["after"]["epochs"]) == (1, EPOCHS)
    assert training["encoder"] == str(folder / "tiny")
    text = labelled()[0]["text"]
    found, before = (each.analyze(text).pairs for each in (analyzer, Analyzer(trained)))
    assert [pair.temporal.label for pair in found] == [pair.temporal.label for pair in before] != []
    assert "cannot go on" in cli(*command(folder, "no"), "--encoder=classic", status=1).stderr


def test_a_stopped_run_resumes_to_the_same_weights(cli, folder, monkeypatch):
    cli(*command(folder, "straight", 6))
    losses, steps = Network.losses, iter(range(3))

    def interrupted(network, batch):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        return losses(network, batch)

    with monkeypatch.context() as patch:
        patch.setattr(finetune, "_CHECKPOINT_SECONDS", 0)
        patch.setattr(Network, "losses", interrupted)
        cli(*command(folder, "stopped", 6), status=1)
    assert "other data or settings" in cli(*command(folder, "stopped", 7), status=1).stderr
    assert "Resuming after step 3" in cli(*command(folder, "stopped", 6)).stderr
    assert (folder / "stopped" / ENCODER).read_bytes() == (
        folder / "straight" / ENCODER
    ).read_bytes()
