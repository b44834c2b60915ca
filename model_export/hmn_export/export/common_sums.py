"""Lets a passage graph add up its common grams' weights in 8 bits, with the very same sums.

A lone fact copies some 250 rows of the table, and in floats that empties the processor's cache.
"""

import numpy as np
from onnx import TensorProto

from hmn_export.export.graph_editor import GraphEditor
from hmn_export.model.sparse_term import GRID

_BASE = 256
# A narrower table is quicker in floats.
_FEWEST_COLUMNS = 8


def add_in_bytes(editor: GraphEditor) -> None:
    """Rewrites `listed @ table[listed_ids]`."""
    for node in editor.nodes:
        if node.op_type == "MatMul" and node.input[0] == "listed":
            table = editor.maker(node.input[1]).input[0]
            units = editor.values[table] * GRID
            if units.shape[1] >= _FEWEST_COLUMNS and (units == units.round()).all():
                sums = _by_digits(editor, table, float(np.abs(units).max()))
                editor.replace(node.output[0], sums)


def _by_digits(editor: GraphEditor, table: str, largest: float) -> str:
    """ONNX Runtime cuts the table into signed digits as it loads the graph."""
    add, constant = editor.add, editor.constant
    rest = add("Mul", table, constant(GRID))
    digits: list[str] = []
    while not digits or largest >= 1:
        higher = add("Floor", add("Add", add("Div", rest, constant(_BASE)), constant(0.5)))
        digits.append(add("Sub", rest, add("Mul", higher, constant(_BASE))))
        rest, largest = higher, (largest + _BASE / 2) // _BASE
    rows = add(
        "Gather", add("Cast", add("Concat", *digits, axis=1), to=TensorProto.INT8), "listed_ids"
    )
    totals = add("MatMulInteger", add("Cast", "listed", to=TensorProto.UINT8), rows)
    shape = constant([-1, len(digits), editor.values[table].shape[1]], np.int64)
    by_digit = add("Cast", add("Reshape", totals, shape), to=TensorProto.FLOAT)
    return add("MatMul", constant(_BASE ** np.arange(len(digits)) / GRID), by_digit)
