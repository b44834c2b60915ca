"""From a trained model to a bundle, refusing unless ONNX gives torch's numbers."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import orjson
import torch

from hmn.bundle.folder import write_bundle
from hmn.bundle.manifest import Manifest
from hmn.errors import HmnError
from hmn.inference.expert import INPUTS, OUTPUTS, Graph, feed
from hmn.inference.runtime import open_session
from hmn.text.vocabulary import FIRST_WORD, Tokens, Vocabulary, distinct
from hmn_export.training.trained import Trained

TOLERANCE = 1e-4
_EXAMPLE_LENGTHS = (20, 12)
_CHECKED_LENGTHS = ((0,), (1,), (7,), (613,), (3, 150, 41), (90, 0, 33, 2, 301, 64, 9))
_AXES = {
    "words": {0: "batch", 1: "words"},
    "common": {0: "batch", 1: "common"},
    "rare": {0: "batch", 1: "rare"},
    "focus": {0: "focus"},
    "word_weights": {0: "batch", 1: "focus", 2: "words"},
    "common_weights": {0: "batch", 1: "focus", 2: "common"},
    "rare_weights": {0: "batch", 1: "focus", 2: "rare"},
}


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
    record = {"settings": trained.settings.model_dump(), "definitions": trained.report.definitions}
    return {
        entry.graph: graph,
        entry.vocabulary: trained.vocabulary.to_json(),
        entry.taxonomy: trained.taxonomy.to_json().encode(),
        entry.training: orjson.dumps(record),
    }


def to_onnx(trained: Trained) -> bytes:
    rng = np.random.default_rng(0)
    tokens = _random_tokens(_EXAMPLE_LENGTHS, trained.vocabulary, rng)
    example = feed(tokens, trained.vocabulary, np.zeros(1, np.int64))
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            trained.model,
            tuple(torch.from_numpy(example[name]) for name in INPUTS),
            buffer,  # type: ignore[arg-type]
            input_names=INPUTS,
            output_names=OUTPUTS,
            dynamic_axes={name: _AXES.get(name, {0: "batch"}) for name in INPUTS + OUTPUTS},
            opset_version=17,
            dynamo=False,
            # Weights keep their names, for fine-tuning; ONNX Runtime folds constants as it loads.
            do_constant_folding=False,
        )
    graph = onnx.load_from_string(buffer.getvalue())
    for node in graph.graph.node:
        node.doc_string = ""  # It may hold paths of the machine that trained.
    content: bytes = graph.SerializeToString()
    return content


def check_agreement(trained: Trained, session: Graph) -> None:
    """Compares ONNX on a batch with torch on each row, at other sizes than the example's."""
    rng = np.random.default_rng(1)
    for lengths in _CHECKED_LENGTHS:
        batch = _random_tokens(lengths, trained.vocabulary, rng)
        focus = rng.integers(len(trained.taxonomy.articles), size=len(lengths) // 2)
        together = session.run(list(OUTPUTS), feed(batch, trained.vocabulary, focus))
        for row, tokens in enumerate(batch):
            alone = trained.model.run(list(OUTPUTS), feed([tokens], trained.vocabulary, focus))
            for name, ours, theirs in zip(OUTPUTS, alone, together, strict=True):
                width = len(tokens.words) if name == "word_weights" else ours.shape[-1]
                gap = np.abs(ours[..., :width] - theirs[row : row + 1][..., :width])
                gap = gap.max(initial=0)
                if not gap <= TOLERANCE:
                    raise ExportError(
                        f"torch and ONNX differ by {gap:.2g} in {name} at lengths {lengths}: "
                        "no bundle was written"
                    )


def _random_tokens(
    lengths: tuple[int, ...], vocabulary: Vocabulary, rng: np.random.Generator
) -> list[Tokens]:
    features = np.arange(FIRST_WORD, vocabulary.feature_ids)
    common = vocabulary.common[1:] if len(vocabulary.common) > 1 else features
    return [
        Tokens(
            rng.integers(1, vocabulary.word_ids, length),
            distinct(np.r_[rng.choice(features, length), rng.choice(common, length)]),
            length,
            0,
        )
        for length in lengths
    ]
