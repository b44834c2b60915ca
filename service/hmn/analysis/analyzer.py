"""Runs the annotators over each document, and gathers what they find."""

from collections.abc import Sequence

from hmn.analysis.citation import in_order, write_line
from hmn.analysis.reading import read_document
from hmn.analysis.results import (
    Analysis,
    CaseCaveat,
    CaseQuery,
    Citation,
    Defendant,
    DocumentInfo,
    Offence,
    Section,
)
from hmn.criminal_law.results import OffenceDates, Provision
from hmn.inference import caveats
from hmn.inference.scorer import Scorer
from hmn.results import ModelInfo, Usage


class Analyzer:
    """Analyses cases with a bundle of the Criminal Law. It may be shared between threads."""

    def __init__(self, scorer: Scorer, info: ModelInfo, thresholds: object = None) -> None:
        self._scorer = scorer
        self._info = info

    def analyze(self, queries: Sequence[CaseQuery], usage: Usage) -> list[Analysis]:
        """One analysis for each query, in order."""
        return [self._analyze(query, usage) for query in queries]

    def _analyze(self, query: CaseQuery, usage: Usage) -> Analysis:
        document = read_document(query.text, query.defendants)
        defendants = []
        facts = document.sections.get("facts")
        for person in document.people if facts else []:
            spans = [(max(a, facts.start), min(b, facts.end)) for a, b in person.spans if facts]
            (scored,) = self._scorer.score(["".join(document.text[a:b] for a, b in spans)], usage)
            offences = [
                Offence(a.id, None, None, a.charges[0].name, round(score, 4), [], [], [])
                for place in scored.decision.articles
                for score in [float(scored.scores.articles[place])]
                if (a := self._scorer.taxonomy.articles[place]).role == "offence" and a.charges
            ]
            defendants.append(Defendant(person.name, offences, []))
        provisions = in_order(
            Provision(offence.article, None, None) for d in defendants for offence in d.offences
        )
        sections = [
            Section(name, passage.start, passage.end)
            for name, span in document.sections.items()
            for passage in [document.passage(*span)]
        ]
        return Analysis(
            query.id,
            self._info,
            DocumentInfo(document.kind, document.case_number, sections),
            OffenceDates(query.offence_date, query.offence_date),
            defendants,
            Citation(write_line(provisions), provisions, []),
            None,
            [] if provisions else [CaseCaveat(**vars(caveats.no_match()))],
        )
