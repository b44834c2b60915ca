"""Reads which grounds a court's reasoning relies on, and which it only tells of or rejects."""

import re
from typing import Literal

from hmn.criminal_law.general_part import general_part
from hmn.extraction.context.denial import is_denied
from hmn.extraction.document import Document, Mention, Span, once
from hmn.extraction.patterns import Patterns
from hmn.extraction.ruling.verdict import own_verdict
from hmn.extraction.spans import clause_end, clause_start, sentence_start

PATTERN = Patterns("grounds")
Stance = Literal["relied", "rejected", "unclear"]
# What a court's reasoning says of one defendant: each circumstance that it finds or rejects.
Findings = dict[str, bool]
# The kind of any words that allow a sentence below the range, and are no ground of their own here.
MITIGATION = "mitigation"
_LONGEST_SENTENCE = 300
_SHORT_FORM = 100


@once
def reasoned_grounds(document: Document) -> list[Mention[Stance]]:
    """The grounds in this court's reasoning."""
    charges = "".join({conviction.charge for conviction in own_verdict(document).convictions})
    return read_grounds(document.text, *document.sections.get("reasoning", (0, 0)), charges)


def findings_of(document: Document) -> list[Findings]:
    """For each defendant, the circumstances that the court's reasoning finds or rejects."""
    findings: list[Findings] = [{} for _ in document.people]
    for ground in reasoned_grounds(document):
        if ground.kind in general_part().circumstances and ground.value != "unclear":
            about = document.clause_at(ground.span.start).about if findings[1:] else [0]
            for own in (findings[place] for place in about):
                own[ground.kind] = own.get(ground.kind, False) or ground.value == "relied"
    return findings


@once
def earlier_grounds(document: Document) -> set[str]:
    """The grounds that a party or an earlier court states before the reasoning."""
    mentions = read_grounds(document.text, 0, document.reasoning_start)
    return {mention.kind for mention in mentions if mention.value != "rejected"}


def hints_at(ground: str, words: str) -> bool:
    """Whether some words, short of stating a ground, explain citing its article."""
    return bool(getattr(PATTERN, f"{ground}_hint").search(words))


def adopts_grounds(document: Document) -> bool:
    """Whether the reasoning may rest on grounds that were stated before it."""
    reasoning = document.section("reasoning")
    return (
        document.is_appeal or len(reasoning) < _SHORT_FORM or bool(PATTERN.adopts.search(reasoning))
    )


@once
def tells_of_amends(document: Document) -> bool:
    """Whether the reasoning tells of repaying or the like, for which some offences are let off."""
    start, end = document.sections.get("reasoning", (0, 0))
    found = PATTERN.makes_amends.finditer(document.text, start, end)
    return any(stance_on(document.text, match) != "rejected" for match in found)


def read_grounds(text: str, start: int, end: int, charges: str = "") -> list[Mention[Stance]]:
    """Every mention of a ground in the reasoning `text[start:end]`, in order.

    Its kind is the name of a circumstance, or `MITIGATION`. `charges` are those of the verdict.
    """
    reasoning = PATTERN.title.sub(lambda title: " " * len(title[0]), text[start:end])
    mentions = []
    for match in PATTERN.ground.finditer(reasoning):
        stance = stance_on(reasoning, match)
        if stance == "relied" and _is_beside_the_point(reasoning, match, charges):
            stance = "unclear"
        span = Span(start + match.start(), start + match.end())
        mentions.append(Mention(match.lastgroup or MITIGATION, stance, span))
    return mentions


def is_told_of(document: Document, ground: str) -> bool:
    """Whether the reasoning so much as names `minor`, `recidivism` or `unit_crime`, for anyone."""
    return ground in _named_grounds(document)


@once
def _named_grounds(document: Document) -> set[str | None]:
    reasoning = document.sections.get("reasoning", (0, 0))
    return {found.lastgroup for found in PATTERN.named.finditer(document.text, *reasoning)}


def stance_at(text: str, span: Span) -> Stance:
    """What the court makes of a charge or a grade. A party's words are never its own."""
    if _is_refused(text, span):
        return "rejected"
    return "unclear" if _is_plea(text, *span) else "relied"


