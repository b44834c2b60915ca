"""Offences that compete for the same conduct, by data/competing.toml."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property

from pydantic import TypeAdapter

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue
from hmn.criminal_law.offences import traffic, violence
from hmn.criminal_law.placement import Law
from hmn.criminal_law.records import Record, read_table
from hmn.criminal_law.thresholds import Thresholds

# A new count opens a sentence with a date, a number or "also".
_NEW_COUNT = re.compile(
    r"(?<=[。;:])(?=\(?[\d一二三四五六七八九十]{1,2}[、.)]|(?:\d{4}|[同次])年|\d\d?月|另[查外]"
    r"|此[外前后]|又)"
    r"|(?<=,)(?=[^,。;]{0,8}?[又另还曾]于)"
)
_AFTERMATH = re.compile(
    r"[^。]{0,40}?(?:经[^,。]{0,24}(?:鉴定|认定|检[验测]|抢救)|死亡|抓获|投案|到案|归案)"
)
_TITLED = re.compile("被告人(..)")
_FORCE = Cue("[刺捅砍划打咬]伤|殴打|暴力|威胁|刀|匕首|轻微?伤|重伤")


def _is_criminal_accident(text: str) -> bool:
    if "死" not in text and "亡" not in text and "重伤" not in text:
        return False
    conduct = Conduct("133", None, text)
    return traffic.is_crime_without_flight(conduct, Law(None, Thresholds.load()))


def _is_force_to_escape(text: str) -> bool:
    return "为" in text and violence.is_converted(text) and bool(_FORCE.told(text))


def _is_grave_harm(text: str) -> bool:
    conduct = Conduct("115", None, text)
    return bool(conduct.deaths) or conduct.grade == "重伤"


_TESTS: dict[str, Callable[[str], bool]] = {
    "criminal_accident": _is_criminal_accident,
    "force_to_escape": _is_force_to_escape,
    "armed_snatching": lambda text: bool(violence.ARMED_SNATCHING.told(text)),
    "grave_harm": _is_grave_harm,
}


class Absorption(Record):
    """A rule of the data file, which describes the fields."""

    article: str
    absorbs: str
    source: str
    cue: str = ""
    test: str | None = None
    own: str
    promote: str | None = None
    yields: bool = False
    across_counts: bool = False

    @cached_property
    def shows_article(self) -> Callable[[str], object]:
        return _TESTS[self.test] if self.test else Cue(self.cue).told

    @cached_property
    def shows_absorbed(self) -> Callable[[str], object]:
        return Cue(self.own).told


@cache
def absorptions() -> dict[str, list[Absorption]]:
    """The rules, by the article that they may absorb."""
    rules = TypeAdapter(list[Absorption]).validate_python(read_table("competing.toml")["rules"])
    return {a: [r for r in rules if r.absorbs == a] for a in {rule.absorbs for rule in rules}}


def settle(articles: Sequence[str], text: str) -> list[str]:
    """The articles that remain for a compact text, in order. One may give way to a new one."""
    kept = list(articles)
    for absorbed in articles:
        for rule in absorptions().get(absorbed, ()):
            if absorbed not in kept:
                break
            if rule.article in kept:
                kept = _decide(rule, kept, text)
            elif rule.promote and _is_promoted(_TESTS[rule.promote], text):
                kept.insert(kept.index(absorbed), rule.article)
                kept = _decide(rule, kept, text)
    return kept


def _is_promoted(test: Callable[[str], bool], text: str) -> bool:
    return test(text) and any(map(test, _counts(text)))


def _decide(rule: Absorption, articles: list[str], text: str) -> list[str]:
    if not rule.shows_article(text):
        return [a for a in articles if not (rule.yields and a == rule.article)]
    if len(set(_TITLED.findall(text))) > 1:
        return articles
    counts = [text] if rule.across_counts else _counts(text)
    if any(rule.shows_absorbed(count) and not rule.shows_article(count) for count in counts):
        return articles
    return [article for article in articles if article != rule.absorbs]


def _counts(text: str) -> list[str]:
    """The text cut where a new count begins. An appraisal or an arrest is no new count."""
    counts: list[list[str]] = []
    for piece in _NEW_COUNT.split(text):
        if counts and _AFTERMATH.match(piece) and not re.search("[驾盗窃抢骗卖]", piece[:60]):
            counts[-1].append(piece)
        else:
            counts.append([piece])
    return ["".join(pieces) for pieces in counts]
