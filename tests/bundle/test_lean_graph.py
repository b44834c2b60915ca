"""What export does to a passage graph makes it lighter, and changes no score."""

import random
import shutil
from dataclasses import astuple
from pathlib import Path

import numpy as np
import onnx
import pytest
import tiny
from onnx import parser

from hmn.bundle.folder import Bundle
from hmn.inference.runtime import open_session
from hmn.inference.scorer import Scorer
from hmn.results import Usage
from hmn_export.export.common_sums import add_in_bytes
from hmn_export.export.fusing import Fuser
from hmn_export.export.graph_editor import GraphEditor
from hmn_export.model.sparse_term import GRID

FORMAT_3 = Path(__file__).parents[1] / "formats/3"


def edited(text, weights, example, edit):
    """A graph's operators after an edit, and its outputs before and after on a new example."""
    model = parser.parse_model(f'<ir_version: 8, opset_import: ["": 17]> graph {text}')
    model.graph.initializer.extend(onnx.numpy_helper.from_array(v, k) for k, v in weights.items())
    feed = example(5)
    before = open_session(model.SerializeToString(), 1, "cpu").run(None, feed)
    editor = GraphEditor(model, (example(2), example(3)))
    edit(editor)
    editor.finish()
    after = open_session(model.SerializeToString(), 1, "cpu").run(None, feed)
    kinds = [node.op_type for node in model.graph.node]
    return [kind for kind in kinds if kind not in ("Constant", "Identity")], before[0], after[0]


@pytest.mark.parametrize("largest", [0, 127, 128, 32_639, 32_640, 100_000, 0.5])
def test_sums_in_bytes_are_exact_and_only_for_a_table_on_the_grid(largest):
    rng = np.random.default_rng(0)
    units = rng.integers(-int(largest), int(largest) + 1, (40, 9)).astype(float)
    units[0, :2] = largest, -largest
    text = """(float[B, C] listed, int64[C] listed_ids) => (float[B, 9] y) {
        rows = Gather(table, listed_ids)
        y = MatMul(listed, rows)
    }"""

    def example(count):
        listed = (rng.random((count, 20)) < 0.7).astype("f4")
        return {"listed": listed, "listed_ids": np.arange(20) * 2}

    table = {"table": (units / GRID).astype("f4")}
    kinds, before, after = edited(text, table, example, add_in_bytes)
    assert ("MatMulInteger" in kinds) == (largest != 0.5)
    assert np.array_equal(before, after)


@pytest.mark.parametrize(
    ("width", "fused"),
    [(3, ["Concat", "Gemm"]), (300, ["Mul", "Gemm", "Add"])],
    ids=["narrow", "wide"],
)
def test_linear_steps_are_fused_and_others_stay(width, fused):
    rng = np.random.default_rng(0)
    text = f"""(float[B, {width}] x, float[B, 1] z) => (float[B, {width}] y) {{
        square = Mul(z, z)
        inverse = Div(one, square)
        a = Mul(x, w)
        b = Sub(w, inverse)
        c = Add(a, b)
        d = Div(c, w)
        e = Add(d, x)
        y = Tanh(e)
    }}"""

    def example(count):
        return {"x": -rng.random((count, width), "f4"), "z": 1 + rng.random((count, 1), "f4")}

    weights = {"w": 1 + rng.random(width, "f4"), "one": np.ones(1, "f4")}
    kinds, before, after = edited(text, weights, example, lambda own: Fuser(own, "y").fuse())
    assert sorted(kinds) == sorted(["Mul", "Div", *fused, "Tanh"])
    assert after == pytest.approx(before, abs=1e-5)


def test_an_exported_run_scores_a_fact_the_same_alone_and_in_a_batch(tmp_path):
    run = shutil.copytree(FORMAT_3 / "run", tmp_path / "run")
    assert tiny.hmn("export", run, "--out", tmp_path / "out") == 0
    bundle = Bundle.read(tmp_path / "out")
    nodes = onnx.load_from_string(bundle.files["model.onnx"]).graph.node
    assert "MatMulInteger" in {node.op_type for node in nodes}
    scorer = Scorer(bundle, 1, "cpu")
    facts = [case.fact for case in random.Random(0).sample(tiny.cases(), 45)]
    for fact, together in zip(facts, scorer.score(facts, Usage()), strict=True):
        (alone,) = scorer.score([fact], Usage())
        assert all(map(np.array_equal, astuple(alone.scores), astuple(together.scores)))
