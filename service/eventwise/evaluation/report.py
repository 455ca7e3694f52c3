"""One evaluation from start to end, and its report as Markdown tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from eventwise.analysis import LABELS
from eventwise.analyzer import Analyzer
from eventwise.corpus.example import Example
from eventwise.corpus.rewriting import as_transcript, in_capitals
from eventwise.evaluation.outcomes import Outcomes, run_model
from eventwise.evaluation.scores import Scores, headline_score, summarise
from eventwise.evaluation.tables import markdown

_SPELLINGS = {"ALL CAPS": in_capitals, "transcript": as_transcript}


@dataclass(frozen=True)
class Evaluation:
    outcomes: Outcomes
    #: "scores", and "robustness" if asked for.
    report: Scores


def evaluate(
    analyzer: Analyzer, examples: Sequence[Example], *, robustness: bool = False
) -> Evaluation:
    outcomes = run_model(analyzer, examples)
    report: Scores = {"scores": summarise(outcomes)}
    if robustness:
        labelled = [example for example in examples if any(example.judgements())]
        report["robustness"] = {
            name: headlines(
                summarise(run_model(analyzer, [*map(rewrite, labelled)], end_to_end=False))
            )
            for name, rewrite in _SPELLINGS.items()
        }
    return Evaluation(outcomes, report)


def headlines(scores: Scores) -> dict[str, float]:
    return {
        f"{collection}: {task.replace('_', ' ')}": headline_score(task, own)
        for collection, tasks in scores.items()
        for task, own in tasks.items()
    }


def comparison(before: Scores, after: Scores) -> str:
    """Two models' scores on the same examples, side by side."""
    rows = [
        [
            f"{collection}: {task}",
            own["items"],
            measure.replace("_", " "),
            _cell(own[measure]),
            _cell(after[collection][task][measure]),
        ]
        for collection, tasks in before.items()
        for task, own in tasks.items()
        if task in LABELS
        for measure in ("f1", "accuracy", "calibration_error")
        if measure in own
    ]
    return markdown(["Data: task", "Items", "Measure", "Before", "After"], rows)


def tables(report: Scores) -> str:
    return "\n\n".join(_sections(report)) + "\n"


def _sections(report: Scores) -> Iterator[str]:
    entries = [
        (f"{collection}: {task.replace('_', ' ')}", task, own)
        for collection, tasks in report.get("scores", {}).items()
        for task, own in tasks.items()
    ]
    if entries:
        yield (
            "### Scores\n\nIn brackets: the 95% bootstrap interval by document. "
            "End to end, the model also finds the spans."
        )
        yield markdown(
            [
                "Data: task",
                "Items",
                "Precision",
                "Recall",
                "F1",
                "Accuracy",
                "End to end",
                "Calibration error",
            ],
            [
                [
                    name,
                    own["items"],
                    *(_cell(own.get(key)) for key in ("precision", "recall", "f1", "accuracy")),
                    headline_score(task, own["end_to_end"]) if "end_to_end" in own else "",
                    _cell(own.get("calibration_error")),
                ]
                for name, task, own in entries
            ],
        )
    for part, title in (("by_source", "By source"), ("by_finiteness", "By finiteness")):
        having = [(name, task, own[part]) for name, task, own in entries if part in own]
        if groups := sorted({group for _, _, by in having for group in by}):
            yield f"### {title}\n\nAccuracy for habituality, otherwise F1. In brackets: items."
            yield markdown(
                ["Data: task", *groups],
                [
                    [
                        name,
                        *(
                            f"{headline_score(task, by[g])} ({by[g]['items']})" if g in by else ""
                            for g in groups
                        ),
                    ]
                    for name, task, by in having
                ],
            )
    if labelled := [(name, own) for name, _, own in entries if "confusion" in own]:
        yield (
            "### By label\n\nA row is the right label; its answers are "
            "counted in the order of the rows."
        )
        yield markdown(
            ["Data: task", "Label", "Precision", "Recall", "F1", "Answers"],
            [
                [
                    name,
                    label,
                    *scores.values(),
                    " / ".join(map(str, own["confusion"][label].values())),
                ]
                for name, own in labelled
                for label, scores in own["by_label"].items()
            ],
        )
    if spellings := report.get("robustness"):
        clean = headlines(report["scores"])
        yield (
            "### Other spellings\n\nSpans given. A transcript is in "
            "lower case, without punctuation."
        )
        names = next(iter(spellings.values()))
        yield markdown(
            ["Data: task", "as written", *spellings],
            [[n, clean[n], *(s[n] for s in spellings.values())] for n in names],
        )
    if kinds := report.get("behaviour"):
        yield "### Behavioural suite"
        yield markdown(
            ["Kind", "Cases", "Passed (%)"],
            [[kind, own["items"], own["passed"]] for kind, own in kinds.items()],
        )


def _cell(score: object) -> object:
    if isinstance(score, dict):
        return "{} ({} to {})".format(score["value"], *score["interval"])
    return "" if score is None else score