def stance_on(text: str, match: re.Match[str]) -> Stance:
    """What the court makes of the matched words of its reasoning."""
    start, end = match.span()
    if _is_refused(text, Span(start, end)):
        return "rejected"
    if _is_plea(text, start, end):
        plea = PATTERN.plea_after.match(text, end)
        outcome = PATTERN.outcome.search(text, plea.end() if plea else end, end + 500)
        if outcome is None or outcome["no"]:
            return "unclear" if outcome is None else "rejected"
        # The court may accept one point of a plea, and go on to deny this one.
        later = match.re.finditer(text, end, outcome.end() + 200)
        again = next((own for own in later if own.lastgroup == match.lastgroup), None)
        return "unclear" if again and _is_refused(text, Span(*again.span())) else "relied"
    # 虽系自首,不足以从轻处罚 finds the ground, yet does not apply its article.
    is_idle = match.lastgroup != "recidivism" and PATTERN.without_effect.match(text, end)
    return "unclear" if is_idle else "relied"


def _is_refused(text: str, span: Span) -> bool:
    """Denied outright, or left in doubt by the court."""
    start, end = span
    return bool(
        is_denied(text, Span(start, end), wide=True)
        or PATTERN.doubted_before.search(text, max(0, start - 24), start)
        or PATTERN.doubted_after.match(text, end)
        or (
            PATTERN.faulted.match(text, end)
            and PATTERN.found_below.search(text, max(0, start - 44), start)
        )
    )


def _is_plea(text: str, start: int, end: int) -> bool:
    """Whether a party says it, rather than the court."""
    if PATTERN.next_is_answer.match(text, end):
        return True
    # A plea's numbered points run on past semicolons.
    floor = max(0, start - _LONGEST_SENTENCE)
    sentence = max(text.rfind("。", floor, start) + 1, floor)
    spoken = PATTERN.court_speaks.finditer(text, sentence, start)
    if PATTERN.plea_before.search(text, max((m.end() for m in spoken), default=sentence), start):
        return True
    after = PATTERN.plea_after.match(text, end)
    return after is not None and "," not in after[0]


def _is_beside_the_point(text: str, match: re.Match[str], charges: str) -> bool:
    """Whether words that the court does say are not the ground of this case's article."""
    start, end = match.span()
    if PATTERN.in_general.match(text, end) and not PATTERN.has_effect.match(text, end):
        return True
    clause = clause_start(text, start), start
    if match.lastgroup != MITIGATION and PATTERN.of_another.search(text, *clause):
        return True
    match match.lastgroup:
        case "confession":
            return match[0] != "坦白" and not _counts_as_confession(text, start, end)
        case "merit":
            return _is_an_honour(text, Span(start, end))
        case "attempt":
            return _is_another_attempt(text, match, charges)
    return False


def _is_an_honour(text: str, span: Span) -> bool:
    """Service is the statute's ground only if it comes after the offence."""
    start, end = span
    if PATTERN.service.search(text, sentence_start(text, start), clause_end(text, end)):
        return False
    clause = clause_start(text, start), clause_end(text, end)
    if PATTERN.honoured.search(text, *clause):
        return True
    is_old = PATTERN.formerly.search(text, max(0, start - 30), start)
    is_held = PATTERN.concluded.search(text, max(0, start - 8), start) and not is_old
    return not (
        is_held
        or PATTERN.by_law.match(text, end)
        or (not is_old and PATTERN.has_effect.match(text, end))
    )


def _is_another_attempt(text: str, match: re.Match[str], charges: str) -> bool:
    """未遂 is also the plain word for any act that failed, and is then a part of the story."""
    start, end = match.span()
    near = max(0, start - 20), start
    act = PATTERN.attempted.search(text, *near)
    if act and charges and act[act.lastgroup or 0] not in charges:
        return True
    has_effect = PATTERN.has_effect.match(text, end)
    if PATTERN.formerly.search(text, *near):
        return not has_effect
    if match[0] == "未遂" and not PATTERN.concluded.search(text, max(0, start - 8), start):
        is_of_charge = act or (text[max(0, start - 2) : start] in charges and charges)
        if PATTERN.story_goes_on.match(text, end):
            return True
        if not is_of_charge and not PATTERN.own_effect.match(text, end):
            return True
    # Setting attempted sums beside completed ones, to choose a bracket, is no leniency.
    compares = PATTERN.completed.search(text, max(0, start - 30), end + 30)
    return bool(compares) and not PATTERN.lenient.match(text, end)


def _counts_as_confession(text: str, start: int, end: int) -> bool:
    """Owning up is the statute's ground only where the court is lenient for it as that allows."""
    leniency = PATTERN.first_leniency.match(text, end)
    only_in_court = PATTERN.only_in_court.search(text, max(0, start - 10), start)
    return not (
        (leniency and leniency["discretionary"])
        or (only_in_court and not PATTERN.by_law.match(text, end))
        or PATTERN.retracted.match(text, end)
        or not PATTERN.lenient.match(text, end)
    )
