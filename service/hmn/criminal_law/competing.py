"""Offences that compete for the same conduct, by data/competing.toml."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache, cached_property
from itertools import pairwise

from pydantic import TypeAdapter

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue, clause_start, sentence_start, without_record
from hmn.criminal_law.dates import conduct_dates
from hmn.criminal_law.offences import traffic, violence
from hmn.criminal_law.placement import LawInForce
from hmn.criminal_law.records import Record, read_table
from hmn.criminal_law.thresholds import Thresholds

_HEADING = re.compile(
    r"(?<=[。;:])(?:\(?[\d一二三四五六七八九十]{1,2}[、.)]|另查明|[此另]外"
    # A later day that has no date, and on which the offender acts again.
    r"|[^。;]{0,8}(?:[次翌]日|第[二三]天|[天日周月]后)[^。;]{0,14}(?:又|再次))"
)
_TITLED = re.compile("被告人(..)")
# Public copies of judgments mask with ×× the words that name an offence.
_ANOTHER_ACT = re.compile("[又另]|再次|分别|先后|多次|××[^×某]")
_OWN_HARM = Cue("(?:本人|自己|自身)[^,。;、及和]{0,6}重伤")
_FORCE = Cue("[刺捅砍划打咬]伤|殴打|暴力|威胁|刀|匕首|轻微?伤|重伤")
_TO_CONSUME = Cue("(?:用于|供|为了?)(?:自己|本人|其)?吸食|自吸")
_MORE_THAN_HOLDING = re.compile(
    "贩|卖|售|运|走私|制|寄|交易|毒资|获利|途中|乘|前往|带[往至到回]|××"
)


def _is_criminal_accident(text: str) -> bool:
    if "死" not in text and "亡" not in text and "重伤" not in text:
        return False
    conduct = Conduct("133", None, text)
    # An injury makes it this offence only with a finding of fault, and never the driver's own.
    if not (conduct.deaths or conduct.fault) or _OWN_HARM.told(text):
        return False
    return traffic.is_crime_without_flight(conduct, LawInForce(None, Thresholds.load()))


def _is_force_to_escape(text: str) -> bool:
    return violence.is_converted(text) and bool(_FORCE.told(text))


def _is_violent_snatching(text: str) -> bool:
    return bool(violence.ARMED_SNATCHING.told(text)) or _is_force_to_escape(text)


def _is_for_own_use(text: str) -> bool:
    return bool(_TO_CONSUME.told(text)) and not _MORE_THAN_HOLDING.search(text)


def _is_grave_harm(text: str) -> bool:
    conduct = Conduct("115", None, text)
    return bool(conduct.deaths) or conduct.grade == "重伤"


_TESTS: dict[str, Callable[[str], bool]] = {
    "criminal_accident": _is_criminal_accident,
    "force_to_escape": _is_force_to_escape,
    "violent_snatching": _is_violent_snatching,
    "grave_harm": _is_grave_harm,
    "own_use": _is_for_own_use,
}


class Absorption(Record):
    """A rule of the data file, which describes the fields."""

    article: str
    absorbs: str
    source: str
    cue: str = ""
    test: str | None = None
    own: str
    unless: str = "(?!)"
    promote: str | None = None
    needs: str = ""

    @cached_property
    def words(self) -> Cue:
        return Cue(self.cue)

    @cached_property
    def own_words(self) -> Cue:
        return Cue(f"{self.own}|××[了罪部]")

    @cached_property
    def exception(self) -> Cue:
        return Cue(self.unless)

    @cached_property
    def least_words(self) -> Cue:
        return Cue(self.needs)

    def shows_article(self, text: str) -> bool:
        return _TESTS[self.test](text) if self.test else bool(self.words.told(text))


@cache
def absorptions() -> dict[str, list[Absorption]]:
    """The rules, by the article that they may absorb."""
    rules = TypeAdapter(list[Absorption]).validate_python(read_table("competing.toml")["rules"])
    return {a: [r for r in rules if r.absorbs == a] for a in {rule.absorbs for rule in rules}}


@cache
def alternatives() -> list[dict[str, Cue]]:
    """Groups of offences that one act cannot be two of, with the words that mark each."""
    groups = read_table("competing.toml")["alternatives"]
    return [{article: Cue(words) for article, words in group.items()} for group in groups]


def settle(articles: Sequence[str], text: str) -> list[str]:
    """What remains of articles, given likeliest first, for a compact text. One may be new."""
    kept = list(articles)
    for absorbed in articles:
        for rule in absorptions().get(absorbed, ()):
            if absorbed not in kept:
                break
            if rule.article in kept:
                kept = _decide(rule, kept, text)
            elif rule.promote and _is_promoted(rule, _TESTS[rule.promote], text):
                kept.insert(kept.index(absorbed), rule.article)
                kept = _decide(rule, kept, text)
    return _one_of_each(kept, text) if len(kept) > 1 else kept


def _one_of_each(articles: list[str], text: str) -> list[str]:
    for group in alternatives():
        first, *others = [article for article in articles if article in group] or [""]
        if others and _is_one_act(text):
            gone = [a for a in others if not (group[first].told(text) and group[a].told(text))]
            articles = [article for article in articles if article not in gone]
    return articles


def _is_one_act(text: str) -> bool:
    return (
        not _ANOTHER_ACT.search(text)
        and not _has_several_defendants(text)
        and len(_counts(text)) == 1
    )


def _has_several_defendants(text: str) -> bool:
    return len(set(_TITLED.findall(text))) > 1


def _is_promoted(rule: Absorption, test: Callable[[str], bool], text: str) -> bool:
    if not test(text):
        return False
    return any(test(own) and rule.own_words.told(own) for own in _counts(without_record(text)))


def _decide(rule: Absorption, articles: list[str], text: str) -> list[str]:
    if not rule.shows_article(text):
        is_denied = rule.cue and rule.words.regex.search(text)
        goes = is_denied or not rule.least_words.told(text)
        return [a for a in articles if not (goes and a == rule.article)]
    if _has_several_defendants(text) or rule.exception.told(text):
        return articles
    if any(rule.own_words.told(own) and not rule.shows_article(own) for own in _counts(text)):
        return articles
    return [article for article in articles if article != rule.absorbs]


def _counts(text: str) -> list[str]:
    """The text cut at each heading and each new day of conduct."""
    starts = {0, *(heading.start() for heading in _HEADING.finditer(text))}
    dates = conduct_dates(text)
    for before, own in pairwise(dates):
        if own.first > before.last + timedelta(1) or own.last < before.first:
            opening = sentence_start(text, own.start)
            starts.add(opening if opening >= before.end else clause_start(text, own.start))
    return [text[start:end] for start, end in pairwise([*sorted(starts), len(text)])]
