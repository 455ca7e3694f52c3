"""Settled labels in and out of a project, as the JSON Lines that `train` and `evaluate` read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from eventwise.annotation.ledger import read_ledger
from eventwise.annotation.project import JUDGE, Answer, Item, Project
from eventwise.annotation.questions import NONE
from eventwise.corpus.example import Example
from eventwise.corpus.labels import FORMAT_VERSION
from eventwise.formats.source import printable

# No person can have this name, since names are trimmed.
_IMPORTER = " imported"


def settled_records(project: Project) -> Iterator[dict[str, Any]]:
    for id, entry in sorted(read_ledger(project).items()):
        if (labels := entry.settled) and (item := project.item(id)):
            names = ("first", "second") if item.kind == "pair" else ("verb",)
            yield (
                {
                    "version": FORMAT_VERSION,
                    "document": item.document,
                    "split": item.split,
                    "text": item.text,
                }
                | {
                    name: [span.start, span.end]
                    for name, span in zip(names, item.spans, strict=True)
                }
                | {
                    task: None if label == NONE else label
                    for task, label in sorted(labels.items(), reverse=True)
                }
            )


def import_examples(project: Project, examples: Sequence[Example]) -> Counter[str]:
    """Take the labels as settled. Counts them as "new", "known", or "conflicting" and not taken."""
    labelled: list[tuple[Item, dict[str, str]]] = []
    for example in examples:
        document, text = printable(example.document), printable(example.text)
        for clause in example.clauses:
            labelled.append(
                (
                    Item(document, text, (clause.verb,), split=example.split),
                    {"habituality": clause.habituality or NONE},
                )
            )
        for pair in example.pairs:
            labels = {
                task: label for task in ("temporal", "causal") if (label := getattr(pair, task))
            }
            item = Item(document, text, (pair.first, pair.second), split=example.split)
            labelled.append((item, labels or {"temporal": NONE, "causal": NONE}))
    project.add(item for item, _ in labelled)

    agreed = {id: entry.agreed for id, entry in read_ledger(project).items()}
    counts, answers = Counter[str](), []
    for item, labels in labelled:
        id = project.find(item.text, item.spans).id
        known = agreed.setdefault(id, {})
        if any(known.get(task, label) != label for task, label in labels.items()):
            counts["conflicting"] += 1
        elif labels.keys() <= known.keys():
            counts["known"] += 1
        else:
            counts["new"] += 1
            known |= labels
            answers += [Answer(id, _IMPORTER, JUDGE, task, label) for task, label in labels.items()]
    project.save(*answers)
    return counts
