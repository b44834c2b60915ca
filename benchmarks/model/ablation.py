"""Measures a bundle whole, without its network, and without its sparse term's article weights.

What is left is calibrated again on valid, and gets thresholds of its own.
"""

import tempfile
from pathlib import Path

import torch
from benchmarks.model.corpus import load_split, options, served

from hmn import Predictor
from hmn.bundle.folder import Bundle
from hmn_export.data import extra_texts, shipped_corpus
from hmn_export.data.input_files import TrainingFiles, criminal_law
from hmn_export.evaluation.report import evaluate
from hmn_export.training.decision import fit_decision
from hmn_export.training.restore import restore
from hmn_export.training.trained import Trained


def without_network(trained: Trained) -> None:
    for name, weights in trained.model.network.named_parameters():
        if name.startswith(("from_definition", "article_", "law_")):
            weights.data.zero_()


def without_sparse_term(trained: Trained) -> None:
    sparse, articles = trained.model.sparse, len(trained.taxonomy.articles)
    sparse.common_weights[:, :articles] = 0
    sparse.weights[sparse.columns < articles] = 0


def refitted(trained: Trained, data: Path) -> Predictor:
    taxonomy, settings = trained.taxonomy, trained.settings
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "valid.jsonl")
        shipped_corpus.write(data, "valid", path)
        valid = TrainingFiles([], path, criminal_law(), None, settings.seed).valid
    written = extra_texts.within(taxonomy, extra_texts.written_cases(taxonomy, settings))
    fit_decision(trained, valid, extra_texts.hold_out(written, settings.seed)[1])
    return served(trained)


def table_row(predictor: Predictor, data: Path, split: str) -> str:
    cases, more, other = (
        evaluate(predictor, load_split(data, split, corpus))
        for corpus in ("cases", "more-cases", "not-criminal")
    )
    shares = (
        cases["articles"]["macro_f1"],
        cases["articles"]["micro_f1"],
        cases["recall_at_5"],
        cases["several_offences"]["all_found"],
        more["offences"]["micro_f1"],
        other["without_offence"]["given_article"],
    )
    return " | ".join(f"{100 * share:.1f}" for share in shares)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    data, split = arguments.data, arguments.split
    torch.set_num_threads(1)
    print("| | macro-F1 | micro-F1 | recall@5 | several offences | more-cases | not-criminal |")
    print(f"| whole | {table_row(Predictor.load(arguments.model, threads=1), data, split)} |")
    for remove in (without_network, without_sparse_term):
        trained = restore(Bundle.read(arguments.model))
        remove(trained)
        row = table_row(refitted(trained, data), data, split)
        print(f"| {remove.__name__.replace('_', ' ')} | {row} |", flush=True)


if __name__ == "__main__":
    main()
