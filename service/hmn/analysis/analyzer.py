"""Reads a text into a case, has the law applied to it, and audits it if it is a judgment."""

from collections.abc import Sequence
from functools import reduce
from time import perf_counter
from typing import NamedTuple

import numpy as np

from hmn.analysis.assessor import Assessor
from hmn.analysis.audit import audit_judgment
from hmn.analysis.results import Analysis, CaseQuery, DocumentInfo, OffenceDates, Section
from hmn.case.case import Case
from hmn.extraction import clauses, kinds
from hmn.extraction.attribution.views import Views, score_views
from hmn.extraction.case_reading import read_case
from hmn.extraction.counts import days_of_story
from hmn.extraction.document import Document, Person
from hmn.extraction.masking import ChargeMask
from hmn.extraction.offences import choose_offences
from hmn.extraction.reading import read_document
from hmn.extraction.ruling.reading import read_ruling
from hmn.extraction.stories import Story
from hmn.inference.scorer import Scorer
from hmn.results import Usage


class Study(NamedTuple):
    """An analysis with what it was made from. A text that is no criminal case has no `views`."""

    analysis: Analysis
    document: Document
    views: Views | None


class Analyzer:
    """Analyses texts with a bundle of the Criminal Law. It may be shared between threads."""

    def __init__(self, scorer: Scorer, assessor: Assessor) -> None:
        self._scorer, self._assessor = scorer, assessor
        self._mask = ChargeMask(name for _, name in scorer.taxonomy.charges)

    def analyze(self, queries: Sequence[CaseQuery], usage: Usage) -> list[Analysis]:
        """One analysis for each query, in order."""
        started, scoring = perf_counter(), usage.tokenize_seconds + usage.infer_seconds
        analyses = [self.study(query, usage).analysis for query in queries]
        scoring = usage.tokenize_seconds + usage.infer_seconds - scoring
        usage.decide_seconds += perf_counter() - started - scoring
        return analyses

    def study(self, query: CaseQuery, usage: Usage) -> Study:
        """One analysis, with its reading."""
        usage.begin("read")
        document = read_document(query.text, query.defendants)
        if document.kind == "other":
            return self._not_a_case(query, document)
        taxonomy = self._scorer.taxonomy
        usage.begin("model")
        views = self._score(document, usage)
        usage.begin("read")
        chosen = choose_offences(document, views, taxonomy)
        has_offence = any(own.applies for offences in chosen for own in offences)
        if document.kind == "fact" and not has_offence and kinds.tells_of_a_dispute(document.text):
            document.kind = "other"
            return self._not_a_case(query, document)
        thresholds = self._assessor.thresholds
        case, trial = read_case(
            document, views, taxonomy, chosen, thresholds, query.offence_date, query.doubtful
        )
        usage.begin("law")
        analysis = self._assessor.assess(case, query.id, read_ruling(document), trial)
        analysis.document = _describe(document)
        days = days_of_story(Story.whole(document), query.offence_date)
        dates = OffenceDates(*days or (None, None))
        if analysis.offence_dates.first is None:
            analysis.offence_dates = dates
        best = reduce(
            np.maximum, (own.scored.scores.articles for own in (views.whole, *views.acts))
        )
        scores = dict(zip(taxonomy.position, best.tolist(), strict=True))
        analysis.audit = audit_judgment(document, case, analysis.defendants, trial, dates, scores)
        if analysis.audit and (wording := self._assessor.wording):
            wording.add_to_audit(analysis.audit, dates.last, trial.day)
        return Study(analysis, document, views)

    def _score(self, document: Document, usage: Usage) -> Views:
        """Where the text gives no roles, only those who offend and their partners stay."""
        views = score_views(document, self._scorer, self._mask, usage)
        people = document.people
        if len(people) == 1 or not people[0].is_presumed:
            return views
        taxonomy = self._scorer.taxonomy
        offend = {place for place, own in enumerate(views.acts) if own.offences(taxonomy)}
        partners = {p for c in document.clauses if c.named & c.actors & offend for p in c.actors}
        kept = [people[place] for place in sorted(offend | partners)]
        if len(kept) == len(people):
            return views
        document.people = kept or [Person(None)]
        clauses.annotate(document)
        return score_views(document, self._scorer, self._mask, usage)

    def _not_a_case(self, query: CaseQuery, document: Document) -> Study:
        analysis = self._assessor.assess(Case([]), query.id)
        analysis.document = _describe(document)
        return Study(analysis, document, None)


def _describe(document: Document) -> DocumentInfo:
    passages = {name: document.passage(*span) for name, span in document.sections.items()}
    sections = [Section(name, own.start, own.end) for name, own in passages.items()]
    return DocumentInfo(document.kind, document.case_number, sections)
