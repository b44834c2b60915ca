"""Rewrites an exported graph, going by what its tensors hold on two examples."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto, helper, numpy_helper

from hmn.inference.graph import Feed
from hmn.inference.runtime import CPU, session_options


class GraphEditor:
    """The examples must differ in every size that can vary. No stored weight is ever touched."""

    def __init__(self, model: onnx.ModelProto, examples: tuple[Feed, Feed]) -> None:
        self._graph, self._numbers = model.graph, count()
        self.opset = model.opset_import[0].version
        self.nodes: list[NodeProto] = list(model.graph.node)
        self.values, self._others = (_every_value(model, example) for example in examples)
        self._makers = {name: node for node in self.nodes for name in node.output}
        self.outputs = [output.name for output in model.graph.output]
        self._varying = set(examples[0])
        for node in self.nodes:
            if node.op_type != "Shape" and self._varying.intersection(node.input):
                self._varying.update(node.output)
        self.uses = Counter([*self.outputs, *(name for node in self.nodes for name in node.input)])

    def maker(self, name: str) -> NodeProto:
        """The node that gives a tensor now; an empty one for an input or a weight."""
        return self._makers.get(name, NodeProto())

    def is_constant(self, name: str) -> bool:
        """Whether it follows from the weights and the fixed sizes alone."""
        if name in self._varying:
            return False
        return not name or np.array_equal(self.values[name], self._others[name])

    def shapes(self, name: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """A tensor's shape on each example."""
        return self.values[name].shape, self._others[name].shape

    def add(self, kind: str, *inputs: str, **attributes: Any) -> str:
        """Adds a node, and names its output."""
        name = f"lean/{next(self._numbers)}"
        self._makers[name] = helper.make_node(kind, inputs, [name], name, **attributes)
        return name

    def constant(self, value: object, kind: type = np.float32) -> str:
        return self.add("Constant", value=numpy_helper.from_array(np.array(value, dtype=kind)))

    def replace(self, name: str, by: str) -> None:
        """`name` must be the only output of its node."""
        self._makers[name] = helper.make_node("Identity", [by], [name])

    def finish(self) -> None:
        """Writes the nodes that are still needed into the graph, each after those that it needs."""
        # The exporter stores equal weights once, and an `Identity` gives the other its name.
        wanted = {*self.outputs, *(n.output[0] for n in self.nodes if n.op_type == "Identity")}
        needed: dict[str, NodeProto] = {}

        def need(names: Sequence[str]) -> None:
            for node in filter(None, map(self._makers.get, names)):
                if node.output[0] not in needed:
                    need(node.input)
                    needed[node.output[0]] = node

        # In the exporter's order, which keeps the search shallow.
        need([name for node in self.nodes for name in node.output if name in wanted])
        nodes = [NodeProto.FromString(node.SerializeToString()) for node in needed.values()]
        del self._graph.node[:]
        self._graph.node.extend(nodes)


def _every_value(model: onnx.ModelProto, example: Feed) -> dict[str, NDArray[Any]]:
    shown = onnx.ModelProto()
    shown.CopyFrom(model)
    names = [name for node in model.graph.node for name in node.output]
    del shown.graph.output[:]
    shown.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    options = session_options(1)
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(shown.SerializeToString(), options, [CPU])
    weights = {weight.name: numpy_helper.to_array(weight) for weight in model.graph.initializer}
    return weights | example | dict(zip(names, session.run(names, example), strict=True))
