"""The tables and the plot of Mathew and Katz (2009)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import CategoricalNB
from sklearn.tree import export_text

from eventwise.classifiers.classic.clause_features import QUESTIONS, ClauseFeatures
from eventwise.errors import DataError
from eventwise.evaluation.statistics import percent
from eventwise.evaluation.tables import markdown
from eventwise.papers import association_rules as mining
from eventwise.papers.association_rules import Flags
from eventwise.papers.habitual_methods import biased_verbs, published_tree, three_sigma
from eventwise.training.classic import HABITUAL, decision_tree
from eventwise.training.classic_items import Item

_FOLDS = 10
#: Columns of ClauseFeatures.row.
_GROUPS = {
    "aspect": (3, 4),
    "subject": (7, 8),
    "object": (9, 10, 11),
    "temporal": (5, 6),
    "tense": (0, 1, 2),
}
_HEADER = ["System", "Habitual P", "Habitual R", "Episodic P", "Episodic R", "Accuracy"]
_PUBLISHED = {
    "majority class": "none, 0, 73.1, 100, 73.1",
    "association rules (on their training data)": "81.2, 60.9, 83.3, 95.7",
    "decision tree": "84.3, 60.6, 86.8, 95.8, 86.3",
    "Naive Bayes": "81.7, 62.7, 87.3, 94.8, 86.1",
    "tense alone": "82.6, 51.9, 84.4, 96.0",
    "all but tense": "73.4, 33.1, 79.4, 95.6",
}
_PUBLISHED_SHARES = {
    "present tense": "84%",
    "past tense": "15%",
    "quantificational temporal": "91%",
}


@dataclass(frozen=True)
class _Sample:
    clauses: list[ClauseFeatures]
    habitual: Flags

    @classmethod
    def of(cls, items: Sequence[Item]) -> "_Sample":
        return cls(
            [item.clause for item in items if item.clause],
            np.array([item.label == HABITUAL for item in items]),
        )

    @property
    def rows(self) -> Flags:
        return np.array([clause.row() for clause in self.clauses])

    def scores(self, says_habitual: Flags, says_episodic: Flags | None = None) -> list[str]:
        sides = (
            (says_habitual, self.habitual),
            (~says_habitual if says_episodic is None else says_episodic, ~self.habitual),
        )
        figures = [
            percent((said & gold).sum(), whole.sum())
            for said, gold in sides
            for whole in (said, gold)
        ]
        right = (says_habitual == self.habitual).mean()
        return [f"{figure:.1f}" for figure in figures] + [
            f"{100 * right:.1f}" if says_episodic is None else ""
        ]


def habituality_tables(
    train: Sequence[Item], test: Sequence[Item], neural: Flags, folder: Path
) -> Iterator[str]:
    """The items are dynamic clauses, and `neural` is that model's answer for each of `test`."""
    lemmas = [item.features["verb's lemma"][0].lower() for item in train]
    dropped, leaning = biased_verbs(lemmas, [item.label == HABITUAL for item in train])
    sample = _Sample.of(
        [item for item, lemma in zip(train, lemmas, strict=True) if lemma not in dropped]
    )
    if min(sample.habitual.sum(), (~sample.habitual).sum()) < _FOLDS:
        raise DataError(
            f"Ten-fold cross-validation needs {_FOLDS} habitual and {_FOLDS} episodic clauses."
        )
    yield "### The clauses"
    yield (
        f"Of {len(train):,} dynamic training clauses, the verb-bias filter "
        f"drops {len(dropped)} of the {leaning} verbs "
        "with ten clauses or more (the paper: 17 of 72). That leaves "
        f"{len(sample.clauses):,} clauses, "
        f"{100 * sample.habitual.mean():.1f}% habitual (the paper: 1,052 and 26.9%)."
    )
    yield from _feature_analysis(sample, folder)
    codes = mining.encode(sample.clauses)
    best = mining.best_rules(codes, sample.habitual)
    rules = mining.pruned(best, codes, sample.habitual)
    yield from _rules(best, rules)
    yield from _cross_validation(sample, rules)
    yield from _held_out(sample, _Sample.of(test), neural)


