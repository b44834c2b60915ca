"""One training run, from cases to a calibrated model with thresholds."""

import tempfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

import torch

from hmn.errors import InputError
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.vocabulary import FIRST_WORD
from hmn_export.data import extra_texts
from hmn_export.data.corpus import EXCERPT, LabelledCase
from hmn_export.data.counts import CorpusCounts
from hmn_export.data.denials import denying_texts
from hmn_export.data.examples import Example, Examples, encode
from hmn_export.evaluation.seen_cases import record_facts
from hmn_export.model.experts import build_model, model_kind
from hmn_export.progress import log, progress
from hmn_export.settings import Settings
from hmn_export.training.decision import fit_decision
from hmn_export.training.definitions import definition_rows, map_definitions
from hmn_export.training.network_training import EpochState, fit_network
from hmn_export.training.restore import widened
from hmn_export.training.run_folder import RunFolder
from hmn_export.training.sparse_training import fit_sparse
from hmn_export.training.trained import Trained
from hmn_export.training.word_vectors import corpus_vectors


@dataclass
class Job:
    """`cases` is called several times, so that a corpus of any size can stream from its files."""

    cases: Callable[[], Iterable[LabelledCase]]
    valid: Sequence[LabelledCase]
    taxonomy: Taxonomy
    settings: Settings
    wording: Mapping[str, str] = field(default_factory=dict)
    # Model-written texts; None means those that the settings ask for.
    written: Sequence[LabelledCase] | None = None
    start: Trained | None = None
    folder: RunFolder | None = None
    device: str = "cpu"
    # Articles that are no offence stay in the taxonomy if the cases cite them, or if listed here.
    kept: Collection[str] = ()

    def decided(self) -> Iterator[LabelledCase]:
        """The cases without the excerpts."""
        return (case for case in self.cases() if case.kind != EXCERPT)


@contextmanager
def _flushing_denormals() -> Iterator[None]:
    """Denormals slow training down, but the mode would change the caller's arithmetic too."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_flushing_denormals()
def train(job: Job) -> Trained:
    """Without `valid` cases, a model with no network keeps its starting calibration."""
    settings, kind = job.settings, model_kind(job.settings)
    torch.manual_seed(settings.seed)
    corpus = CorpusCounts(kind.text_counts(settings), job.taxonomy.asides, settings)
    for case in progress(job.cases(), "counting", "case"):
        corpus.add_case(case)
    if not corpus.articles:
        raise InputError("there is no labelled case to train on")

    kept = {*corpus.articles, *job.kept, *(job.start.taxonomy.position if job.start else ())}
    taxonomy = job.taxonomy.rebuilt(lambda a: a if a.role == "offence" or a.id in kept else None)
    defined = taxonomy.with_wording(job.wording)
    written = extra_texts.written_cases(taxonomy, settings) if job.written is None else job.written
    taught, written_held_out = extra_texts.hold_out(
        extra_texts.within(taxonomy, written), settings.seed
    )
    definitions = list(extra_texts.definitions_as_cases(defined))
    extra = list(taught)
    if settings.definitions_as_cases:
        extra += definitions
    else:
        corpus.add_public(article.definition for article in defined.articles)
    if kind.reads_closely and not job.start:
        extra += extra_texts.repeats(taught)
        extra += denying_texts(taught, taxonomy, corpus.articles, corpus.cases // 32, settings.seed)
    corpus.add_public(case.fact for case in extra)
    extra += extra_texts.long_texts(extra, corpus.cases // 16, settings.seed)
    if kind.reads_closely and not job.start:
        extra += extra_texts.short_pairs(taught, settings.seed)

    trained = _untrained(job, corpus, taxonomy)
    log.info("%d cases, %d articles", corpus.cases, len(taxonomy.articles))
    encoded = partial(encode, taxonomy=taxonomy, vocabulary=trained.vocabulary, settings=settings)
    valid = [encoded(case) for case in job.valid]
    # Beside the run, since the system's temporary folder may be small or held in memory.
    if job.folder:
        job.folder.path.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=job.folder.path if job.folder else None) as file:
        excerpts = (case for case in job.cases() if case.kind == EXCERPT)
        cases = chain(progress(job.decided(), "encoding", "case"), extra, excerpts)
        examples = Examples(file, map(encoded, cases), taxonomy, settings)
        history = _fit(job, trained, defined, examples, valid, corpus.digest)
        if not job.start:
            trained.model.learn_several(examples)
        if trained.model.match is not None and not job.start:
            counts = list(trained.report.training_counts.values())
            defining, telling = ([encoded(case) for case in part] for part in (definitions, taught))
            first = trained.model.first_matched
            trained.model.match.learn(examples, counts, corpus.cases, defining, telling, first)

    if not job.start:
        trained.model.learn_other_matter(job.decided(), taught)
    fit_decision(trained, job.valid, written_held_out)
    trained.report.seen = {
        use: record_facts(case.fact for case in some)
        for use, some in (("train", job.decided()), ("valid", job.valid))
    }
    trained.report.provenance |= {
        "cases": corpus.cases,
        "valid_cases": len(job.valid),
        "model_written_texts": len(written),
        "definitions": "wording" if any(a.text for a in defined.articles) else "names",
        "data_digest": corpus.digest,
        "sources": dict(corpus.sources.most_common(50)),
        "valid_by_epoch": [round(score, 4) for score in history],
    }
    return trained


def _untrained(job: Job, corpus: CorpusCounts, taxonomy: Taxonomy) -> Trained:
    counts = Counter(corpus.articles)
    if job.start:
        trained = widened(job.start, taxonomy, job.settings)
        counts.update(job.start.report.training_counts)
    else:
        vocabulary = corpus.texts.vocabulary()
        if vocabulary.word_ids <= FIRST_WORD:
            raise InputError("the cases and definitions hold no word to learn from")
        model = build_model(taxonomy, vocabulary, job.settings)
        trained = Trained(job.settings, taxonomy, vocabulary, model)
    trained.report.training_counts = {article: counts[article] for article in taxonomy.position}
    every_count = torch.tensor(list(trained.report.training_counts.values()))
    trained.model.combiner.log_counts = (every_count + 2).log()
    return trained


def _fit(
    job: Job,
    trained: Trained,
    defined: Taxonomy,
    examples: Examples,
    valid: Sequence[Example],
    digest: str,
) -> list[float]:
    settings, model, network = job.settings, trained.model, trained.model.network
    # A borrowed network keeps its label matrices unless it is given wording to make them from.
    reads_definitions = not job.start or any(article.text for article in defined.articles)
    if network is not None:
        rows = definition_rows(model, defined) if reads_definitions else None
        size, seed = settings.dimension, settings.seed
        guess = partial(corpus_vectors, examples, model.vocabulary, size, seed)
        network.thaw(rows, None if job.start else guess)

    resumed = job.folder.resume(model, settings, digest) if job.folder else None
    state = resumed or EpochState()

    def save() -> None:
        if job.folder:
            job.folder.save_checkpoint(model, state, settings, digest)

    if resumed:
        log.info("resuming after epoch %d", len(state.history))
    else:
        fit_sparse(model.sparse, examples, settings, fresh=not job.start)
        save()
        log.info("the sparse term is trained")
    if network is not None:
        device, short = torch.device(job.device), model.key_passages()
        fit_network(network, examples, valid, settings, device, state, save, short)
    model.freeze()
    if network is not None and reads_definitions:
        trained.report.definitions = map_definitions(model, network, defined)
    return state.history
