"""From a case to its analysis. A text's analysis is this of the case that was read from it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import chain

from hmn.analysis.audit.entered import audit_case
from hmn.analysis.citation import in_order, write_line
from hmn.analysis.objections import objections
from hmn.analysis.offences import offence_of
from hmn.analysis.optional import optional_provisions
from hmn.analysis.questions import questions_of
from hmn.analysis.quoting import Editions
from hmn.analysis.results import (
    Analysis,
    CaseCaveat,
    Circumstance,
    Citation,
    DefendantAnalysis,
    OffenceDates,
)
from hmn.analysis.sentencing import add_sentencing, time_bars
from hmn.case.case import Case, Defendant, Support
from hmn.case.ruling import Ruling
from hmn.criminal_law.assessment import (
    SEVERAL_OFFENCES,
    CountAssessment,
    Trial,
    assess_case,
    cited_for,
)
from hmn.criminal_law.earlier_record import from_conviction
from hmn.criminal_law.general_part import general_part
from hmn.criminal_law.statute import Provision
from hmn.criminal_law.thresholds import Thresholds
from hmn.inference import caveats
from hmn.messages import say
from hmn.results import Caveat, ModelInfo
from hmn.taxonomy.scheme import Taxonomy


class Assessor:
    """Applies the law to cases. It may be shared between threads."""

    def __init__(
        self,
        taxonomy: Taxonomy,
        training_counts: Mapping[str, int],
        info: ModelInfo,
        thresholds: Thresholds,
        wording: Editions | None = None,
    ) -> None:
        self._taxonomy, self._training_counts, self._info = taxonomy, training_counts, info
        self.thresholds, self.wording = thresholds, wording

    def assess(
        self,
        case: Case,
        id: str | int | None = None,
        ruling: Ruling | None = None,
        trial: Trial | None = None,
    ) -> Analysis:
        """An analysis with no document. The case must be a valid one, and any `trial` its own."""
        trial = trial or Trial.of(case, self.thresholds)
        assessed, day = assess_case(case, trial), trial.day
        defendants, provisions, cited_counts = [], [], []
        for defendant, counts in zip(case.defendants, assessed, strict=True):
            is_acquitted = defendant.discharged == "acquitted"
            standing = {n: own for n, own in enumerate(counts) if own.stands and not is_acquitted}
            offences = [offence_of(own, defendant, n) for n, own in standing.items()]
            circumstances = _circumstances(defendant, list(standing.values()), day)
            cited = [provision for own in standing.values() for provision in own.provisions]
            cited += [Provision(own.article, own.paragraph, None) for own in circumstances]
            if defendant.discharged:
                cited = []
            else:
                cited_counts.append(list(standing.values()))
            provisions += cited
            line = write_line(cited)
            sentencing = add_sentencing(case, defendant, list(standing.values()), offences, day)
            told = defendant.name, offences, circumstances, line, defendant.alleged
            defendants.append(DefendantAnalysis(*told, sentencing))
        citation = Citation(
            write_line(provisions), in_order(provisions), optional_provisions(cited_counts)
        )
        warnings = self._warnings(case, assessed, defendants, ruling)
        audit = audit_case(case, assessed, defendants, day)
        head = id, self._info, None, _dates(case), defendants, citation, audit, warnings
        analysis = Analysis(*head, case, ruling, questions_of(case, assessed))
        if self.wording:
            self.wording.add_to(analysis, assessed, day)
            if audit:
                self.wording.add_to_audit(audit, analysis.offence_dates.last, day)
        return analysis

    def _warnings(
        self,
        case: Case,
        assessed: Sequence[Sequence[CountAssessment]],
        defendants: Sequence[DefendantAnalysis],
        ruling: Ruling | None,
    ) -> list[CaseCaveat]:
        """A warning that holds for several defendants is given once, with no name."""
        unsure, warnings = set(case.unsure), dict[tuple[str, str], CaseCaveat]()
        for d, (defendant, counts) in enumerate(zip(case.defendants, assessed, strict=True)):
            for c, own in enumerate(counts):
                is_unsure = f"/defendants/{d}/counts/{c}/article" in unsure
                about = chain(self._about(own, is_unsure), time_bars(case, defendant, own, counts))
                for found in about if own.count.applies else ():
                    new = CaseCaveat(**vars(found), defendant=defendant.name)
                    first = warnings.setdefault((found.code, found.message), new)
                    if first.defendant != defendant.name:
                        first.defendant = None
        discharges = [_discharge(own, ruling) for own in case.defendants if own.discharged]
        unmatched = [
            own.name
            for own, given in zip(defendants, case.defendants, strict=True)
            if not own.offences and not given.discharged
        ]
        if len(unmatched) == len(defendants):
            return [CaseCaveat(**vars(caveats.no_match())), *warnings.values()]
        english, chinese = say("warnings.no_match_for_one")
        missing = [CaseCaveat("no_match", english, None, chinese, name) for name in unmatched]
        return [*discharges, *warnings.values(), *missing]

    def _about(self, own: CountAssessment, is_unsure: bool) -> Iterator[Caveat]:
        yield from objections(own)
        articles, position = self._taxonomy.articles, self._taxonomy.position
        if own.withdrawn or own.article not in position:
            return
        article = articles[position[own.article]]
        rivals = [articles[position[a]] for a in own.count.alternatives if a in position]
        if is_unsure and rivals:
            words = say("warnings.has_rival", article=article.citation, rival=rivals[0].citation)
            yield Caveat("low_confidence", words.en, article.id, words.zh)
        elif is_unsure:
            yield caveats.low_confidence(article)
        # How little the model knows of an article is nothing to one that a person chose.
        was_read = "article" in own.count.read_from
        cases = self._training_counts.get(article.id, 0) if was_read else caveats.FEW_EXAMPLES
        yield from caveats.about(article, cases, own.count.last or own.count.first)


def _discharge(defendant: Defendant, ruling: Ruling | None) -> CaseCaveat:
    ruled = (own for own in (ruling.defendants if ruling else ()) if own.name == defendant.name)
    key = next((own.ground for own in ruled), None)
    ground = say("warnings.on_ground", ground=say(f"acquittals.{key}")) if key else ""
    found = caveats.caveat(defendant.discharged or "acquitted", ground=ground)
    return CaseCaveat(**vars(found), defendant=defendant.name)


def _dates(case: Case) -> OffenceDates:
    counts = [count for own in case.defendants for count in own.counts if count.applies]
    days = [day for count in counts for day in (count.first, count.last) if day]
    return OffenceDates(min(days, default=None), max(days, default=None))


def _circumstances(
    defendant: Defendant, counts: list[CountAssessment], day: date
) -> list[Circumstance]:
    """Each provision once, for whichever counts it bears on."""
    held = {name: True for own in counts for name, truth in own.circumstances.items() if truth}
    found: dict[tuple[str, int | None], Circumstance] = {}
    for name, provision in cited_for(held, day):
        read = _support(defendant, [own for own in counts if own.circumstances.get(name)], name)
        label = general_part().circumstances[name].zh
        key = provision.article, provision.paragraph
        found.setdefault(key, Circumstance(*key, label, read.score, read.passages))
    return list(found.values())


def _support(defendant: Defendant, counts: list[CountAssessment], name: str) -> Support:
    """The words that a circumstance was read from, or those that it follows from."""
    for own in counts:
        if read := own.count.read_from.get(f"circumstances/{name}"):
            return read
    count = counts[0].count
    if name == SEVERAL_OFFENCES and len(counts) > 1:
        reads = [own.count.read_from.get("article", Support()) for own in counts]
        score = sorted(read.score for read in reads)[-2]
        return Support([passage for read in reads for passage in read.passages[:1]], score)
    if name in ("minor", "aged"):
        return count.read_from.get("facts/age") or defendant.read_from.get("born", Support())
    implying = [key for key, kind in general_part().circumstances.items() if name in kind.implies]
    for earlier in reversed(defendant.record):
        given = from_conviction(defendant, earlier, count)
        if any(given.get(key) for key in (name, *implying)):
            return Support(earlier.passages)
    reads = [
        count.read_from[path]
        for key in implying
        if (path := f"circumstances/{key}") in count.read_from
    ]
    return reads[0] if reads else defendant.read_from.get("name", Support())
