"""The Python API, and the way of a text: facts, scores, decision, legal checks, answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from time import perf_counter
from typing import Any, Literal, overload

from hmn.analysis.analyzer import Analyzer
from hmn.analysis.assessor import Assessor
from hmn.analysis.checking import checked_case
from hmn.analysis.quoting import Editions
from hmn.analysis.results import Analysis, CaseQuery
from hmn.analysis.review import review
from hmn.bundle.folder import Bundle
from hmn.case.case import Case
from hmn.criminal_law.statute import Provision, is_criminal_law
from hmn.criminal_law.thresholds import Thresholds
from hmn.draft.forms import DraftForms
from hmn.draft.judgment import DraftFormat, write_draft
from hmn.errors import BundleError, HmnError, InputError
from hmn.extraction.sections import facts_span
from hmn.inference.answer import AnswerWriter
from hmn.inference.runtime import Device
from hmn.inference.scorer import ScoredText, Scorer
from hmn.library.entry import Entry, Sought, entry_of, sought_by_case, sought_by_text
from hmn.library.library import Library
from hmn.library.report import write_report
from hmn.library.results import SimilarCases, SimilarQuery
from hmn.library.search import search
from hmn.results import Evidence, ModelInfo, Prediction, Query, Usage, read_date


class Predictor:
    """Suggests laws and articles from one bundle. It may be shared between threads."""

    def __init__(
        self,
        bundle: Bundle,
        threads: int | None = None,
        *,
        device: Device = "cpu",
        name: str = "default",
        wording: Mapping[str, str] | Sequence[Mapping[str, str]] | None = None,
        thresholds: Thresholds | None = None,
        forms: DraftForms | None = None,
    ) -> None:
        self.path = bundle.path
        self.manifest = manifest = bundle.manifest
        self.wording = Editions([wording] if isinstance(wording, Mapping) else wording or ())
        self.taxonomy = bundle.taxonomy.with_wording(self.wording) if wording else bundle.taxonomy
        self.info = ModelInfo(name, bundle.version, self.taxonomy.version)
        self.can_analyze = is_criminal_law(self.taxonomy)
        self._thresholds = thresholds or Thresholds.load()
        self._forms = forms
        try:
            self._scorer = Scorer(bundle, threads, device)
            self._writer = AnswerWriter(self.taxonomy, manifest, self.info)
            self.answer([Query("预热")])
        except HmnError:
            raise
        except Exception as error:  # ONNX Runtime's exceptions share no base class.
            cause = " ".join(f"{type(error).__name__} {error}".split())
            raise BundleError(f"cannot load the bundle {self.path}: {cause}") from None
        self.provider = self._scorer.provider

    @classmethod
    def load(
        cls,
        path: Path | str | None = None,
        threads: int | None = None,
        *,
        device: Device = "cpu",
        statute: Path | str | None = None,
        name: str = "default",
        thresholds: Path | str | None = None,
        templates: Path | str | None = None,
    ) -> "Predictor":
        """Opens a bundle, by default the shipped one.

        `statute` adds wording to the answers, from a file or a folder of editions. `thresholds` is
        a file of a court's own figures, and `templates` a folder of its own templates for drafts.
        """
        wording = None
        if statute is not None:
            from hmn.readers.statute import read_editions  # Slow to import, and seldom needed.

            wording = read_editions(statute)
        bundle, figures = Bundle.read(path), Thresholds.load(thresholds)
        forms = None if templates is None else DraftForms.load(templates)
        return cls(
            bundle,
            threads,
            device=device,
            name=name,
            wording=wording,
            thresholds=figures,
            forms=forms,
        )

    def predict(
        self,
        facts: Iterable[str],
        *,
        top_k: int = 5,
        explain: bool = False,
        offence_date: date | str | None = None,
    ) -> list[Prediction]:
        """One result for each fact, in order."""
        if isinstance(facts, str):
            raise InputError("predict takes a list of facts: write predict([fact])")
        day = read_date(offence_date)
        return self.answer([Query(fact, None, top_k, explain, day) for fact in facts])

    def answer(self, queries: Sequence[Query], usage: Usage | None = None) -> list[Prediction]:
        """Like `predict`, with an id and options for each fact."""
        usage = usage or Usage()
        size = self._scorer.group_size
        predictions = []
        for first in range(0, len(queries), size):
            group = queries[first : first + size]
            usage.begin("read")
            spans = [self._facts_of(query.fact) for query in group]
            facts = [query.fact[a:b] for query, (a, b) in zip(group, spans, strict=True)]
            usage.begin("model")
            scored = self._scorer.score(facts, usage)
            usage.begin("law")
            started = perf_counter()
            for query, own, (start, _) in zip(group, scored, spans, strict=True):
                predictions.append(self._prediction(query, own, start))
            usage.decide_seconds += perf_counter() - started
        return predictions

    def analyze(
        self,
        texts: Iterable[str],
        *,
        offence_date: date | str | None = None,
        defendants: Sequence[str] | None = None,
    ) -> list[Analysis]:
        """For each fact, indictment or judgment: its defendants, citation line and audit."""
        if isinstance(texts, str):
            raise InputError("analyze takes a list of texts: write analyze([text])")
        day = read_date(offence_date)
        return self.answer_cases([CaseQuery(text, None, day, defendants) for text in texts])

    def answer_cases(
        self, queries: Sequence[CaseQuery], usage: Usage | None = None
    ) -> list[Analysis]:
        """Like `analyze`, with an id and options for each text."""
        self.check_can_analyze()
        return self._analyzer.analyze(queries, usage or Usage())

    def assess(self, cases: Iterable[Case | Mapping[str, Any]]) -> list[Analysis]:
        """For each case, or its JSON form: an analysis with no document."""
        if isinstance(cases, Case | Mapping | str):
            raise InputError("assess takes a list of cases: write assess([case])")
        self.check_can_analyze()
        return [self._assessor.assess(checked_case(case, self.taxonomy)) for case in cases]

    @overload
    def draft(self, case: Case | Mapping[str, Any], format: Literal["text"] = "text") -> str: ...

    @overload
    def draft(self, case: Case | Mapping[str, Any], format: Literal["docx"]) -> bytes: ...

    def draft(self, case: Case | Mapping[str, Any], format: DraftFormat = "text") -> str | bytes:
        """A judgment of one case, with marked blanks: its text, or the bytes of a Word file."""
        if format not in ("text", "docx"):
            raise InputError("format must be text or docx")
        (analysis,) = self.assess([case])
        return write_draft(analysis, self._thresholds, self._forms or DraftForms.load(), format)

    def similar(
        self, queries: Iterable[SimilarQuery | str | Case | Mapping[str, Any]], library: Library
    ) -> list[SimilarCases]:
        """For each text or case: the library's nearest cases, and how they were sentenced."""
        if isinstance(queries, SimilarQuery | Case | Mapping | str):
            raise InputError("similar takes a list of texts or cases: write similar([text], ...)")
        asked = (own if isinstance(own, SimilarQuery) else SimilarQuery(own) for own in queries)
        return [search(library, self._sought(own), own, self.info) for own in asked]

    def search_report(
        self, query: SimilarQuery | str | Case | Mapping[str, Any], library: Library
    ) -> bytes:
        """One search as the report that a judge files, in a Word file. It has no sealed case."""
        query = query if isinstance(query, SimilarQuery) else SimilarQuery(query)
        return write_report(library, self._sought(query), query, self.info, date.today())

    def entry(self, query: CaseQuery) -> Entry:
        """What a library keeps of a judgment, beside its text."""
        self.check_can_analyze()
        return entry_of(self._analyzer.study(query, Usage()), self.taxonomy)

    def check_can_analyze(self) -> None:
        """Raises `unsupported_model` unless the bundle is one of the Criminal Law."""
        if not self.can_analyze:
            message = "only a model of the PRC Criminal Law can analyse a case: use predict"
            raise InputError(message, code="unsupported_model")

    @cached_property
    def _analyzer(self) -> Analyzer:
        return Analyzer(self._scorer, self._assessor)

    @cached_property
    def _assessor(self) -> Assessor:
        counts = self.manifest.training_counts
        return Assessor(self.taxonomy, counts, self.info, self._thresholds, self.wording)

    def _sought(self, query: SimilarQuery) -> Sought:
        self.check_can_analyze()
        if not isinstance(query.about, str):
            return sought_by_case(self.assess([query.about])[0])
        return sought_by_text(self._analyzer.study(CaseQuery(query.about), Usage()), self.taxonomy)

    def _facts_of(self, text: str) -> tuple[int, int]:
        """Where a whole judgment tells its facts; of any other text, all of it."""
        return (self.can_analyze and facts_span(text)) or (0, len(text))

    def _prediction(self, query: Query, scored: ScoredText, start: int) -> Prediction:
        def explain(article: int) -> list[Evidence]:
            found = self._scorer.evidence(scored, article)
            return [replace(e, start=start + e.start, end=start + e.end) for e in found]

        if not self.can_analyze:
            return self._writer.write(query, scored.scores, scored.decision, explain)
        checked = review(scored, self.taxonomy, self._thresholds, query.offence_date)
        scores = checked.mended(scored.scores, self.taxonomy)
        prediction = self._writer.write(query, scores, checked.decision, explain, checked.warnings)
        if self.wording and (day := query.offence_date):
            for own in prediction.articles:
                own.text = (
                    self.wording.quote(Provision(own.id, None, None), day, day)[0] or own.text
                )
        return prediction
