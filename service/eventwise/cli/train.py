"""eventwise train"""

from collections.abc import Sequence
from pathlib import Path

import click

from eventwise.classifiers.folder import MANIFEST, locate
from eventwise.cli import options
from eventwise.corpus.example import Example
from eventwise.training.recipe import Recipe
from eventwise.training.splitting import divide


@click.command()
@options.data
@options.corpus
@options.treebank
@click.option(
    "--out", type=options.NEW_FOLDER, default="my-model", help="The model folder to write."
)
@click.option(
    "--from",
    "base",
    metavar="MODEL",
    help="Adapt this neural model.  [default with --data: neural]",
)
@click.option("--kind", type=click.Choice(["neural", "classic"]), default="neural")
@click.option(
    "--encoder",
    help="Train anew from this pretrained encoder, or further from this neural model.  "
    f"[default with --corpus: {Recipe.encoder}]",
)
@click.option(
    "--teacher",
    metavar="PIPELINE",
    help="A spaCy pipeline that teaches finding, such as en_core_web_trf.",
)
@click.option("--epochs", type=options.POSITIVE, default=Recipe.epochs, help="When training anew.")
@click.option("--seed", default=Recipe.seed, help="When training anew.")
@click.option(
    "--work",
    type=options.NEW_FOLDER,
    help="Checkpoints; the same command resumes from them.  [default: OUT.work]",
)
@options.benepar
def train(
    data: tuple[Path, ...],
    corpus: Path | None,
    treebank: Path | None,
    out: Path,
    base: str | None,
    kind: str,
    encoder: str | None,
    teacher: str | None,
    epochs: int,
    seed: int,
    work: Path | None,
    benepar: str | None,
) -> None:
    """Adapt a model to your labels, or train one anew."""
    from eventwise.corpus.selection import Selection

    selection, out = Selection(data, corpus, treebank), locate(out)
    anew = kind == "neural" and not base and bool(encoder or selection.whole_corpus)
    if base and (encoder or kind == "classic"):
        raise click.UsageError(
            "--from adapts a neural model. It goes with neither --encoder nor --kind classic."
        )
    if not anew and (teacher or work or (epochs, seed) != (Recipe.epochs, Recipe.seed)):
        raise click.UsageError(
            "--teacher, --epochs, --seed and --work are for training "
            "anew, with --encoder or --corpus."
        )
    if out.exists() and any(out.iterdir()) and not (out / MANIFEST).exists():
        raise click.UsageError(
            f"{out} holds other files. Name a new folder, or a model's, with --out."
        )

    examples = selection.examples()
    if kind == "classic":
        _classic(*divide(examples, ("dev",)), out, benepar)
    elif anew:
        from eventwise.training.neural import train_neural

        learn, dev = divide(examples, ("dev",))
        if whole := selection.whole_corpus:
            learn += whole.trees("train") + whole.for_teacher()
        recipe = Recipe(encoder or Recipe.encoder, teacher, epochs, seed)
        train_neural(learn, dev, recipe, out, work or out.with_name(f"{out.name}.work"))
    else:
        _adapt(locate(base or "neural"), *divide(examples, ("dev", "test")), out)
    click.echo(f"Wrote {out}. Serve it with: eventwise serve --model-dir {out}")


def _classic(
    learn: Sequence[Example], dev: Sequence[Example], out: Path, benepar: str | None
) -> None:
    from eventwise.syntax.benepar import tree_source
    from eventwise.training.classic import train_classic

    if kept := train_classic(learn, dev, out, tree_source(benepar)):
        click.echo(
            f"No labels for {', '.join(kept)}: the shipped classic "
            "model's classifiers are kept there."
        )


def _adapt(base: Path, learn: Sequence[Example], held_out: Sequence[Example], out: Path) -> None:
    from eventwise.analyzer import Analyzer
    from eventwise.classifiers.folder import read_manifest
    from eventwise.evaluation.outcomes import run_model
    from eventwise.evaluation.report import comparison, headlines
    from eventwise.evaluation.scores import summarise
    from eventwise.training.adaptation import adapt

    if out.resolve() == base.resolve():
        raise click.UsageError("--out must be another folder than the model that is adapted.")
    click.echo(f"Refitted: {', '.join(adapt(base, learn, out))}. Any other task is unchanged.")
    if not held_out:
        click.echo(
            "All the labels are from one document, so none could be held out to compare the models."
        )
        return
    before, after = (
        summarise(run_model(Analyzer(model), held_out, end_to_end=False)) for model in (base, out)
    )
    manifest = read_manifest(out)
    manifest.scores = headlines(after)
    manifest.write(out)
    click.echo(
        f"On {len({e.document for e in held_out})} held-out documents "
        "(95% intervals in brackets):\n"
    )
    click.echo(comparison(before, after) + "\n")
