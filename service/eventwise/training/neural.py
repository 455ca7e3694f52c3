"""Trains a neural model from a pretrained encoder or an earlier model, and writes its folder."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from transformers import AutoTokenizer

from eventwise.classifiers.folder import MANIFEST, Manifest, locate, read_manifest
from eventwise.classifiers.neural.heads import write_heads
from eventwise.classifiers.neural.inputs import Vocabulary
from eventwise.classifiers.neural.model import BACKGROUND, ENCODER, HEADS, TOKENIZER, NeuralModel
from eventwise.corpus.example import Example, label_counts
from eventwise.errors import OptionError
from eventwise.syntax.download import parser_path
from eventwise.training.calibration import fit_scaling, fit_thresholds
from eventwise.training.curriculum import Curriculum
from eventwise.training.export import served_heads, write_encoder
from eventwise.training.finetune import fine_tune
from eventwise.training.frozen import head_rows, scaled, sentence_vectors
from eventwise.training.lessons import merged
from eventwise.training.network import Network
from eventwise.training.recipe import Recipe
from eventwise.training.restore import restore
from eventwise.training.teacher import Teaching, by_model, by_parser

#: An earlier model's share of the final weights. On `dev`, the blend beats the later model alone.
_KEPT = 0.3


def train_neural(
    train: Sequence[Example], dev: Sequence[Example], recipe: Recipe, out: Path, work: Path
) -> None:
    """Checkpoints and the teacher's parses go into `work`, so the same call resumes."""
    work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(recipe.seed)
    torch.set_flush_denormal(True)
    encoder, earlier = _origin(recipe.encoder)
    tokenizers: type = AutoTokenizer
    vocabulary = Vocabulary(tokenizers.from_pretrained(encoder).backend_tokenizer)  # type: ignore[attr-defined]
    network = Network(encoder, vocabulary.markers)
    training = asdict(recipe) | {"encoder": encoder, "labels": label_counts(train)}
    start = []
    if earlier:
        restore(network, locate(recipe.encoder))
        start = [(weights, weights.detach().clone()) for weights in network.parameters()]
        training["after"] = earlier
    with threadpool_limits(1, "blas"):  # the parser's products are too small to gain from threads
        teaching = _teaching(train, recipe, bool(earlier), work / "teacher.jsonl")
        curriculum = Curriculum(train, teaching, vocabulary, recipe.seed)
    if curriculum.left_out:
        print(f"Left out {curriculum.left_out} sentences longer than the window.", file=sys.stderr)
    fine_tune(network, curriculum, recipe, work / "checkpoint.pt")
    for weights, before in start:
        weights.detach().lerp_(before, _KEPT)
    write_model(network, vocabulary, dev, Manifest("neural", "1", training=training), out)


def write_model(
    network: Network, vocabulary: Vocabulary, dev: Sequence[Example], manifest: Manifest, out: Path
) -> None:
    """Export the network, then calibrate it on `dev` as it will be served."""
    out.mkdir(parents=True, exist_ok=True)
    vocabulary.tokenizer.save(str(out / TOKENIZER), pretty=False)
    write_encoder(network, out / ENCODER)
    write_heads(served_heads(network), out / HEADS)
    model = NeuralModel(out, manifest)
    by_task = head_rows(model, merged(dev))
    for task, rows in by_task.items():
        logits = model.heads[task].logits(rows.inputs)
        scaling = fit_scaling(logits, rows.classes)
        model.heads[task] = scaled(model.heads[task], scaling)
        if thresholds := fit_thresholds(task, scaling.probabilities(logits), rows.classes):
            manifest.thresholds[task] = thresholds
    write_heads(model.heads, out / HEADS)
    manifest.write(out, ENCODER, TOKENIZER, HEADS)
    if by_task:
        np.save(out / BACKGROUND, sentence_vectors(by_task).astype(np.float16))
        manifest.write(out, BACKGROUND)


def _origin(name: str) -> tuple[str, dict[str, Any]]:
    """The pretrained encoder and, if `name` is one of our models, how that was trained."""
    if not (locate(name) / MANIFEST).exists():
        return name, {}
    training = read_manifest(locate(name)).training
    if "encoder" not in training:
        raise OptionError(f"{name} is a classic or an adapted model, whose training cannot go on.")
    return training["encoder"], training


def _teaching(train: Sequence[Example], recipe: Recipe, further: bool, cache: Path) -> Teaching:
    """Without trees, a teacher is all that finding can be learned from, so there must be one."""
    has_trees = any(example.structure for example in train)
    asked = _for_teacher(train) if has_trees else merged(train)
    if recipe.teacher:
        return by_parser(asked, cache, recipe.teacher)
    if further:
        return by_model(asked, locate(recipe.encoder))
    return Teaching() if has_trees else by_parser(asked, cache, str(parser_path()))


def _for_teacher(train: Sequence[Example]) -> list[Example]:
    """Real sentences without a tree that hold a labelled pair, or were chosen for the teacher."""
    with_tree = {example.text for example in train if example.structure}
    return merged(
        example
        for example in train
        if (example.pairs or not example.clauses)
        and example.text not in with_tree
        and example.source != example.collection
        and len(example.text.split()) < 70
    )
