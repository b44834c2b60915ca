"""From a trained model to a bundle, refusing unless ONNX gives torch's numbers."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import orjson
import torch

from hmn.bundle.folder import write_bundle
from hmn.bundle.manifest import Manifest
from hmn.errors import HmnError
from hmn.inference.graph import SCORE_OUTPUTS, Graph
from hmn.inference.runtime import open_session
from hmn_export.export.common_sums import add_in_bytes
from hmn_export.export.fusing import Fuser, drop_idle_slices
from hmn_export.export.graph_editor import GraphEditor
from hmn_export.model.protocol import Model
from hmn_export.training.trained import Trained

TOLERANCE = 1e-4
_EXAMPLE_LENGTHS = (20, 12)
_CHECKED_LENGTHS = ((0,), (1,), (7,), (613,), (3, 150, 41), (90, 0, 33, 2, 301, 64, 9, 5, 17))


class ExportError(HmnError):
    code = "export_mismatch"


def export(trained: Trained, out: Path) -> None:
    report = trained.report
    manifest = Manifest(
        experts=(trained.entry,),
        law_thresholds=report.law_thresholds,
        article_thresholds=report.article_thresholds,
        training_counts=report.training_counts,
        metrics=report.metrics,
        provenance=report.provenance,
    )
    write_bundle(out, manifest, trained.taxonomy, expert_files(trained))


def expert_files(trained: Trained) -> dict[str, bytes]:
    graph = to_onnx(trained)
    check_agreement(trained, open_session(graph, None, "cpu"))
    entry = trained.entry
    record = {
        "settings": trained.settings.model_dump(),
        "definitions": trained.report.definitions,
        "seen": trained.report.seen,
    }
    return {
        entry.graph: graph,
        entry.vocabulary: trained.vocabulary.to_json(),
        entry.taxonomy: trained.taxonomy.to_json().encode(),
        entry.training: orjson.dumps(record),
    }


def to_onnx(trained: Trained) -> bytes:
    """The model's graph, for batches of any size."""
    model, rng = trained.model, np.random.default_rng(0)
    texts = _random_texts(_EXAMPLE_LENGTHS, model.known_pieces(), rng)
    example = model.feed(texts, np.zeros(1, np.int64))
    names = model.input_names + model.output_names
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            model,
            tuple(torch.from_numpy(example[name]) for name in model.input_names),
            buffer,  # type: ignore[arg-type]
            input_names=model.input_names,
            output_names=model.output_names,
            dynamic_axes={n: dict(enumerate(model.axes.get(n, ["batch"]))) for n in names},
            opset_version=17,
            dynamo=False,
            # Weights keep their names, for fine-tuning; ONNX Runtime folds constants as it loads.
            do_constant_folding=False,
        )
    graph = onnx.load_from_string(buffer.getvalue())
    if "listed" in model.input_names:
        _make_lean(graph, model)
    for node in graph.graph.node:
        node.doc_string = ""  # It may hold paths of the machine that trained.
    content: bytes = graph.SerializeToString()
    return content


def _make_lean(graph: onnx.ModelProto, model: Model) -> None:
    """Gives a passage graph fewer and lighter nodes, with the same weights and scores."""
    rng, known = np.random.default_rng(2), model.known_pieces()
    first, second = (
        model.feed(_random_texts(lengths, known, rng), np.zeros(len(lengths) - 1, np.int64))
        for lengths in _CHECKED_LENGTHS[-2:]
    )
    editor = GraphEditor(graph, (first, second))
    add_in_bytes(editor)
    drop_idle_slices(editor)
    Fuser(editor, "is_case").fuse()
    editor.finish()


def check_agreement(trained: Trained, session: Graph) -> None:
    """Compares ONNX on a batch with torch on each text, at other sizes than the example's."""
    rng, known = np.random.default_rng(1), trained.model.known_pieces()
    no_focus, every_output = np.zeros(0, np.int64), list(trained.model.output_names)
    for lengths in _CHECKED_LENGTHS:
        texts = _random_texts(lengths, known, rng)
        focus = rng.integers(len(trained.taxonomy.articles), size=len(lengths) // 2)
        together = session.run(SCORE_OUTPUTS, trained.model.feed(texts, no_focus))
        for row, text in enumerate(texts):
            inputs = trained.model.feed([text], focus)
            alone = trained.model.run(every_output, inputs)
            weights = session.run(every_output[len(together) :], inputs)
            exported = [*(output[row : row + 1] for output in together), *weights]
            for name, ours, theirs in zip(every_output, alone, exported, strict=True):
                gap = np.abs(ours - theirs).max(initial=0)
                if not gap <= TOLERANCE:
                    raise ExportError(
                        f"torch and ONNX differ by {gap:.2g} in {name} at lengths {lengths}: "
                        "no bundle was written"
                    )


def _random_texts(
    lengths: Sequence[int], known: Sequence[str], rng: np.random.Generator
) -> list[str]:
    """Texts of so many of the vocabulary's words or grams, rare and common ones alike."""
    places = (len(known) ** rng.random(length) - 1 for length in lengths)
    return ["".join(known[int(place)] for place in own) for own in places]
