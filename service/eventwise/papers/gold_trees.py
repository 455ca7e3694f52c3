"""What it costs to project phrases from dependencies, measured on trees that people drew."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from eventwise.corpus.example import Example
from eventwise.evaluation.statistics import percent
from eventwise.evaluation.tables import markdown
from eventwise.papers.bethard import TASKS, score
from eventwise.syntax.phrases import conjoined_verbs
from eventwise.syntax.projection import project
from eventwise.training.classic_items import Items, classic_items, with_parses
from eventwise.training.svm import Svm, fit_svm

_PARTS = ("path up", "common ancestor", "path down")


def projection_tables(
    with_trees: Sequence[Example], labelled: Sequence[Example], svms: Mapping[str, Svm]
) -> Iterator[str]:
    counts = Counter[str]()
    for _, sentence, tree in with_parses(
        [e for e in with_trees if e.phrases and conjoined_verbs(e.phrases[0])]
    ):
        projected = project(sentence)
        for first, second, _ in conjoined_verbs(tree) if tree else ():
            gold = tree.paths(first, second) if tree else ()
            same = [a == b for a, b in zip(gold, projected.paths(first, second), strict=True)]
            counts.update(
                [part for part, equal in zip(_PARTS, same, strict=True) if equal]
                + ["all three"] * all(same)
                + ["pairs"]
            )
    yield "### Projected phrases against gold trees"
    yield f"On the {counts['pairs']:,} pairs that a walk of the gold trees finds:"
    yield markdown(
        ["Feature", "Equal to the gold tree's"],
        [
            [part, f"{percent(counts[part], counts['pairs']):.1f}%"]
            for part in (*_PARTS, "all three")
        ],
    )
    gold_items, projected_items = (
        classic_items(labelled),
        classic_items([replace(e, phrases=None) for e in labelled]),
    )
    yield (
        f"The {len(gold_items['temporal']):,} labelled pairs that have a "
        "gold tree, by five-fold cross-validation "
        "on those pairs alone, with the C chosen above:"
    )
    yield markdown(
        ["Task", "F1 with gold trees", "F1 with projected phrases"],
        [
            [
                task,
                *(
                    _cross_validated(task, items[task], svms[task].cost)
                    for items in (gold_items, projected_items)
                ),
            ]
            for task in TASKS
        ],
    )


def _cross_validated(task: str, items: Items, cost: float) -> float:
    svm = fit_svm(task, items.features, items.classes, items.documents, [cost])
    return score(task, items, svm.decide(svm.held_out))["f1"]
