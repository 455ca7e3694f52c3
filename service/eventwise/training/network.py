"""The neural model in torch, and its loss. `export` turns it into what is served."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from eventwise.analysis import LABELS
from eventwise.classifiers.neural.candidates import FEATURE_ROWS, REACH
from eventwise.classifiers.neural.heads import EVENT_CLASSES
from eventwise.classifiers.neural.inputs import DEPS, PARSER_WIDTH, SYNTAX_ROWS, TAGS
from eventwise.errors import OptionError
from eventwise.training.lessons import Lesson

# What one labelled item of each kind adds to a batch's loss.
_WEIGHTS = {
    "temporal": 1 / 20,
    "causal": 1 / 20,
    "habituality": 1 / 36,
    "pair": 1 / 24,
    "event": 1 / 150,
    "arc": 1 / 1500,
}
#: The teacher's conventions differ a little from the treebanks', which are what we follow.
_TAUGHT = 0.6
_IMPOSSIBLE = -1e4
_NAME, _RENAMED = 1 + TAGS.index("NNP"), 0.25


class TorchHead(nn.Module):
    def __init__(self, inputs: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(inputs, hidden), nn.Linear(hidden, outputs)
        self.dropout = nn.Dropout(0.1)

    def forward(self, inputs: Tensor, extra: Tensor | float = 0.0) -> Any:
        return self.output(self.dropout(torch.relu(self.hidden(self.dropout(inputs)) + extra)))


class Network(nn.Module):
    def __init__(self, encoder: str, markers: tuple[int, int]) -> None:
        super().__init__()
        self.markers = markers
        self.encoder: Any = AutoModel.from_pretrained(
            encoder,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",  # on short sentences, the fastest to train
        )
        if self.encoder.config.model_type != "bert":
            raise OptionError(f"{encoder} is not a BERT-style encoder, as the MiniLM models are.")
        self.encoder.pooler = None
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        width = self.encoder.config.hidden_size
        # The parse is added to the word embeddings. It starts at zero, and so does no harm.
        self.syntax = nn.Parameter(torch.zeros(SYNTAX_ROWS, width))
        self.projection = nn.Parameter(torch.zeros(PARSER_WIDTH, width))
        self.heads = nn.ModuleDict(
            {
                "event": TorchHead(width, 64, len(EVENT_CLASSES)),
                "pair": TorchHead(3 * width, 128, 1),
                "habituality": TorchHead(width, 256, len(LABELS["habituality"])),
                "temporal": TorchHead(4 * width, 256, len(LABELS["temporal"])),
                "causal": TorchHead(4 * width, 256, len(LABELS["causal"])),
            }
        )
        self.table = nn.Parameter(torch.zeros(FEATURE_ROWS, 128))
        # Imitating the teacher's whole parse teaches the encoder syntax. These are not served.
        self.arcs = nn.Linear(width, 2 * 64 + len(DEPS))

    def vectors(self, batch: Sequence[Lesson]) -> list[Tensor]:
        """Each sentence's token vectors."""
        inputs = [
            each.encoded.window(0, len(each.encoded.subwords), self.markers) for each in batch
        ]
        subwords, syntax, parser = (
            pad_sequence([torch.from_numpy(one[name]) for one in inputs], batch_first=True)
            for name in ("subwords", "syntax", "vectors")
        )
        if self.training:
            _exchange_names(subwords, syntax)
        embedded = self.encoder.embeddings.word_embeddings(subwords)
        embedded = (
            embedded
            + nn.functional.embedding(syntax, self.syntax).sum(2)
            + parser @ self.projection
        )
        lengths = torch.tensor([len(one["subwords"]) for one in inputs])
        mask = torch.arange(subwords.shape[1]) < lengths[:, None]
        states = self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        rows = states.unbind()
        return [row[1 + each.encoded.firsts] for row, each in zip(rows, batch, strict=True)]

    def losses(self, batch: Sequence[Lesson]) -> dict[str, Tensor]:
        """The weighted loss of each kind of label that the batch holds."""
        read = list(zip(batch, self.vectors(batch), strict=True))
        losses = {task: self._labels(task, read) for task in LABELS}
        losses |= {"event": self._events(read), "pair": self._pairs(read), "arc": self._arcs(read)}
        return {name: _WEIGHTS[name] * loss for name, loss in losses.items() if loss is not None}

    def _labels(self, task: str, read: list[tuple[Lesson, Tensor]]) -> Tensor | None:
        rows, soft = [], []
        for lesson, vectors in read:
            for verbs, _, target in lesson.targets[task]:
                a, b = vectors[verbs[0]], vectors[verbs[-1]]
                if len(verbs) == 2:
                    a = torch.cat([a, b, a * b, vectors[verbs[0] : verbs[1] + 1].mean(0)])
                rows.append(a)
                soft.append(target)
        if not rows:
            return None
        return cross_entropy(
            self.heads[task](torch.stack(rows)), torch.tensor(soft), reduction="sum"
        )

    def _events(self, read: list[tuple[Lesson, Tensor]]) -> Tensor | None:
        known = [(lesson, vectors) for lesson, vectors in read if lesson.events]
        if not known:
            return None
        logits = self.heads["event"](torch.cat([vectors for _, vectors in known]))
        classes = torch.tensor([each for lesson, _ in known for each in lesson.events or ()])
        weights = torch.tensor(
            [_trust(lesson) for lesson, vectors in known for _ in range(len(vectors))]
        )
        return cross_entropy(logits, classes, reduction="none") @ weights

    def _pairs(self, read: list[tuple[Lesson, Tensor]]) -> Tensor | None:
        """Each second verb's probability of its allowed answers, "none" in column 0 among them."""
        inputs, features, places, allowed, weights = [], [], [], [], list[float]()
        for lesson, vectors in read:
            if lesson.candidates is None or lesson.allowed is None:
                continue
            firsts, seconds = lesson.candidates.verbs.T
            a, b = vectors[firsts], vectors[seconds]
            inputs.append(torch.cat([a, b, a * b], dim=1))
            features.append(lesson.candidates.features)
            verbs, starts, rows = np.unique(seconds, return_index=True, return_inverse=True)
            columns = 1 + np.arange(len(seconds)) - starts[rows]
            mask = np.zeros((len(verbs), 1 + REACH), bool)
            mask[:, 0], mask[rows, columns] = [lesson.unpaired[v] for v in verbs], lesson.allowed
            places.append(np.stack([len(weights) + rows, columns]))
            allowed.append(mask)
            weights += [_trust(lesson)] * len(verbs)
        if not inputs:
            return None
        extra = nn.functional.embedding_bag(
            torch.from_numpy(np.concatenate(features)), self.table, mode="sum"
        )
        scores = torch.full((len(weights), 1 + REACH), _IMPOSSIBLE)
        scores[:, 0] = 0
        row, column = torch.from_numpy(np.concatenate(places, axis=1))
        scores[row, column] = self.heads["pair"](torch.cat(inputs), extra)[:, 0].float()
        right = scores.masked_fill(~torch.from_numpy(np.concatenate(allowed)), _IMPOSSIBLE)
        return (scores.logsumexp(1) - right.logsumexp(1)) @ torch.tensor(weights)

    def _arcs(self, read: list[tuple[Lesson, Tensor]]) -> Tensor | None:
        known = [(lesson.arcs, vectors) for lesson, vectors in read if lesson.arcs]
        if not known:
            return None
        outputs = self.arcs(torch.cat([vectors for _, vectors in known]))
        losses = []
        for (arcs, _), output in zip(known, outputs.split([len(a) for a, _ in known]), strict=True):
            dependent, head, label = output.split([64, 64, len(DEPS)], dim=1)
            heads, labels = torch.tensor(arcs).T
            losses.append(cross_entropy(dependent @ head.T / 4, heads, reduction="sum"))
            losses.append(cross_entropy(label, labels, reduction="sum") / 2)
        return torch.stack(losses).sum()


def _exchange_names(subwords: Tensor, syntax: Tensor) -> None:
    """Shuffle the subwords of proper nouns among some sentences. No label depends on a name."""
    names = (syntax[:, :, 0] == _NAME) & (torch.rand(len(subwords), 1) < _RENAMED)
    subwords[names] = subwords[names][torch.randperm(int(names.sum()))]


def _trust(lesson: Lesson) -> float:
    return 1.0 if lesson.from_tree else _TAUGHT
