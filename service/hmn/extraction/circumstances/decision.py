"""Decides a defendant's circumstances from the rules and the learned probabilities."""

from collections.abc import Mapping, Sequence

from hmn.extraction.circumstances.rules import CountSigns, Ruled
from hmn.extraction.circumstances.signs import PATTERN
from hmn.extraction.circumstances.table import Reading, cue_table
from hmn.extraction.document import Document, Span
from hmn.extraction.facts.found import Found
from hmn.extraction.facts.worded import matches
from hmn.extraction.learned_cues import Likelihood, likelihoods
from hmn.extraction.mentions.sums import stated_sums
from hmn.extraction.occasions import occasion_at
from hmn.extraction.spans import among

# From these probabilities a circumstance is asked about, is cited too, and is not in doubt.
POSSIBLE, LIKELY, SURE = 0.3, 0.37, 0.65
# Where the rules see nothing in a bare fact, its wording must say more than that.
_WORDED_POSSIBLE, _WORDED_LIKELY = 0.5, 0.75
# A court seldom cites both of these for one offence.
_RIVALS = {"surrender": "confession", "accessory": "principal"}
# The model's 自首 is also that of Article 67's second paragraph.
_WEIGHED_AS = {"surrender": "surrender_in_custody"}
RECIDIVISM = "recidivism"


def add_worded(own: CountSigns, is_only: bool) -> None:
    """Adds what the wording of a bare fact makes likely, and no rule has found."""
    story = own.story
    worded = likelihoods(story.document, story.person, None if is_only else story.sentences)
    for name, weighed in cue_table().weighed.items():
        is_open = weighed.asked and name != RECIDIVISM and name not in own.ruled
        if not (worded and is_open) or _is_ruled_out(own, name):
            continue
        chance, clause = worded[name].probability, worded[name].clause
        if chance >= _WORDED_POSSIBLE and not _is_explained(own, name, clause):
            reading: Reading = "unsure" if chance >= _WORDED_LIKELY else "unknown"
            own.ruled[name] = Ruled(reading, [clause], chance)


def apply_weights(
    counts: Sequence[CountSigns], chances: Mapping[str, float], worded: Mapping[str, Likelihood]
) -> None:
    """In a whole judgment the probabilities decide, for the counts whose words bear them out."""
    for name, weighed in cue_table().weighed.items():
        chance = chances[name]
        if name == RECIDIVISM:
            continue
        plain = [own for own in counts if _holds(own, name) or _holds(own, _WEIGHED_AS.get(name))]
        # What the court or the prosecution has called by its name is never dropped.
        is_named = any(weighed.support[0] in own.said for own in plain)
        floor = LIKELY if is_named else 0
        reading = reading_of(max(chance, floor), asked=weighed.asked, is_plain=bool(plain))
        if reading == "unsure" and chance < chances.get(_RIVALS.get(name, ""), 0) and not plain:
            reading = "unknown"
        for own in counts:
            key = _WEIGHED_AS[name] if _holds(own, _WEIGHED_AS.get(name)) else name
            ruled = own.ruled.pop(key, None)
            for other in (name, _WEIGHED_AS.get(name, name)):
                own.ruled.pop(other, None)
            is_theirs = not plain or any(own is one for one in plain)
            if reading == "false" or not is_theirs or _is_ruled_out(own, name):
                continue
            if spans := (ruled and ruled.spans) or _support(own, name, worded.get(name)):
                own.ruled[key] = Ruled(reading, spans, chance)


def doubt_partial_attempt(own: CountSigns, amount: Found | None) -> None:
    """Where other episodes were completed, one that failed need not make the count an attempt.

    It does if it has the larger sum, or if the court or the prosecution calls the offence one.
    """
    ruled, document = own.ruled.get("attempt"), own.story.document
    if not ruled or ruled.reading != "true" or not ruled.spans:
        return
    is_named = "attempt_named" in own.said or "attempt_cited" in own.said
    failed = {occasion_at(document, span.start) for span in _failures(own)}
    if (is_named and document.kind != "fact") or (
        amount and any(_is_attempted(document, span) for span in amount.spans)
    ):
        return
    takings = among(matches(document, PATTERN.completed), own.story.told)
    is_one_of_several = any(PATTERN.some_failed.search(document.text, *s) for s in ruled.spans)
    if is_one_of_several or {occasion_at(document, one.span.start) for one in takings} - failed:
        own.ruled["attempt"] = ruled._replace(reading="unknown")


def _failures(own: CountSigns) -> list[Span]:
    return [
        span for cue in cue_table().weighed["attempt"].support for span in own.said.get(cue, ())
    ]


def _is_attempted(document: Document, amount: Span) -> bool:
    return any(own.value.is_attempt for own in among(stated_sums(document), [amount]))


def reading_of(chance: float, *, asked: bool, is_plain: bool = False) -> Reading:
    """What the text says in plain words is at least asked about."""
    if not asked:
        return "true" if chance >= (POSSIBLE if is_plain else LIKELY) else "false"
    if chance >= LIKELY:
        return "true" if chance >= SURE else "unsure"
    return "unknown" if chance >= POSSIBLE or (is_plain and chance >= POSSIBLE / 2) else "false"


def _holds(own: CountSigns, name: str | None) -> bool:
    return f"is_{name}" in own.said


def _is_ruled_out(own: CountSigns, name: str) -> bool:
    weighed = cue_table().weighed[name]
    return not _holds(own, name) and weighed.unless.test(own, []) is True


def _is_explained(own: CountSigns, name: str, clause: Span) -> bool:
    """Whether the rules have seen that clause's cue, and found it wanting."""
    cues = cue_table().weighed[name].support
    spans = (
        s for cue in cues for p in ("", "denied_", "other_") for s in own.said.get(p + cue, ())
    )
    return name != "accessory" and any(span.start == clause.start for span in spans)


def _support(own: CountSigns, name: str, worded: Likelihood | None) -> list[Span]:
    """The words that bear a circumstance out, the plainest first. A score with none is a guess."""
    # Only the defence speaks of a lesser part before the court has ruled, and an admission in a
    # plea is an admission.
    prefix = "any_" if name in ("accessory", "confession") else "shown_"
    cues = cue_table().weighed[name].support
    found = next((spans for cue in cues if (spans := own.said.get(prefix + cue))), [])
    return found or ([worded.clause] if worded and worded.probability >= POSSIBLE else [])
