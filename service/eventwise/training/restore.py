"""A served model's weights, back in a network that can learn: the reverse of `export`."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper

from eventwise.classifiers.neural.heads import read_heads
from eventwise.classifiers.neural.model import ENCODER, HEADS
from eventwise.training.network import Network


@torch.no_grad()
def restore(network: Network, folder: Path) -> None:
    """`network` must be of the pretrained encoder that the model was trained from."""
    _restore_encoder(network, onnx.load(folder / ENCODER).graph)
    modules: Any = network.heads
    for name, head in read_heads(folder / HEADS).items():
        _fill([modules[name].hidden], head.hidden.T, head.hidden_bias)
        _fill([modules[name].output], head.output.T, head.output_bias)
        if head.table is not None:
            network.table.copy_(torch.tensor(head.table))


def _restore_encoder(network: Network, graph: onnx.GraphProto) -> None:
    arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}

    def constants(*operators: str) -> list[list[NDArray[Any]]]:
        nodes = (node for node in graph.node if node.op_type in operators)
        return [[arrays[name] for name in node.input if name in arrays] for node in nodes]

    embeddings = network.encoder.embeddings  # those of words are never trained
    places = torch.tensor(constants("Slice")[0][0]) - embeddings.token_type_embeddings.weight[0]
    embeddings.position_embeddings.weight.copy_(places)
    network.syntax.copy_(torch.tensor(constants("Gather")[-1][0]))
    network.projection.copy_(torch.tensor(constants("MatMul")[0][0]))

    products, norms = [], [embeddings.LayerNorm]
    for layer in network.encoder.encoder.layer:
        own, after = layer.attention.self, layer.attention.output
        products += [[own.query, own.key, own.value], [after.dense]]
        products += [[layer.intermediate.dense], [layer.output.dense]]
        norms += [after.LayerNorm, layer.output.LayerNorm]
    for layers, (levels, scales, bias) in zip(
        products, constants("DynamicQuantizeMatMul"), strict=True
    ):
        _fill(layers, (levels * scales).T, bias)
    for norm, (weight, bias) in zip(
        norms, constants("LayerNormalization", "SkipLayerNormalization"), strict=True
    ):
        _fill([norm], weight, bias)


def _fill(layers: list[Any], weight: NDArray[Any], bias: NDArray[Any]) -> None:
    """Share the weights out among layers that were exported side by side."""
    for name, whole in (("weight", weight), ("bias", bias)):
        for layer, part in zip(layers, np.split(whole, len(layers)), strict=True):
            getattr(layer, name).copy_(torch.tensor(part))
