"""Writes a trained network as what is served: an int8 ONNX encoder, and heads in NumPy.

The graph is written node by node. That gives ONNX Runtime's fused operators, which a traced
graph gets only when the optimiser happens to recognise it.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from eventwise.classifiers.neural.heads import Head
from eventwise.classifiers.neural.inputs import PARSER_WIDTH
from eventwise.training.network import Network

_RUNTIME = "com.microsoft"
# Seven-bit weights: eight-bit products can saturate on a CPU without VNNI.
_WEIGHT_LEVELS = 63


def served_heads(network: Network) -> dict[str, Head]:
    modules: Any = network.heads
    return {
        name: Head(
            _array(head.hidden.weight).T,
            _array(head.hidden.bias),
            _array(head.output.weight).T,
            _array(head.output.bias),
            _array(network.table) if name == "pair" else None,
        )
        for name, head in modules.items()
    }


def write_encoder(network: Network, path: Path, *, quantised: bool = True) -> None:
    graph, config = _Graph(quantised), network.encoder.config
    states = _embeddings(graph, network)
    for layer in network.encoder.encoder.layer:
        own = layer.attention.self
        projected = graph.node(
            "Split", graph.linear(states, own.query, own.key, own.value), outputs=3, axis=2
        )
        attended = graph.node(
            "MultiHeadAttention",
            *projected.split(),
            domain=_RUNTIME,
            num_heads=config.num_attention_heads,
        )
        states = graph.add_and_norm(attended, states, layer.attention.output)
        inner = graph.node("Gelu", graph.linear(states, layer.intermediate.dense), domain=_RUNTIME)
        states = graph.add_and_norm(inner, states, layer.output)

    inputs = [
        helper.make_tensor_value_info("subwords", TensorProto.INT64, ["length"]),
        helper.make_tensor_value_info("syntax", TensorProto.INT64, ["length", 3]),
        helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["length", PARSER_WIDTH]),
    ]
    output = helper.make_tensor_value_info(
        states, TensorProto.FLOAT, [1, "length", config.hidden_size]
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )
    onnx.save(model, path)


def _embeddings(graph: "_Graph", network: Network) -> str:
    source, node, constant = network.encoder.embeddings, graph.node, graph.constant
    table = _array(source.word_embeddings.weight)
    if graph.quantised:
        levels, scales = _quantise(table, axis=1, levels=127)
        rows = node("Cast", node("Gather", constant(levels), "subwords"), to=TensorProto.FLOAT)
        words = node("Mul", rows, node("Gather", constant(scales), "subwords"))
    else:
        words = node("Gather", constant(table), "subwords")
    zero, one = constant(np.array([0])), constant(np.array([1]))
    places = _array(source.position_embeddings.weight + source.token_type_embeddings.weight[0])
    total = node(
        "Sum",
        words,
        node("Slice", constant(places), zero, node("Shape", "subwords")),
        node("ReduceSum", node("Gather", constant(network.syntax), "syntax"), one, keepdims=0),
        node("MatMul", "vectors", constant(network.projection)),
    )
    return graph.norm(node("Unsqueeze", total, zero), source.LayerNorm)


class _Graph:
    def __init__(self, quantised: bool) -> None:
        self.quantised = quantised
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str, outputs: int = 1, **attributes: Any) -> str:
        """Add a node, and return the names of its outputs, with spaces between them."""
        names = [f"n{len(self.nodes)}.{index}" for index in range(outputs)]
        self.nodes.append(helper.make_node(operator, inputs, names, **attributes))
        return " ".join(names)

    def constant(self, value: Tensor | NDArray[Any]) -> str:
        array = _array(value) if isinstance(value, Tensor) else value
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, source: str, *layers: Any) -> str:
        """The layers side by side, as one product."""
        weight = np.concatenate([_array(layer.weight) for layer in layers]).T
        bias = self.constant(np.concatenate([_array(layer.bias) for layer in layers]))
        if not self.quantised:
            return self.node("Add", self.node("MatMul", source, self.constant(weight)), bias)
        levels, scales = _quantise(weight, axis=0, levels=_WEIGHT_LEVELS)
        constants = self.constant(levels), self.constant(scales[0])
        return self.node("DynamicQuantizeMatMul", source, *constants, "", bias, domain=_RUNTIME)

    def norm(self, source: str, layer: Any) -> str:
        constants = self.constant(layer.weight), self.constant(layer.bias)
        return self.node("LayerNormalization", source, *constants, epsilon=layer.eps)

    def add_and_norm(self, source: str, residual: str, block: Any) -> str:
        norm = block.LayerNorm
        inputs = (
            self.linear(source, block.dense),
            residual,
            self.constant(norm.weight),
            self.constant(norm.bias),
        )
        return self.node("SkipLayerNormalization", *inputs, domain=_RUNTIME, epsilon=norm.eps)


def _quantise(weights: NDArray[np.float32], axis: int, levels: int) -> tuple[NDArray[np.int8], Any]:
    scales = np.maximum(np.abs(weights).max(axis=axis, keepdims=True), 1e-8) / levels
    return np.round(weights / scales).astype(np.int8), scales.astype(np.float32)


def _array(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().numpy()
