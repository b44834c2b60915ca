"""Who died, and how many."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from hmn.extraction.context.denial import told
from hmn.extraction.context.earlier import of_this_case
from hmn.extraction.document import Document, Mention, Span, once
from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import clause_start, sentence_start, without_notes
from hmn.text.numerals import read_number

PATTERN = Patterns("harm")
_LONGEST_LIST = 120
# More than this many names are not compared with each other.
_MOST_NAMES = 100


class Dead(NamedTuple):
    number: int
    names: tuple[str, ...] = ()


@once
def deaths(document: Document) -> list[Mention[Dead]]:
    """Each telling of a death. One of kind `killing` may name only the aim."""
    found = (own for part in document.findings for own in _deaths(document, part))
    return of_this_case(document, sorted(found, key=lambda own: own.span))


def distinct_dead(told_of: Iterable[Dead]) -> list[str]:
    """Their names. 王某 may be short for 王某甲, so it is no further person."""
    names = list(dict.fromkeys(name for own in told_of for name in own.names))[:_MOST_NAMES]
    return [own for own in names if not any(n != own and n.startswith(own) for n in names)]


def is_masked(name: str) -> bool:
    """Only a masked name is surely a name."""
    return bool(PATTERN.masked_name.match(name))


def _deaths(document: Document, part: Span) -> Iterator[Mention[Dead]]:
    text, done = document.text, part.start
    words = [own for own in told(PATTERN.death, text, part) if not _is_threat(text, own.start())]
    if not words:
        return
    defendants = {alias for person in document.people for alias in person.aliases}
    defendants |= {alias[:2] for alias in defendants if not is_masked(alias)}
    for own in words:
        start = max(done, sentence_start(text, own.start()), own.start() - _LONGEST_LIST)
        # Whoever stands before 杀害 or 撞死 is the doer, unless 将 puts the victim there.
        is_done = PATTERN.done_to.match(own[0]) and "将" not in text[start : own.start()]
        names = () if is_done else _victims(text[start : own.start()])
        names, done = tuple(name for name in names if name not in defendants), own.end()
        dead = Dead(max(1, sum(map(is_masked, names))), names)
        yield Mention("killing" if own[0] == "杀害" else "death", dead, Span(*own.span()))
    stated = [
        Mention(
            "stated", Dead(int(read_number(own[1] or own[2] or own[3]) or 1)), Span(*own.span())
        )
        for own in told(PATTERN.death_count, text, part)
    ]
    yield from stated
    # 一人当场死亡,另一人送医后死亡.
    for one, other in pairwise(stated):
        is_listed = other.span.start == one.span.end + 1 and text[one.span.end] == "、"
        if is_listed or text.endswith(("另", "另外", "另有"), 0, other.span.start):
            both = Dead(one.value.number + other.value.number)
            yield Mention("stated", both, Span(one.span.start, other.span.end))


def _victims(lead: str) -> tuple[str, ...]:
    """The last run of names in the words before a death. Full ones are known by two characters."""
    *_, before, last = ["", *PATTERN.fate_ends.split(without_notes(lead))]
    # 甲、乙受伤,经抢救均无效死亡.
    clause = before if PATTERN.all_of_them.search(last) and not PATTERN.name.search(last) else last
    runs = PATTERN.victims.findall(PATTERN.doer.sub("", clause))
    return tuple(
        masked[0] if (masked := PATTERN.masked_name.search(part)) else part[:2]
        for part in PATTERN.and_also.split(runs[-1] if runs else "")
        if part
    )


def _is_threat(text: str, place: int) -> bool:
    return bool(PATTERN.threat.search(text, max(clause_start(text, place), place - 10), place))
