"""The circumstances of the general part, for each count."""

from collections.abc import Sequence
from dataclasses import replace

from hmn.criminal_law.conditions import Truth
from hmn.criminal_law.general_part import general_part
from hmn.extraction.circumstances import decision
from hmn.extraction.circumstances.decision import RECIDIVISM
from hmn.extraction.circumstances.defences import read_defences, told_defences
from hmn.extraction.circumstances.rules import CountSigns, Ruled, apply_rules
from hmn.extraction.circumstances.weighing import describe, weigh
from hmn.extraction.clauses import joined
from hmn.extraction.counts import ReadCount, ReadDefendant
from hmn.extraction.document import Document
from hmn.extraction.learned_cues import likelihoods

__all__ = ["read_circumstances", "read_defences"]

_MOST_PASSAGES = 3
_VALUES: dict[str, Truth] = {"true": True, "unsure": True, "unknown": None, "false": False}
# No wording outweighs dates that rule these out.
_BY_DATES_ALONE = ("minor", "aged")


def read_circumstances(document: Document, accused: Sequence[ReadDefendant]) -> None:
    """Sets the `circumstances` of each count, with their support and their doubts."""
    defendants = [own.defendant for own in accused]
    read = [[c for c in own.counts if c.assessed and c.assessed.stands] for own in accused]
    counts = [[_as_assessed(count) for count in own] for own in read]
    if not any(counts):
        return
    apply_rules(document, defendants, counts)
    # The weights were learned from whole judgments, where silence tells something.
    is_whole = document.kind == "judgment" and "heading" in document.sections
    described = describe(document, defendants, counts) if is_whole else []
    for person, own in enumerate(counts):
        chances = None
        if is_whole and own:
            worded = likelihoods(document, person)
            chances = weigh(described[person], worded)
            decision.apply_weights(own, chances, worded)
        for signs, count in zip(own, read[person], strict=True):
            if chances is None:
                decision.add_worded(signs, len(own) == 1)
            decision.doubt_partial_attempt(signs, count.facts.found.get("amount"))
            _settle_recidivism(count, signs, chances[RECIDIVISM] if chances else None)
            _set(count, signs)


def _as_assessed(own: ReadCount) -> CountSigns:
    assert own.assessed
    signs = CountSigns(
        replace(own.count, article=own.assessed.article, charge=own.assessed.charge), own.story
    )
    signs.note(converted=own.assessed.conversions)
    return signs


def _settle_recidivism(own: ReadCount, signs: CountSigns, chance: float | None) -> None:
    """The dates decide where they can. Yet 累犯 needs a prison sentence now, which is not known."""
    assert own.assessed
    derived = own.assessed.circumstances.get(RECIDIVISM, False)
    ruled, named = signs.ruled.get(RECIDIVISM), signs.said.get("recidivism_named", [])
    is_barred = own.assessed.circumstances.get("minor") or "intentional" not in signs.said
    if derived:
        is_doubted = ruled.reading == "false" if ruled else (chance or 1) < decision.SURE
        own.unsure |= {f"circumstances/{RECIDIVISM}"} if is_doubted else set()
    elif is_barred or (derived is False and not named):
        signs.ruled.pop(RECIDIVISM, None)
    elif chance is not None and not (ruled and ruled.reading == "false"):
        reading = decision.reading_of(chance, asked=True, is_plain=bool(ruled))
        reading = "unknown" if reading == "unsure" and not ruled else reading
        signs.ruled[RECIDIVISM] = Ruled(reading, ruled.spans if ruled else [], chance)
    elif ruled and named and own.assessed.circumstances.get(RECIDIVISM) is False:
        signs.ruled[RECIDIVISM] = Ruled("unsure", named)


def _set(own: ReadCount, signs: CountSigns) -> None:
    assert own.assessed
    derived, circumstances = own.assessed.circumstances, own.count.circumstances
    if not any(name.startswith("excessive") for name in signs.ruled):
        for kind, _, span in told_defences(own.story, signs.count.article)[:1]:
            signs.ruled[kind] = Ruled("unknown", [span])
    for name, (reading, spans, score) in signs.ruled.items():
        known = derived.get(name, "untold")
        if known is True or (known is False and name in _BY_DATES_ALONE):
            continue
        if reading != "false" or known is None:
            circumstances[name] = _VALUES[reading]
            own.unsure |= {f"circumstances/{name}"} if reading == "unsure" else set()
        if spans and name in circumstances:
            words = sorted(list(dict.fromkeys(spans))[:_MOST_PASSAGES])
            own.rests_on(f"circumstances/{name}", joined(words), score)
    # What another circumstance takes the place of is neither set nor asked about.
    kinds = general_part().circumstances
    for name in [name for name, truth in circumstances.items() if truth]:
        is_sure = f"circumstances/{name}" not in own.unsure
        for other in kinds[name].replaces if is_sure else ():
            circumstances.pop(other, None)
            own.unsure.discard(f"circumstances/{other}")
            own.count.read_from.pop(f"circumstances/{other}", None)
