"""spaCy's largest parser as a teacher of syntax, with its answers kept on disk."""

import json
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
import torch
from tqdm import tqdm

from eventwise.errors import ModelError
from eventwise.syntax.parser import Parser
from eventwise.syntax.sentence import Sentence, Token

_BATCH = 12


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
                parsed = parser.parse_sentences(batch)
                for text, sentence in zip(batch, parsed, strict=True):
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
