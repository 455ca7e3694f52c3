"""The served `classic` model."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from eventwise.analysis import LABELS, Reason
from eventwise.classifiers.classic.clause_features import clause_features, stative_features
from eventwise.classifiers.classic.pair_features import Features, pair_features
from eventwise.classifiers.classic.parts import DecisionTree, Linear, Node, pack, unpack
from eventwise.classifiers.folder import Manifest
from eventwise.classifiers.protocol import Findings, Floats, softmax
from eventwise.syntax.clauses import Clauses
from eventwise.syntax.coordination import find_events, find_pairs
from eventwise.syntax.phrases import Tree, TreeSource, conjoined_verbs
from eventwise.syntax.projection import project
from eventwise.syntax.repair import with_evident_verbs
from eventwise.syntax.sentence import Sentence

FEATURES, WEIGHTS = "features.json", "weights.npz"
_DYNAMIC, _STATIVE = 0, 1


@dataclass(frozen=True)
class Classifiers:
    #: The "temporal", "causal" and "stative" models.
    linear: dict[str, Linear]
    tree: DecisionTree
    #: Calibrates habituality: an inverse temperature, then a shift for each label.
    scaling: Sequence[float] = (1.0, 0.0, 0.0, 0.0)

    @classmethod
    def read(cls, folder: Path) -> "Classifiers":
        stored = json.loads((folder / FEATURES).read_bytes())
        with np.load(folder / WEIGHTS, allow_pickle=False) as weights:
            linear = {
                name: Linear(unpack(packed), weights[name].astype(np.float32))
                for name, packed in stored["features"].items()
            }
        return cls(
            linear, DecisionTree([Node(**node) for node in stored["tree"]]), stored["scaling"]
        )

    def write(self, folder: Path) -> None:
        stored = {
            "scaling": list(self.scaling),
            "tree": [asdict(node) for node in self.tree.nodes],
            "features": {name: pack(list(model.rows)) for name, model in self.linear.items()},
        }
        (folder / FEATURES).write_text(json.dumps(stored, separators=(",", ":")), encoding="utf-8")
        arrays = {name: model.weights.astype(np.float16) for name, model in self.linear.items()}
        np.savez(folder / WEIGHTS, allow_pickle=False, **arrays)

    def habituality_logits(self, stative: Features, habitual: float) -> Floats:
        """Stative or dynamic first; the tree divides what is dynamic."""
        kind = softmax(self.linear["stative"].logits(stative))
        shares = np.array(
            [kind[_DYNAMIC] * habitual, kind[_DYNAMIC] * (1 - habitual), kind[_STATIVE]]
        )
        logits: Floats = (np.log(shares + 1e-9) * self.scaling[0] + self.scaling[1:]).astype(
            np.float32
        )
        return logits


class ClassicModel:
    can_explain = True

    def __init__(self, folder: Path, manifest: Manifest, trees: TreeSource | None = None) -> None:
        self.manifest, self._trees = manifest, trees
        self._classifiers = Classifiers.read(folder)

    def read(
        self, sentence: Sentence, progress: Callable[[], None] = lambda: None
    ) -> "ClassicReading":
        sentence = with_evident_verbs(sentence)
        reading = ClassicReading(
            sentence, self._classifiers, self._trees(sentence) if self._trees else None
        )
        progress()
        return reading


@dataclass(frozen=True)
class ClassicReading:
    sentence: Sentence
    classifiers: Classifiers
    #: A constituency parser's tree. Without one, phrases are projected when a pair needs them.
    parsed: Tree | None

    def find(self, given: Collection[int] = ()) -> Findings:
        tokens, events = self.sentence.tokens, {*find_events(self.sentence), *given}
        pairs = conjoined_verbs(self.parsed) if self.parsed else find_pairs(self.sentence, events)
        events.update(verb for pair in pairs for verb in pair[:2])
        return Findings({verb: tokens[verb].tag for verb in sorted(events)}, pairs)

    def probabilities(self, task: str, items: Sequence[tuple[int, ...]]) -> Floats:
        return softmax(np.stack([self._logits(task, item) for item in items]))

    def explain(self, task: str, item: tuple[int, ...], label: str) -> list[Reason]:
        linear, tree = self.classifiers.linear, self.classifiers.tree
        if task != "habituality":
            return linear[task].reasons(self._pair(item), LABELS[task].index(label))
        stative = stative_features(self._clauses, item[0])
        if label == "STATIVE":
            return linear["stative"].reasons(stative, _STATIVE)
        path = tree.reasons(
            clause_features(self._clauses, item[0]), 1 if label == "HABITUAL" else -1
        )
        first = linear["stative"].reasons(stative, _DYNAMIC)[:2]
        return path + [
            Reason(f"{r.feature} (dynamic or stative)", r.value, r.weight) for r in first
        ]

    def _logits(self, task: str, item: tuple[int, ...]) -> Floats:
        if task != "habituality":
            return self.classifiers.linear[task].logits(self._pair(item))
        habitual = self.classifiers.tree.habitual(clause_features(self._clauses, item[0]))
        return self.classifiers.habituality_logits(
            stative_features(self._clauses, item[0]), habitual
        )

    def _pair(self, item: tuple[int, ...]) -> Features:
        return pair_features(self._tree, self._lemmas, *item)

    @cached_property
    def _clauses(self) -> Clauses:
        return Clauses(self.sentence)

    @cached_property
    def _tree(self) -> Tree:
        return self.parsed or project(self.sentence)

    @cached_property
    def _lemmas(self) -> list[str]:
        return [token.lemma for token in self.sentence.tokens]
