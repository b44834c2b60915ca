"""Each count as it is compared: the offence, its bracket, its facts and its circumstances."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from hmn.analysis.results import Analysis
from hmn.case.case import Count, Defendant, FactValue
from hmn.case.ruling import RuledDefendant
from hmn.case.values import Passage, PenaltyKind, Sentence
from hmn.criminal_law.charges import charge_key, is_cut_from
from hmn.criminal_law.general_part import general_part
from hmn.extraction.ruling.grounds import Findings


@dataclass
class ComparedRange:
    kinds: list[PenaltyKind]
    min_months: int | None
    max_months: int | None


@dataclass
class ComparedCount:
    """`passages` and `unsure` hold paths within a count. `sentence` is the court's, if any.

    `facts_chars` is the length of the case's facts, where a court or a prosecutor wrote them.
    """

    defendant: str | None
    article: str
    charge: str | None
    brackets: list[ComparedRange] = field(default_factory=list)
    facts: dict[str, FactValue] = field(default_factory=dict)
    circumstances: list[str] = field(default_factory=list)
    passages: dict[str, Passage] = field(default_factory=dict)
    unsure: list[str] = field(default_factory=list)
    sentence: Sentence | None = None
    defendants: int = 1
    facts_chars: int | None = None


def asked_counts(analysis: Analysis, facts_chars: int | None = None) -> list[ComparedCount]:
    """The counts of a case to be decided, with any that the law would withdraw."""
    people, unsure = range(len(analysis.defendants)), set(analysis.case.unsure)
    counts = (own for person in people for own in _read(analysis, person, unsure))
    return _in_context(counts, analysis, facts_chars)


def decided_counts(
    analysis: Analysis, findings: Sequence[Findings], facts_chars: int | None
) -> list[ComparedCount]:
    """The same for a kept case, where the court's own word outweighs what was read."""
    ruled = {own.name: own for own in (analysis.ruling.defendants if analysis.ruling else ())}
    counts, unsure = [], set(analysis.case.unsure)
    for place, defendant in enumerate(analysis.case.defendants):
        read = list(_read(analysis, place, unsure))
        for count in _as_ruled(read, ruled.pop(defendant.name, None)):
            held = dict.fromkeys(count.circumstances, True) | findings[place]
            counts.append(replace(count, circumstances=_plainest([n for n in held if held[n]])))
    counts += [count for own in ruled.values() for count in _as_ruled([], own)]
    return _in_context(counts, analysis, facts_chars)


def _in_context(
    counts: Iterable[ComparedCount], analysis: Analysis, facts_chars: int | None
) -> list[ComparedCount]:
    defendants = len(analysis.defendants) or 1
    return [replace(own, defendants=defendants, facts_chars=facts_chars) for own in counts]


def _read(analysis: Analysis, person: int, unsure: set[str]) -> Iterator[ComparedCount]:
    defendant, assessed = analysis.case.defendants[person], analysis.defendants[person]
    offences = {offence.count: offence for offence in assessed.offences}
    names = {kind.zh: name for name, kind in general_part().circumstances.items()}
    for place, count in enumerate(defendant.counts):
        if not count.applies:
            continue
        facts = {name: value for name, value in count.facts.items() if value}
        own = ComparedCount(defendant.name, count.article, count.charge, [], dict(facts))
        own.passages = {path: s.passages[0] for path, s in count.read_from.items() if s.passages}
        prefix = f"/defendants/{person}/counts/{place}/"
        own.unsure = [path for name in facts if prefix + (path := f"facts/{name}") in unsure]
        held = [name for name, truth in count.circumstances.items() if truth]
        for cited in assessed.circumstances:
            # What follows from the age or the record is in no count.
            if (name := names.get(cited.name)) and not _is_anothers(name, count, defendant):
                held.append(name)
                own.passages |= {f"circumstances/{name}": p for p in cited.passages[:1]}
        own.circumstances = _plainest(held)
        if offence := offences.get(place):
            own.article, own.charge = offence.article, offence.charge
            own.brackets = [
                ComparedRange(r.kinds, r.min_months, r.max_months) for r in offence.ranges
            ]
        yield own


def _is_anothers(name: str, count: Count, defendant: Defendant) -> bool:
    is_stated = any(other.circumstances.get(name) for other in defendant.counts)
    return is_stated and not count.circumstances.get(name)


def _plainest(held: list[str]) -> list[str]:
    """Each once, and none that another takes the place of, as 自首 does of 坦白."""
    kinds = general_part().circumstances
    replaced = {other for name in held for other in kinds[name].replaces}
    return [name for name in kinds if name in held and name not in replaced]


def _as_ruled(read: list[ComparedCount], ruled: RuledDefendant | None) -> Iterator[ComparedCount]:
    if ruled is None or not ruled.counts:
        yield from read
        return
    probation = ruled.sentence.suspended_months if ruled.sentence else None
    for count in ruled.counts:
        if count.article is None:
            continue
        charge = charge_key(count.charge)
        same = [own for own in read if own.article == count.article]
        same.sort(key=lambda own: not is_cut_from(charge, own.charge or ""))
        bare = ComparedCount(ruled.name, count.article, None)
        bare.circumstances = read[0].circumstances if read else []
        found, sentence = same[0] if same else bare, count.sentence
        if sentence and probation:
            sentence = replace(sentence, suspended_months=probation)
        passages = found.passages | ({"sentence": count.passages[-1]} if count.passages else {})
        yield replace(found, charge=count.charge, sentence=sentence, passages=passages)
