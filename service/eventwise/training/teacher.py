"""Who teaches finding where people drew no tree: a large parser, or an earlier model."""

import json
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spacy
import torch
from tqdm import tqdm

from eventwise.analysis import Span
from eventwise.classifiers.folder import read_manifest
from eventwise.classifiers.neural.model import NeuralModel
from eventwise.corpus.example import Example, Structure
from eventwise.errors import ModelError
from eventwise.syntax.coordination import find_events, find_pairs
from eventwise.syntax.parser import Parser
from eventwise.syntax.sentence import Link, Sentence, Token
from eventwise.training.targets import parsed

_BATCH = 12


@dataclass(frozen=True)
class Teaching:
    """What a teacher makes of each text."""

    found: dict[str, Structure] = field(default_factory=dict)
    parses: dict[str, Sentence] = field(default_factory=dict)


def by_parser(examples: Sequence[Example], cache: Path, teacher: str) -> Teaching:
    teaching = Teaching(parses=taught_parses((e.text for e in examples), cache, teacher))
    for text, parse in teaching.parses.items():
        events = find_events(parse)
        tags = {verb: parse.tokens[verb].tag for verb in events}
        teaching.found[text] = _structure(parse, tags, find_pairs(parse, events))
    return teaching


def by_model(examples: Sequence[Example], folder: Path) -> Teaching:
    """So that a model that trains further keeps what its own teacher taught it."""
    model, teaching = NeuralModel(folder, read_manifest(folder)), Teaching()
    sentences = tqdm(parsed(examples), "teacher", len(examples), mininterval=5)
    for example, sentence in zip(examples, sentences, strict=True):
        found = model.read(sentence).find()
        teaching.found[example.text] = _structure(sentence, found.events, found.pairs)
    return teaching


def _structure(sentence: Sentence, tags: Mapping[int, str], pairs: Iterable[Link]) -> Structure:
    spans = [Span(token.start, token.end) for token in sentence.tokens]
    return Structure(
        {spans[verb]: tag for verb, tag in tags.items()},
        [(spans[first], spans[second]) for first, second, _ in pairs],
    )


def taught_parses(texts: Iterable[str], cache: Path, teacher: str) -> dict[str, Sentence]:
    """Each text's parse by `teacher`, a spaCy package or folder. A stopped run resumes."""
    known = read_parses(cache)
    # Sentences of like length need no padding.
    missing = sorted(set(texts) - known.keys(), key=lambda text: (len(text.split()), text))
    if missing:
        parser = _load(teacher)
        with cache.open("a", encoding="utf-8") as lines:
            for at in tqdm(range(0, len(missing), _BATCH), desc="teacher", mininterval=5):
                batch = missing[at : at + _BATCH]
                for text, sentence in zip(batch, parser.parse_sentences(batch), strict=True):
                    known[text] = Sentence(sentence.tokens)
                    lines.write(json.dumps([text, sentence.tokens]) + "\n")
                lines.flush()
    return known


def read_parses(cache: Path) -> dict[str, Sentence]:
    if not cache.exists():
        return {}
    whole, newline, torn = cache.read_text(encoding="utf-8").rpartition("\n")
    if torn:
        cache.write_text(whole + newline, encoding="utf-8")
    records = map(json.loads, whole.splitlines())
    return {text: Sentence([Token(*token) for token in tokens]) for text, tokens in records}


def _load(teacher: str) -> Parser:
    try:
        nlp = spacy.load(teacher, exclude=["ner"])
    except OSError as error:
        raise ModelError(
            f"The teacher {teacher} is not installed: 'python -m spacy download {teacher}'."
        ) from error
    if nlp.has_pipe("transformer"):
        _quantise(nlp.get_pipe("transformer"))
    return Parser(nlp)


def _quantise(transformer: Any) -> None:
    quantization: Any = torch.ao.quantization
    settings = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
    with warnings.catch_warnings(action="ignore"):  # eager quantisation is deprecated
        for layer in transformer.model.walk():
            for shim in layer.shims:
                quantization.quantize_dynamic(shim._model, settings, inplace=True)
