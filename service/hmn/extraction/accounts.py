"""Finds the account of the facts that counts, among those that a document gives.

That is the court's own finding. Where the court only adopts the allegation, it is that. Where a
higher court only adopts, sums up or corrects the first court's finding, it is the first court's.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from hmn.extraction.clauses import joined
from hmn.extraction.document import Document, Span
from hmn.extraction.patterns import Patterns

PATTERN = Patterns("accounts")
_SHORTEST = 20
_LONGEST_ADDITION = 600
_MOST_OPENINGS = 20
# Shares of pairs of characters, set on documents/train. A higher court that tells the case afresh
# has the first of the earlier account's; one that adds nothing takes the second of its own from it.
_RETOLD = 0.45
_REPEATED = 0.65
# A finding that takes less than this from the allegation only adds to it.
_ADDED = 0.3


@dataclass
class Account:
    """`episodes` are the facts without the evidence that a court may set out after each."""

    heading_end: int
    episodes: list[Span]
    additions: list[Span]
    evidence_start: int | None


def own_findings(text: str, end: int) -> list[int]:
    """Where this court says what it finds, rather than an earlier one or a party who quotes it."""
    places = (match.start() for match in PATTERN.finds.finditer(text, 0, end))
    return [at for at in places if not PATTERN.not_own.search(text, max(0, at - 2), at)]


def find_account(document: Document, limit: int) -> Account:
    """The facts in the text before `limit`, where the reasoning begins."""
    text = document.text
    found = own_findings(text, limit)
    procedure = PATTERN.procedure_ends.search(text, 0, limit)
    after = [procedure.end()] if procedure else []
    earlier = _earlier_openings(text, min(after, default=0), limit) if document.is_appeal else []
    alleged = _allegations(text, limit)
    choices = found[:2] + earlier + alleged + after

    def first_of(starts: list[int]) -> list[Span] | None:
        for start in starts:
            episodes = _episodes(text, start, found, limit)
            if _is_account(text[slice(*episodes[0])], start in found):
                return episodes
        return None

    episodes, corrections = first_of(choices), list[Span]()
    own = episodes if episodes and episodes[0].start in found else None
    if own and (first := first_of(earlier)):
        # In a retrial, the last finding is this court's and any other the second court's.
        episodes, corrections = _on_appeal(text, first, first_of(found[:1:-1][:1]) or own)
    elif own and (first := first_of(alleged)) and _only_adds(text, first, own):
        episodes, corrections = first, own
    episodes = episodes or _episodes(text, min(choices, default=0), found, limit)
    end = episodes[-1].end
    additions = _additions(text, end, limit, corrections)
    return Account(
        min([*choices, episodes[0].start]), episodes, additions, _proof(text, end, limit)
    )


def _episodes(text: str, start: int, found: list[int], limit: int) -> list[Span]:
    # An allegation or an earlier finding ends where this court's own begins.
    later = () if start in found else (at for at in found if at > start + _SHORTEST)
    bound = next(iter(later), limit)
    first = Span(start, _account_end(text, start, bound))
    return [first, *_later_episodes(text, first.end, bound)]


def _on_appeal(text: str, first: list[Span], own: list[Span]) -> tuple[list[Span], list[Span]]:
    """The facts and their correction, from the first court's finding and a higher court's."""
    earlier, later = _words(text, first), _words(text, own)
    is_repeated = _share_in(later, earlier) >= _REPEATED
    if is_repeated and set(PATTERN.figure.findall(later)) <= set(PATTERN.figure.findall(earlier)):
        return first, []
    if _share_in(earlier, later) >= _RETOLD and not PATTERN.keeps_the_rest.search(later):
        return own, []
    return first, [span for span in own if span.start >= first[-1].end]


def _only_adds(text: str, alleged: list[Span], own: list[Span]) -> bool:
    """Whether the court's own finding tells of something else, such as a drug test or a refund."""
    earlier, later = _words(text, alleged), _words(text, own)
    day = PATTERN.day.search(earlier)
    if not day or day[0] in later or PATTERN.steps.search(earlier):
        return False
    if own[0].start < alleged[-1].end or len(later) > min(len(earlier), _LONGEST_ADDITION):
        return False
    return _share_in(later, earlier) < _ADDED


