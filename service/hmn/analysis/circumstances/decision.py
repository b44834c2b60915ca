"""Decides a defendant's circumstances from the rules and the model's scores."""

from collections.abc import Mapping
from typing import NamedTuple

from hmn.analysis.circumstances import exact_rules
from hmn.analysis.circumstances.profile import Profile
from hmn.analysis.circumstances.signs import Voice
from hmn.analysis.document import Span

# The cues that can bear out each learned label. A score with none of them is only a guess.
SUPPORT = {
    "23": ("attempt_named", "thwarted", "got_nothing", "interrupted"),
    "25": ("joint_named", "in_league", "together", "led", "followed", "assisted", "named_together"),
    "26": ("principal_named", "led", "equal_parts", "joint_named", "in_league", "together"),
    "27": ("accessory_named", "small_part", "followed", "assisted", "was_led"),
    "65": ("recidivism_named",),
    "67.1": (
        "surrender_named",
        "gave_up",
        "waited",
        "called_police",
        "phoned_in",
        "told_unknown",
        "summoned",
    ),
    "67.3": ("confession_named", "confessed", "volunteered", "pleaded_guilty", "no_objection"),
    "68": ("merit_named", "helped_catch", "informed"),
}
_VOICES: tuple[Voice, ...] = ("account", "prosecution", "evidence")
_EXCLUDES = (("67.1", "67.3"), ("26", "27"))
# What a rule finds has no probability of its own.
RULE_SCORE = 0.9


class Choice(NamedTuple):
    score: float
    spans: list[Span]


def support(profile: Profile, stated: Mapping[str, list[Span]], label: str) -> list[Span]:
    """The words that bear a learned label out, the plainest first; none rules it out."""
    if label == "65":
        return stated.get("65") or stated.get("65?", [])
    if label in ("23", "25", "26", "27") and profile.only_negligent:
        return []
    if label in stated:
        return stated[label]
    cues = SUPPORT[label]
    if profile.said(cues[0], voices=["denied"]) and not profile.said(cues[0]):
        return []
    return next((spans for cue in cues if (spans := profile.said(cue, voices=_VOICES))), [])


def choose(
    profile: Profile,
    stated: Mapping[str, list[Span]],
    scores: Mapping[str, float],
    thresholds: Mapping[str, float],
) -> dict[str, Choice]:
    """A defendant's labels. Without `scores`, as for a bare fact, the rules alone decide."""
    chosen = {
        label: Choice(RULE_SCORE, spans)
        for label, spans in stated.items()
        if label not in scores and label != "65?"
    }
    for label, score in scores.items():
        if (score >= thresholds[label] or (label == "65" and label in stated)) and (
            spans := support(profile, stated, label)
        ):
            chosen[label] = Choice(score, spans)
    # Surrender is for each offence: one may be caught for one, and tell of another.
    for_each = len(profile.offences) > 1 and profile.said("caught") and profile.said("confessed")
    for first, second in _EXCLUDES[1:] if for_each else _EXCLUDES:
        if first in chosen and second in chosen:
            del chosen[second if chosen[first].score >= chosen[second].score else first]
    if not scores and (role := chosen.get("26") or chosen.get("27")):
        chosen.setdefault("25", role)
    return chosen | _exact(profile)


def _exact(profile: Profile) -> dict[str, Choice]:
    if profile.person.is_unit:
        named = profile.person.mentions[:1]
        found = {"30": named, "31": named}
    else:
        article, unserved = exact_rules.unserved_sentence(profile)
        revoked = exact_rules.revoked_probation(profile)
        found = {
            "17": exact_rules.minority(profile),
            "17-1": exact_rules.old_age(profile),
            "356": exact_rules.repeat_drug_offence(profile),
            "77": revoked,
            article: [] if revoked else unserved,
            "69": revoked or unserved,
        }
    chosen = {label: Choice(RULE_SCORE, spans) for label, spans in found.items() if spans}
    scores = sorted((offence.score for offence in profile.offences), reverse=True)
    if len(scores) > 1:
        chosen["69"] = Choice(scores[1], [])
    elif "69" not in chosen and (
        named := profile.said("combination_named", voices=["prosecution"])
    ):
        chosen["69"] = Choice(RULE_SCORE, named)
    return chosen
