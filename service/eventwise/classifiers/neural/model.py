"""The served `neural` model."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from eventwise.analysis import Reason
from eventwise.classifiers.folder import Manifest
from eventwise.classifiers.neural.candidates import candidates
from eventwise.classifiers.neural.heads import EVENT_CLASSES, Head, head_inputs, read_heads
from eventwise.classifiers.neural.inputs import Vocabulary, windows
from eventwise.classifiers.protocol import Findings, Floats, softmax
from eventwise.syntax.coordination import find_events, with_conjunctions
from eventwise.syntax.sentence import Sentence

ENCODER, TOKENIZER, HEADS = "encoder.onnx", "tokenizer.json", "heads.npz"
#: Mean vectors of ordinary sentences, against which adapting learns what a user's look like.
BACKGROUND = "background.npy"
#: An adapted model's further heads: one that knows the user's sentences, and one for a task there.
GATE, ADAPTED = "gate", "adapted {}"

_EVENT = 0.5
# A doubtful verb may still be found as a conjunct, and is then an event too.
_POSSIBLE_EVENT = 0.2
_PAIR = 0.45


class NeuralModel:
    can_explain = False

    def __init__(self, folder: Path, manifest: Manifest, threads: int = 1) -> None:
        self.manifest = manifest
        self.heads = read_heads(folder / HEADS)
        self._vocabulary = Vocabulary(Tokenizer.from_file(str(folder / TOKENIZER)))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
        options.enable_mem_pattern = False  # it keeps a plan for every sentence length
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            str(folder / ENCODER), options, providers=["CPUExecutionProvider"]
        )

    def read(
        self, sentence: Sentence, progress: Callable[[], None] = lambda: None
    ) -> "NeuralReading":
        # A window runs alone: int8 scales are set per run, so batch-mates would change its scores.
        encoded, parts = self._vocabulary.encode(sentence), []
        for seen, kept in windows(len(encoded.subwords)):
            inputs = encoded.window(seen.start, seen.stop, self._vocabulary.markers)
            states = self._session.run(None, inputs)[0][0, 1:-1]
            parts.append(states[kept.start - seen.start : kept.stop - seen.start])
            progress()
        return NeuralReading(sentence, np.concatenate(parts)[encoded.firsts], self.heads)


@dataclass(frozen=True)
class NeuralReading:
    sentence: Sentence
    vectors: Floats
    heads: dict[str, Head]

    def find(self, given: Collection[int] = ()) -> Findings:
        classes = softmax(self.heads["event"].logits(self.vectors))
        worded = [token.has_letters for token in self.sentence.tokens]
        chance = (1 - classes[:, 0]) * worded
        events = {*np.flatnonzero(chance >= _EVENT).tolist(), *given}
        possible = np.flatnonzero(chance >= _POSSIBLE_EVENT).tolist()
        conjuncts = self._conjuncts({*events, *possible, *find_events(self.sentence)})
        pairs = with_conjunctions(self.sentence, conjuncts)
        events.update(verb for pair in pairs for verb in pair[:2])
        tags = 1 + classes[:, 1:].argmax(axis=1)
        return Findings({verb: EVENT_CLASSES[tags[verb]] for verb in sorted(events)}, pairs)

    def probabilities(self, task: str, items: Sequence[tuple[int, ...]]) -> Floats:
        inputs = head_inputs(self.vectors, items)
        logits = self.heads[task].logits(inputs)
        if adapted := self.heads.get(ADAPTED.format(task)):
            share = softmax(self.heads[GATE].logits(self.vectors.mean(axis=0)))[1]
            logits += share * (adapted.logits(inputs) - logits)
        return softmax(logits)

    def explain(self, task: str, item: tuple[int, ...], label: str) -> list[Reason]:
        raise TypeError("A neural model cannot explain its labels.")

    def _conjuncts(self, verbs: set[int]) -> list[tuple[int, int]]:
        """Each verb chooses its left conjunct, or none, which has the score 0."""
        head, found = self.heads["pair"], candidates(self.sentence, verbs)
        if found is None or head.table is None:
            return []
        firsts, seconds = found.verbs.T
        a, b = self.vectors[firsts], self.vectors[seconds]
        extra = head.table[found.features].sum(axis=1)
        scores = head.logits(np.concatenate([a, b, a * b], axis=1), extra)[:, 0]
        odds = np.exp(scores.astype(np.float64))
        chance = odds / (1 + np.bincount(seconds, odds)[seconds])
        chosen = {
            int(seconds[row]): int(firsts[row]) for row in chance.argsort() if chance[row] >= _PAIR
        }
        return [(first, second) for second, first in chosen.items()]
