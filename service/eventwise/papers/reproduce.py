"""Writes every table and plot of both papers, for the data at hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from eventwise.analyzer import Analyzer
from eventwise.corpus.example import Example
from eventwise.errors import DataError
from eventwise.evaluation.outcomes import run_model
from eventwise.evaluation.scores import answered, summarise
from eventwise.papers import bethard
from eventwise.papers.gold_trees import projection_tables
from eventwise.papers.mathew_katz import habituality_tables
from eventwise.syntax.phrases import TreeSource
from eventwise.training.classic_items import classic_items
from eventwise.training.svm import fit_svm

_INTRODUCTION = """# Both papers' experiments

Written by `eventwise reproduce`, on: {collections}.

The published figures were measured on Wall Street Journal text that people labelled. Unless that
is the data named above, **the corpora differ** in text, size and labellers: read the published
figures as context, not as a contest."""


def reproduce(
    train: Sequence[Example],
    test: Sequence[Example],
    with_trees: Sequence[Example],
    trees: TreeSource,
    neural: Analyzer,
    out: Path,
) -> Path:
    """`with_trees` are sentences that have a gold phrase-structure tree, with or without labels."""
    if not train or not test:
        raise DataError("The experiments need both a train and a test split.")
    out.mkdir(parents=True, exist_ok=True)
    sections = [
        _INTRODUCTION.format(
            collections=", ".join(sorted({f"`{e.collection}`" for e in (*train, *test)}))
        )
    ]
    if any(example.pairs for example in train) and any(example.pairs for example in test):
        sections += _pairs(_paired(train), _paired(test), with_trees, trees, neural, out)
    if any(example.clauses for example in train) and any(example.clauses for example in test):
        sections += _clauses(_dynamic(train), _dynamic(test), neural, out)
    (out / "README.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")
    return out / "README.md"


def _pairs(
    train: Sequence[Example],
    test: Sequence[Example],
    with_trees: Sequence[Example],
    trees: TreeSource,
    neural: Analyzer,
    out: Path,
) -> Iterator[str]:
    learn, scored = classic_items(train, trees), classic_items(test, trees)
    svms = {
        task: fit_svm(task, learn[task].features, learn[task].classes, learn[task].documents)
        for task in bethard.TASKS
    }
    scores = summarise(
        run_model(neural, [replace(e, collection="test") for e in test], end_to_end=False)
    )
    yield "## Bethard, Corvey, Klingenstein and Martin (2008)"
    yield from bethard.classifier_tables(learn, scored, svms, scores["test"])
    yield from bethard.corpus_tables(
        *(learn[task].all + scored[task].all for task in bethard.TASKS)
    )
    yield from bethard.learning_curve(learn["temporal"], scored["temporal"], out)
    if labelled := [example for example in with_trees if example.pairs]:
        yield from projection_tables(list({e.text: e for e in with_trees}.values()), labelled, svms)


def _clauses(
    train: Sequence[Example], test: Sequence[Example], neural: Analyzer, out: Path
) -> Iterator[str]:
    learn, scored = (classic_items(part)["habituality"].all for part in (train, test))
    # The items come grouped by text, so the model is asked in their order.
    in_order = list({id(item.example): item.example for item in scored}.values())
    answers = [
        p.probabilities for _, p in answered(run_model(neural, in_order, end_to_end=False).labels)
    ]
    yield "## Mathew and Katz (2009)"
    yield from habituality_tables(
        learn, scored, np.array([p["HABITUAL"] > p["EPISODIC"] for p in answers]), out
    )


def _paired(examples: Sequence[Example]) -> list[Example]:
    return [replace(example, clauses=[]) for example in examples if example.pairs]


def _dynamic(examples: Sequence[Example]) -> list[Example]:
    """The paper sets stative clauses aside."""
    kept = (
        replace(
            e, pairs=[], clauses=[c for c in e.clauses if c.habituality in ("HABITUAL", "EPISODIC")]
        )
        for e in examples
    )
    return [example for example in kept if example.clauses]
