"""Asks about what a higher court changes only in its reasoning or its verdict.

No value is taken from those, so that an audit still has something to compare them with.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from hmn.case.ruling import RuledDefendant
from hmn.criminal_law.general_part import general_part
from hmn.extraction.accounts import own_findings
from hmn.extraction.circumstances.table import cue_table
from hmn.extraction.counts import ReadCount, ReadDefendant
from hmn.extraction.document import Document, Span, once
from hmn.extraction.offences import ChosenOffence
from hmn.extraction.patterns import Patterns
from hmn.extraction.ruling.grounds import findings_of, stance_on
from hmn.extraction.ruling.reading import ruling_on
from hmn.extraction.spans import clause_end, clause_start

PATTERN = Patterns("appeal")
_MOST_CORRECTIONS = 50


def beside_the_verdict(
    offences: Sequence[ChosenOffence], ruled: RuledDefendant
) -> list[ChosenOffence]:
    """The same offences, with a question for each that the higher court drops, changes or adds."""
    theirs = {own.article: own.charge for own in ruled.counts if own.article}
    is_whole = bool(theirs) and all(own.article for own in ruled.counts)
    offered = {article for own in offences for article in (own.article, *own.alternatives)}
    new, kept = [article for article in theirs if article not in offered], []
    for own in offences:
        if not (own.applies and is_whole and own.article not in theirs):
            kept.append(own)
        elif new:
            kept.append(replace(own, unsure={"article"}, alternatives=new + own.alternatives))
            new = []
        else:
            kept.append(replace(own, unsure=own.unsure or {"applies"}))
    return kept + [ChosenOffence(own, theirs[own], 0, False, {"applies"}) for own in new]


def doubt_what_is_corrected(document: Document, accused: Sequence[ReadDefendant]) -> None:
    """Opens the circumstances and doubts the figures on which the higher court differs."""
    asked = [name for name, weighed in cue_table().weighed.items() if weighed.asked]
    kinds = general_part().circumstances
    for person, (own, findings) in enumerate(zip(accused, findings_of(document), strict=True)):
        counts = [count for count in own.counts if count.assessed and count.assessed.stands]
        for name in (name for name in asked if name in findings):
            # 重大立功 takes the place of 立功, and is found or rejected in the same words.
            names = [key for key, kind in kinds.items() if name in (key, *kind.replaces)]
            held = [(count, key) for count in counts for key in names if _has(count, key)]
            missed = [] if held else [(count, name) for count in counts]
            for count, key in missed if findings[name] else held:
                count.count.circumstances[key] = None
                count.unsure.discard(f"circumstances/{key}")
        if _is_corrected(document, person):
            for count in counts:
                conduct = count.assessed and count.assessed.conduct
                measures = conduct.rules.measures if conduct else ()
                count.unsure |= {f"facts/{own}" for own in measures if count.count.facts.get(own)}


def _has(own: ReadCount, name: str) -> bool:
    derived = own.assessed.circumstances if own.assessed else {}
    return bool((derived | own.count.circumstances).get(name))


def _is_corrected(document: Document, person: int) -> bool:
    """A sentence that is passed anew may rest on any correction, and an upheld one on their own."""
    ruled = ruling_on(document, person)
    is_anew = ruled is None or ruled.outcome != "upheld"
    return any(
        is_anew or person in document.clause_at(own.start).about for own in _corrections(document)
    )


@once
def _corrections(document: Document) -> list[Span]:
    """Where the reasoning faults facts that this court has not told anew."""
    text, (start, end) = document.text, document.sections.get("reasoning", (0, 0))
    if document.episodes[0].start in own_findings(text, start):
        return []
    found = islice(PATTERN.faults_facts.finditer(text, start, end), _MOST_CORRECTIONS)
    return [
        Span(*own.span())
        for own in found
        if not PATTERN.of_the_orders.search(
            text, clause_start(text, own.start()), clause_end(text, own.end())
        )
        and (PATTERN.mends.match(text, own.end()) or stance_on(text, own) == "relied")
    ]
