"""eventwise evaluate, and eventwise reproduce"""

import json
from pathlib import Path

import click

from eventwise.classifiers.folder import locate
from eventwise.cli import options
from eventwise.corpus.example import SPLITS, Example


@click.command()
@options.model
@options.data
@options.corpus
@options.treebank
@click.option(
    "--split",
    type=click.Choice(SPLITS),
    help="[default: test for a corpus or the Treebank, otherwise all]",
)
@click.option(
    "--robustness", is_flag=True, help="Also score the text in capitals and as a transcript."
)
@click.option(
    "--behaviour",
    "suite",
    is_flag=True,
    help="Also run the behavioural suite, which needs no data.",
)
@click.option("--format", "form", type=click.Choice(["table", "json"]), default="table")
@click.option(
    "--plots", type=options.NEW_FOLDER, help="Write reliability and precision-recall plots here."
)
@click.option("--card", is_flag=True, help="Write the figures into the model's card and manifest.")
@options.benepar
def evaluate(
    model: str,
    data: tuple[Path, ...],
    corpus: Path | None,
    treebank: Path | None,
    split: str | None,
    robustness: bool,
    suite: bool,
    form: str,
    plots: Path | None,
    card: bool,
    benepar: str | None,
) -> None:
    """Score a model on labelled text."""
    from eventwise.analyzer import Analyzer
    from eventwise.corpus.selection import Selection
    from eventwise.evaluation import report as reporting
    from eventwise.evaluation.behaviour import behaviour
    from eventwise.evaluation.card import write_card

    if plots:
        from eventwise.evaluation.plots import write_plots  # before the long part, if it is missing

    selection, examples = Selection(data, corpus, treebank), list[Example]()
    if data or corpus or not suite:
        split = split or ("test" if treebank or selection.whole_corpus else None)
        examples = selection.examples(*[split] if split else [])
        if (whole := selection.whole_corpus) and split:
            examples += whole.trees(split)
        if not examples:
            raise click.UsageError(
                f"The data has no labels{f' in the {split} split' if split else ''}."
            )
        if selection.whole_corpus and split == "test":
            # Real text has next to no AFTER, and the written sentences have no test part.
            examples += [e for e in selection.examples("dev") if e.collection == "written-pairs"]

    analyzer = Analyzer(model, benepar=benepar)
    result = reporting.evaluate(analyzer, examples, robustness=robustness)
    report = {"model": analyzer.name.name, "split": split} | result.report
    if suite:
        report["behaviour"] = behaviour(analyzer)
    click.echo(json.dumps(report, indent=2) if form == "json" else reporting.tables(report))
    if plots:
        write_plots(result.outcomes, plots)
    if card:
        write_card(locate(model), report)


@click.command()
@options.corpus
@options.data
@options.treebank
@click.option(
    "--out",
    type=options.NEW_FOLDER,
    default="papers",
    help="The folder for the report and its plots.",
)
@options.benepar
def reproduce(
    corpus: Path | None,
    data: tuple[Path, ...],
    treebank: Path | None,
    out: Path,
    benepar: str | None,
) -> None:
    """Run both papers' experiments, beside their published figures."""
    from eventwise.analyzer import Analyzer
    from eventwise.corpus.selection import Selection
    from eventwise.corpus.treebank import with_gum_trees
    from eventwise.papers.reproduce import reproduce as run
    from eventwise.syntax.benepar import tree_source

    selection = Selection(data, corpus, treebank)
    examples = selection.examples()
    with_trees = [example for example in examples if example.phrases]
    if whole := selection.whole_corpus:
        # As in the papers: real text only, and for clauses only labels by people.
        examples = [
            e
            for e in examples
            if e.source != e.collection and (e.pairs or e.collection == "clauses-sitent")
        ]
        trees = [example for split in SPLITS for example in whole.trees(split)]
        with_trees = list(with_gum_trees(whole, [e for e in examples if e.pairs] + trees))
    train, test = (
        [example for example in examples if example.split == split] for split in ("train", "test")
    )
    click.echo(f"Wrote {run(train, test, with_trees, tree_source(benepar), Analyzer(), out)}")
