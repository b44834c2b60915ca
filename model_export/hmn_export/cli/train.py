"""`hmn train`."""

import argparse
from pathlib import Path
from typing import Any, get_args

import torch
from pydantic import ValidationError

from hmn.bundle.folder import Bundle
from hmn.errors import InputError, first_fault
from hmn.inference.runtime import available_cpus
from hmn.taxonomy.scheme import Taxonomy
from hmn.taxonomy.wording import read_statute
from hmn.text.cutting import Segmenter
from hmn_export.data.input_files import TrainingFiles, criminal_law
from hmn_export.data.merging import merge_taxonomies
from hmn_export.progress import show_progress
from hmn_export.settings import FINE_TUNING, PRESETS, Settings, segmenter_for
from hmn_export.training.restore import restore
from hmn_export.training.run import Job, train
from hmn_export.training.run_folder import RunFolder
from hmn_export.training.trained import Trained

_TELLING_VALID_CASES = 50
_FIXED_BY_INIT = (
    "segmenter",
    "network",
    "dimension",
    "hidden",
    "window_layer",
    "counts_offences",
    "passage_length",
    "weights_per_feature",
    "common_features",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--cases", type=Path, nargs="+", action="extend", required=True, metavar="FILE")
    add("--valid", type=Path, metavar="FILE", help="default: a tenth of the cases")
    add("--out", type=Path, required=True, metavar="RUN", help="the folder for checkpoints")
    add("--statute", type=Path, metavar="FILE", help="definitions; default: the charge names")
    add("--taxonomy", type=Path, metavar="FILE", help="default: the Criminal Law")
    add("--jurisdiction", metavar="NAME", help="use only the cases of this jurisdiction")
    start = parser.add_mutually_exclusive_group().add_argument
    start("--preset", choices=PRESETS, help="light learns in seconds; paper is HMN as printed")
    start("--init", metavar="DIR|default", help="fine-tune this bundle")
    add("--segmenter", choices=get_args(Segmenter), help="read words, cut by this, not passages")
    add("--seed", type=int)
    add("--epochs", type=int, help="the most passes of the network")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="any other setting")
    add("--resume", action="store_true", help="go on from the checkpoint in RUN")
    add("--device", choices=("cpu", "cuda", "auto"), default="auto")
    add("--threads", type=int, help="default: the CPUs that this process may use")


def run(arguments: argparse.Namespace) -> None:
    show_progress()
    torch.set_num_threads(max(1, arguments.threads or available_cpus()))
    folder = RunFolder(arguments.out)
    if folder.is_started and not arguments.resume:
        raise InputError(f"{folder.path} holds a run: add --resume, or choose another folder")
    device = _device(arguments.device)
    start = restore(Bundle.read(arguments.init)) if arguments.init else None
    taxonomy = _taxonomy(arguments.taxonomy, start)
    settings = _settings(arguments, _base_settings(arguments, taxonomy, start, folder), start)
    wording = read_statute(arguments.statute) if arguments.statute else {}
    files = TrainingFiles(
        arguments.cases, arguments.valid, taxonomy, arguments.jurisdiction, settings.seed
    )
    job = Job(files.cases, files.valid, taxonomy, settings, wording, None, start, folder, device)
    trained = train(job)
    trained.report.name = arguments.jurisdiction or folder.path.resolve().name
    trained.report.provenance |= {
        "files": [path.name for path in arguments.cases],
        "jurisdiction": arguments.jurisdiction,
    }
    folder.save_finished(trained)
    files.write_problems(folder.path / "left-out.txt")
    valid = trained.report.metrics["valid"]
    caution = ", too few to go by" if len(files.valid) < _TELLING_VALID_CASES else ""
    print(
        f"valid ({len(files.valid)} cases{caution}): "
        f"macro-F1 {100 * valid['macro_f1']:.1f}, "
        f"micro-F1 {100 * valid['micro_f1']:.1f}, Jaccard {100 * valid['jaccard']:.1f}\n"
        f"next: hmn export {folder.path} --out DIR"
    )


def _device(wanted: str) -> str:
    if wanted == "cuda" and not torch.cuda.is_available():
        raise InputError("cannot train on CUDA: this torch sees no GPU")
    return "cuda" if wanted != "cpu" and torch.cuda.is_available() else "cpu"


def _taxonomy(path: Path | None, start: Trained | None) -> Taxonomy:
    taxonomy = Taxonomy.read(path) if path else criminal_law()
    if start is None:
        return taxonomy
    if path is None and start.taxonomy.name != taxonomy.name:
        return start.taxonomy
    return merge_taxonomies([("the bundle", start.taxonomy), ("the taxonomy", taxonomy)])


def _base_settings(
    arguments: argparse.Namespace, taxonomy: Taxonomy, start: Trained | None, folder: RunFolder
) -> dict[str, Any]:
    if started := folder.started_with():
        # A preset may have been tuned since the run began, so the run's own settings stand.
        # Only a preset's network is still asked for, by which the run refuses another's name.
        other = arguments.preset not in (None, "default")
        network = PRESETS[arguments.preset].network if other else started.network
        return started.model_dump() | {"network": network}
    if start:
        return start.settings.model_dump() | FINE_TUNING
    preset, segmenter = arguments.preset or "default", segmenter_for(taxonomy)
    named = {entry.partition("=")[0] for entry in arguments.set}
    # Passages are read character by character, which suits only a script without spaces.
    wants_words = segmenter == "words" or arguments.segmenter or named & {"segmenter", "network"}
    if preset == "default" and wants_words:
        preset = "words"
    return PRESETS[preset].model_dump() | {"segmenter": segmenter}


def _settings(
    arguments: argparse.Namespace, base: dict[str, Any], start: Trained | None
) -> Settings:
    chosen: dict[str, Any] = dict(entry.partition("=")[::2] for entry in arguments.set)
    for flag in ("segmenter", "seed", "epochs"):
        if getattr(arguments, flag) is not None:
            chosen[flag] = getattr(arguments, flag)
    try:
        settings = Settings.model_validate(base | chosen)
    except ValidationError as error:
        raise InputError(f"bad setting {first_fault(error)}") from None
    for name in _FIXED_BY_INIT if start else ():
        if getattr(settings, name) != base[name]:
            raise InputError(f"the bundle of --init was trained with {name}={base[name]}")
    return settings