def _feature_analysis(sample: _Sample, folder: Path) -> Iterator[str]:
    codes, habits, total = (
        mining.encode(sample.clauses),
        int(sample.habitual.sum()),
        len(sample.clauses),
    )
    low, high = three_sigma(habits, total)
    rows, shares = [], {}
    for feature in range(codes.shape[1]):
        for value in np.unique(codes[:, feature]):
            has, name = codes[:, feature] == value, mining.describe(feature, value)
            habitual, episodic = (
                int((has & sample.habitual).sum()),
                int((has & ~sample.habitual).sum()),
            )
            share = habitual / (habitual + episodic)
            if value or not feature:
                shares[name] = 100 * share
            selects = "habitual" if share > high else "episodic" if share < low else ""
            of_classes = (
                f"{percent(habitual, habits):.1f}%",
                f"{percent(episodic, total - habits):.1f}%",
            )
            rows.append(
                [
                    name,
                    habitual,
                    episodic,
                    f"{100 * share:.1f}%",
                    *of_classes,
                    selects,
                    _PUBLISHED_SHARES.get(name, ""),
                ]
            )
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes, names = figure.subplots(), sorted(shares, key=shares.__getitem__)
    axes.barh(names, [shares[name] for name in names])
    axes.axvspan(100 * low, 100 * high, color="grey", alpha=0.5, label="within three sigma")
    axes.set(xlabel="habitual (%)", xlim=(0, 100))
    axes.legend(loc="lower right")
    figure.savefig(folder / "features.png", dpi=80)
    yield "### Feature analysis"
    yield (
        "A value selects for a class when its habitual share lies outside "
        f"{100 * low:.1f}% to {100 * high:.1f}%."
    )
    yield markdown(
        [
            "Feature value",
            "Habitual",
            "Episodic",
            "Share habitual",
            "Of all habitual",
            "Of all episodic",
            "Selects",
            "Published share",
        ],
        rows,
    )
    yield "![The habitual share of each feature](features.png)"


def _rules(best: Sequence[mining.Rule], kept: Sequence[mining.Rule]) -> Iterator[str]:
    habitual = sum(rule.habitual for rule in kept)
    yield "### Association rules"
    yield (
        f"Of the {mining.BEST} best rules overall, "
        f"{sum(rule.habitual for rule in best[: mining.BEST])} say habitual, so the "
        f"{mining.BEST} best for each label are pruned. That leaves {habitual} "
        f"habitual and {len(kept) - habitual} episodic "
        "rules (the paper: 4 and 12)."
    )
    yield markdown(
        ["Label", "Conditions", "Covers", "Right", "Expected accuracy"],
        [
            [
                "habitual" if r.habitual else "episodic",
                r,
                r.covered,
                r.right,
                f"{100 * r.expected_accuracy:.1f}",
            ]
            for r in sorted(kept, key=lambda rule: not rule.habitual)
        ],
    )


def _naive_bayes() -> Any:
    return CategoricalNB(min_categories=3)


def _cross_validation(sample: _Sample, rules: Sequence[mining.Rule]) -> Iterator[str]:
    rows, codes, folds = (
        sample.rows,
        mining.encode(sample.clauses),
        StratifiedKFold(_FOLDS, shuffle=True, random_state=0),
    )

    def validated(model: Any, inputs: Any) -> list[str]:
        return sample.scores(cross_val_predict(model, inputs, sample.habitual, cv=folds))

    def covered(habitual: bool) -> Flags:
        anywhere = np.zeros(len(codes), bool)
        for rule in rules:
            anywhere |= rule.covers(codes) & (rule.habitual == habitual)
        return anywhere

    tree = decision_tree(len(rows))
    results = {
        "majority class": sample.scores(np.full(len(rows), sample.habitual.mean() > 0.5)),
        "association rules (on their training data)": sample.scores(covered(True), covered(False)),
        "the paper's published tree": sample.scores(
            np.array([*map(published_tree, sample.clauses)])
        ),
        "decision tree": validated(tree, rows),
        "Naive Bayes": validated(_naive_bayes(), codes),
        "tense alone": validated(tree, rows[:, _GROUPS["tense"]]),
    } | {
        f"all but {name}": validated(tree, np.delete(rows, columns, axis=1))
        for name, columns in _GROUPS.items()
    }
    yield "### Classifiers and ablations, by ten-fold cross-validation"
    yield markdown(
        [*_HEADER, "Published"],
        [[name, *scores, _PUBLISHED.get(name, "")] for name, scores in results.items()],
    )


def _held_out(train: _Sample, test: _Sample, neural: Flags) -> Iterator[str]:
    tree = decision_tree(len(train.clauses)).fit(train.rows, train.habitual)
    bayes = _naive_bayes().fit(mining.encode(train.clauses), train.habitual)
    answers = {
        "majority class": np.full(len(test.clauses), train.habitual.mean() > 0.5),
        "the paper's published tree": np.array([*map(published_tree, test.clauses)]),
        "decision tree": tree.predict(test.rows),
        "Naive Bayes": bayes.predict(mining.encode(test.clauses)),
        "`neural`": neural,
    }
    yield f"### On the {len(test.clauses):,} dynamic test clauses, unfiltered"
    yield markdown(_HEADER, [[name, *test.scores(said)] for name, said in answers.items()])
    drawn = export_text(
        tree, feature_names=QUESTIONS, class_names=["EPISODIC", "HABITUAL"], max_depth=3, decimals=1
    )
    drawn = drawn.replace(" <= 0.5", ": no").replace(" >  0.5", ": yes")
    yield f"The top of the tree, which has {tree.get_n_leaves()} leaves:\n\n```\n{drawn}```"
