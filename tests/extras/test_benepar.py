"""benepar's real spaCy component, with a tiny T5 parser that learns one tree by heart."""

from types import SimpleNamespace

import pytest
import torch
from nltk import Tree
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import T5Config, T5Model, T5TokenizerFast

from eventwise import Analyzer, ModelError
from support.texts import EXAMPLE

pytestmark = pytest.mark.filterwarnings("ignore:.*arg_constraints", "ignore::DeprecationWarning")

# Flatter than a projection would be, so the paths show whose tree was used.
TREE = Tree.fromstring(
    "(TOP (S (NP (DT The) (NN pipe)) (VP (VBD burst) (CC and) (VBD "
    "flooded) (NP (DT the) (NN cellar))) (. .)))"
)


@pytest.fixture(scope="module")
def analyzer(tmp_path_factory):
    from benepar import decode_chart, nkutil, parse_chart

    folder, words = tmp_path_factory.mktemp("benepar"), TREE.leaves()
    vocabulary = {word: index for index, word in enumerate(["<pad>", "</s>", "<unk>", *words])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "$A </s>", special_tokens=[("</s>", 1)]
    )
    T5TokenizerFast(tokenizer_object=tokenizer, extra_ids=0, model_max_length=512).save_pretrained(
        folder
    )
    torch.manual_seed(0)
    config = T5Config(
        len(vocabulary),
        d_model=32,
        d_kv=8,
        d_ff=32,
        num_layers=1,
        num_heads=2,
        dropout_rate=0,
        decoder_start_token_id=0,
    )
    T5Model(config).save_pretrained(folder)

    settings = nkutil.HParams(
        use_chars_lstm=False,
        use_pretrained=True,
        pretrained_model=str(folder),
        use_encoder=False,
        d_model=32,
        d_label_hidden=32,
        predict_tags=False,
        force_root_constituent=True,
    )
    parser = parse_chart.ChartParser(
        {"UNK": 0}, decode_chart.ChartDecoder.build_vocab([TREE]), None, settings
    )
    example = SimpleNamespace(words=words, space_after=[True] * 6 + [False] * 2, tree=TREE)
    ((_, batch),) = parser.encode_and_collate_subbatches([example], 100)
    optimiser = torch.optim.Adam(parser.parameters(), 3e-3)
    for _ in range(120):
        optimiser.zero_grad()
        parser.compute_loss(batch).backward()
        optimiser.step()
    config.benepar = parser.config
    config.save_pretrained(folder)
    torch.save(parser.state_dict(), folder / "benepar_model.bin")
    return Analyzer("classic", benepar=str(folder))


@pytest.mark.parametrize("text", [EXAMPLE, " The  pipe\tburst and\r\n   flooded the cellar.\n"])
def test_pairs_and_paths_come_from_benepars_tree(analyzer, text):
    tree = analyzer.model.read(next(analyzer.parser.parse(text))).parsed
    assert tree.paths(2, 4) == (["VBD"], "VP", ["VBD"])
    analysis = analyzer.analyze(text, explain=True)
    assert [event.text for event in analysis.events] == ["burst", "flooded"]
    assert len(analysis.pairs) == 1


def test_a_sentence_too_long_for_benepar_is_projected_instead(analyzer, classic, caplog):
    text = "She bought " + "red apples, ripe pears, " * 100 + "and figs, and she left."
    assert analyzer.analyze(text).events == classic.analyze(text).events
    assert "too long for benepar" in caplog.text


def test_a_missing_model_says_how_to_get_it():
    with pytest.raises(ModelError, match=r"benepar\.download"):
        Analyzer("classic", benepar="no_such_model")
