"""Makes one product of each run of small linear steps in a graph.

Every node has a fixed cost, which for a lone fact is more than its arithmetic.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto
from onnx.reference import ReferenceEvaluator

from hmn_export.export.graph_editor import GraphEditor

_BY_PLACE = {"Add", "Sub", "Mul", "Div"}
_MOVING = {"Concat", "Expand", "Flatten", "Gather", "Reshape", "Slice", "Split", "Squeeze"}
_LINEAR = _BY_PLACE | _MOVING | {"Transpose", "Unsqueeze", "MatMul", "Gemm", "ReduceSum"}
# The most numbers for each text that are worth a full matrix. Wider rows are only scaled and added.
_NARROW = 256
# Reading so many weights costs about as much as a node does.
_WEIGHTS_A_NODE = 4000


def drop_idle_slices(editor: GraphEditor) -> None:
    """`scatter_add` is exported with a slice of its values, which takes all of them here."""
    for node in editor.nodes:
        if node.op_type == "ScatterElements":
            cut = editor.maker(node.input[2])
            if cut.op_type == "Slice" and editor.shapes(cut.input[0]) == editor.shapes(
                cut.output[0]
            ):
                editor.replace(cut.output[0], cut.input[0])


class Fuser:
    """Works on rows: tensors of floats with one fixed shape for each text, as `like` is."""

    def __init__(self, editor: GraphEditor, like: str) -> None:
        self._editor = editor
        self._texts = [shape[0] for shape in editor.shapes(like)]
        self._linear = {
            name: node for node in editor.nodes if self._is_linear(node) for name in node.output
        }

    def fuse(self) -> None:
        """Rewrites each run whose end something else needs, if that takes fewer nodes."""
        editor, ends = self._editor, set(self._editor.outputs)
        for node in reversed(editor.nodes):
            name, inputs = node.output[0], list(node.input)
            if ends.isdisjoint(node.output):
                continue
            if name in self._linear and len(node.output) == 1:
                inputs = self._rewrite(name) or inputs
            ends.update(inputs)

    def _rewrite(self, end: str) -> list[str] | None:
        """The rows that `end` is now made from; None if it stays as it was."""
        editor = self._editor
        steps: dict[str, NodeProto] = {}
        starts = list(dict.fromkeys(self._trace(end, steps)))
        matrices, bias = self._probe(end, list(steps.values()), starts)
        narrow = [name for name in starts if self._width(name) <= _NARROW]
        made: list[str] = []

        def add(kind: str, *inputs: str, **attributes: Any) -> str:
            made.append(editor.add(kind, *inputs, **attributes))
            return made[-1]

        terms = []
        for name in (name for name in starts if name not in narrow):
            scale = matrices[name].diagonal().reshape(self._shape(end))
            terms.append(name if (scale == 1).all() else add("Mul", name, editor.constant(scale)))
        if narrow:
            flat = [
                name if len(self._shape(name)) == 1 else add("Flatten", name) for name in narrow
            ]
            joined = flat[0] if len(flat) == 1 else add("Concat", *flat, axis=1)
            weights = editor.constant(np.concatenate([matrices[name] for name in narrow]))
            terms.append(add("Gemm", joined, weights, editor.constant(bias)))
            if len(self._shape(end)) != 1:
                shape = editor.constant([-1, *self._shape(end)], np.int64)
                terms[-1] = add("Reshape", terms[-1], shape)
        elif bias.any():
            terms.append(editor.constant(bias.reshape(self._shape(end))))
        total = terms[0] if len(terms) == 1 else add("Sum" if terms[2:] else "Add", *terms)
        size = sum(matrices[name].size for name in narrow)
        if len(made) + size // _WEIGHTS_A_NODE >= len(steps):
            return None
        editor.replace(end, total)
        return starts

    def _trace(self, name: str, steps: dict[str, NodeProto]) -> list[str]:
        """The rows at which the run to `name` starts. Its nodes are put into `steps`, in order."""
        node, starts = self._linear[name], []
        for source in self._varying(node):
            # A wide row is not worked out twice.
            is_shared = self._width(source) > _NARROW and self._editor.uses[source] > 1
            is_start = is_shared or source not in self._linear
            starts += [source] if is_start else self._trace(source, steps)
        steps[node.output[0]] = node
        return starts

    def _probe(
        self, end: str, steps: list[NodeProto], starts: list[str]
    ) -> tuple[dict[str, NDArray[np.float64]], NDArray[np.float64]]:
        """A matrix for each start, and the bias: from a text of noughts, and one for each 1."""
        cuts = np.cumsum([self._width(name) for name in starts])
        ones = np.split(np.eye(cuts[-1] + 1, cuts[-1]), cuts[:-1], axis=1)
        known = {
            name: own.reshape(-1, *self._shape(name))
            for name, own in zip(starts, ones, strict=True)
        }
        for node in steps:
            inputs = {
                name: known.get(name, self._editor.values[name]) for name in node.input if name
            }
            inputs = {n: v.astype(float) if v.dtype == np.float32 else v for n, v in inputs.items()}
            outputs: Any = ReferenceEvaluator(node, opsets={"": self._editor.opset}).run(
                None, inputs
            )
            known.update(zip(node.output, outputs, strict=True))
        rows = known[end].reshape(cuts[-1] + 1, -1)
        return dict(zip(starts, np.split(rows[:-1] - rows[-1], cuts[:-1]), strict=True)), rows[-1]

    def _is_linear(self, node: NodeProto) -> bool:
        varying = self._varying(node)
        if node.op_type not in _LINEAR or not all(map(self._is_row, [*varying, *node.output])):
            return False
        if node.op_type not in ("Add", "Sub", "Concat") and len(varying) > 1:
            return False
        if node.op_type == "Div" and varying != node.input[:1]:
            return False
        wide = {self._shape(name) for name in varying if self._width(name) > _NARROW}
        return not wide or (node.op_type in _BY_PLACE and wide == {self._shape(node.output[0])})

    def _varying(self, node: NodeProto) -> list[str]:
        return [name for name in node.input if not self._editor.is_constant(name)]

    def _is_row(self, name: str) -> bool:
        first, second = self._editor.shapes(name)
        is_float = self._editor.values[name].dtype == np.float32
        return is_float and [*first[:1], *second[:1]] == self._texts and first[1:] == second[1:]

    def _shape(self, name: str) -> tuple[int, ...]:
        return self._editor.values[name].shape[1:]

    def _width(self, name: str) -> int:
        return math.prod(self._shape(name))