def _words(text: str, spans: list[Span]) -> str:
    return "".join(text[start:end] for start, end in spans)


def _share_in(account: str, other: str) -> float:
    """How much of one account's pairs of characters another has too."""
    own = set(pairwise(account))
    return len(own.intersection(pairwise(other))) / len(own) if own else 1


def _earlier_openings(text: str, floor: int, limit: int) -> list[int]:
    """Where the first court's finding may begin; a party's word about it is none."""
    starts = []
    for match in islice(PATTERN.earlier_finds.finditer(text, 0, limit), _MOST_OPENINGS):
        start = _back_to(text, match.start(), "。,;:", 60)
        if not PATTERN.comments.match(text, match.end()) and not PATTERN.said.search(
            text, max(0, start - 4), match.start()
        ):
            starts.append(match.end() - 2 if match["on_evidence"] else start)
    return ([at for at in starts if at >= floor - 1] or starts)[:2]


def _allegations(text: str, limit: int) -> list[int]:
    """Where the first allegations begin that lead to facts, and not to the steps of the trial."""
    starts = []
    for match in PATTERN.alleges.finditer(text, 0, limit):
        sentence = text[match.end() : match.end() + 300].partition("。")[0]
        tells = "事实" in sentence and PATTERN.dated.search(sentence) and "提起公诉" not in sentence
        if tells or not PATTERN.names_charge.match(sentence):
            starts.append(_back_to(text, match.start(), "。,;:", 60))
        if len(starts) == 2:
            break
    return starts


def _back_to(text: str, place: int, marks: str, most: int) -> int:
    start = max(text.rfind(mark, max(0, place - most), place) for mark in marks) + 1
    return start or place


def _proof(text: str, start: int, end: int) -> int | None:
    """Where the evidence begins."""
    stated = PATTERN.proof.search(text, max(0, start - 1), end)
    listed = PATTERN.lists_proof.search(text, start, stated.start() + 1 if stated else end)
    if listed and (sentence := _back_to(text, listed.start(), "。", 400)) >= start:
        return sentence
    return stated.start() + 1 if stated else None


def _account_end(text: str, start: int, end: int) -> int:
    if argument := PATTERN.argument.search(text, start + _SHORTEST, end):
        words = argument.start() + (argument[0][0] in "。;")
        end = max(start + _SHORTEST, _back_to(text, words, "。,;", 24))
    return _proof(text, start + 6, end) or end


def _is_account(account: str, is_own: bool) -> bool:
    """False for a mere reference, such as 经审理查明的事实与指控一致."""
    opening = account.partition("。")[0]
    if (
        is_own
        and PATTERN.agrees.search(opening)
        and PATTERN.refers.search(opening)
        and "如下" not in opening
    ):
        return len(opening) > 120 and bool(PATTERN.dated.search(opening))
    return len(account) >= _SHORTEST and bool(PATTERN.begins.search(account, 0, 150))


def _later_episodes(text: str, start: int, end: int) -> Iterator[Span]:
    """Each lies between the evidence for the episode before it and its own 上述事实."""
    for proof in PATTERN.proof.finditer(text, start, end):
        close = proof.start() + 1
        last = max((m.end() for m in PATTERN.testifies.finditer(text, start, close)), default=start)
        opening, start = PATTERN.episode.search(text, last, close), proof.end()
        if (
            opening
            and PATTERN.dated.search(text, opening.start(), close)
            and PATTERN.offender.search(text, opening.start(), close)
            and not PATTERN.adds.search(text, last, opening.end())
        ):
            yield Span(opening.start(), close)


def _additions(text: str, start: int, limit: int, corrections: list[Span]) -> list[Span]:
    added = list(corrections)
    for match in PATTERN.adds.finditer(text, start, limit):
        if not added or not added[-1].start <= match.start() < added[-1].end:
            end = min(limit, match.start() + _LONGEST_ADDITION)
            added.append(Span(match.start(), min(end, _account_end(text, match.start(), end))))
    return joined(sorted(added))
