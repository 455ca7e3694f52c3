"""The library on one core, beside stock spaCy and a classifier called for each event and pair."""

import re
from pathlib import Path

import spacy

from benchmarks.common import Rows, repeated, seconds, words
from eventwise import Analyzer
from eventwise.syntax.download import parser_path

_ROUNDS = 3


def speed(texts: list[str], _: Path) -> Rows:
    neural = Analyzer()
    systems = {
        "stock": spacy.load(parser_path()),
        "neural": neural.analyze,
        "classic": Analyzer("classic").analyze,
    }
    # Turn and turn about, so that all meet the same noise. Each text's best round counts.
    times = {name: [[] for _ in texts] for name in systems}
    for _round in range(_ROUNDS):
        for index, text in enumerate(texts):
            for name, system in systems.items():
                times[name][index].append(seconds(system, text))
    rates = {name: words(texts) / sum(map(min, each)) for name, each in times.items()}
    yield "(a) stock `en_core_web_sm`", f"{rates['stock']:,.0f} words/s", ""
    for name, goal in (("neural", "at least 0.6"), ("classic", "")):
        yield (
            f"`{name}`, whole analysis",
            f"{rates[name]:,.0f} words/s, {rates[name] / rates['stock']:.2f} of (a)",
            goal,
        )
    naive = _naive_rate(neural, texts[0])
    yield (
        "(b) roberta-base for each event and pair",
        f"{naive:,.0f} words/s; `neural` is {rates['neural'] / naive:.0f} times that",
        "at least 15",
    )


def _naive_rate(analyzer: Analyzer, text: str) -> float:
    """Weights do not matter for timing, so they are random. Parsing is not counted against it."""
    import torch
    from transformers import RobertaConfig, RobertaForSequenceClassification

    model = RobertaForSequenceClassification(RobertaConfig(max_position_embeddings=514)).eval()
    analysis = analyzer.analyze(text)
    homes = {event.id: analysis.sentences[event.sentence] for event in analysis.events}
    calls = [*homes.values(), *(homes[pair.first] for pair in analysis.pairs)]
    # One token for each word or mark is fewer than its tokenizer would make.
    lengths = [len(re.findall(r"\w+|\S", text[span.start : span.end])) + 2 for span in calls]
    with torch.inference_mode():
        return words([text]) / sum(seconds(model, torch.full((1, min(n, 512)), 9)) for n in lengths)


def scaling(texts: list[str], _: Path) -> Rows:
    analyzer, prose = Analyzer(), "\n\n".join(texts)
    kinds = {
        "prose": prose,
        "one endless sentence": re.sub(r"[.!?\s]+", " ", prose),
        '"ran and ran and …"': "ran and ",
    }
    for name, text in kinds.items():
        small, large = (
            seconds(analyzer.analyze, repeated(text, size)) for size in (100_000, 1_000_000)
        )
        yield (
            f"1,000,000 characters against 100,000: {name}",
            f"{large / small:.1f} times ({large:.0f} s)",
            "at most 12",
        )
