"""Labelled parts of judgments and interpretations, each of which tells one offence by itself.

A case of several offences does not say which of its words tell which. Its reasoning and its
headings do. An interpretation tells of offences that few decided cases show.
"""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from hmn.extraction.charges import articles_of, charges_named
from hmn.extraction.masking import ChargeMask
from hmn.taxonomy.scheme import Taxonomy
from hmn_export.data.corpus import EXCERPT

Row = dict[str, Any]

REASONING = "本院认为"
_HOLDING = re.compile("([^。；]{20,400}?构成了?)([^。；，]{2,40}罪)")
_CONTESTED = re.compile("辩|不构成|上诉")
_HEADING = re.compile(r"[（(]?[一二三四五六七八九十]{1,2}[、）)]、?([^。\s]{2,40})\s")
_AFTER_CHARGE = re.compile("罪?的?(?:犯罪)?(?:事实|部分).{0,40}|罪?：?$")
_EVIDENCE = re.compile("[上以][述上]事实")
_ARTICLE = re.compile(r"\n\*{0,2}第[一二三四五六七八九十百]{1,5}条(?:之一)?")
_PARAGRAPH = re.compile(r"\n(?![（(\n])")
_STANDARD = re.compile(r"[\s*]{0,9}[［〔\[]([^（(]{2,60})案[（(][^］〕\]]{1,99}.")
_CONVICTS = re.compile("以([^，。]{2,40}罪)(?:定罪|论处|追究)")
_LAYOUT = re.compile(r"[\s*]+")
# Later holdings mostly answer a plea.
_MOST_HOLDINGS, _REASONING_READ = 4, 2500
_SHORTEST_PART, _LONGEST_PART = 60, 1500
_LONGEST_RULE = 700


class ExcerptCutter:
    """Gives rows for `hmn train`, with the names of charges and articles blanked."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self._mask = ChargeMask(name for _, name in taxonomy.charges)
        self._penalties = {a.id: a.accompanies for a in taxonomy.articles if a.role == "penalty"}

    def of_judgment(self, facts: str, reasoning: str, articles: Collection[str]) -> Iterator[Row]:
        """Its holdings and the headed parts of its facts, where they name only `articles`."""
        told = [*islice(_holdings(reasoning), _MOST_HOLDINGS), *_headed_parts(facts)]
        for text, named in told:
            if named and named.issubset(articles):
                yield self._row(text, named)

    def of_interpretation(self, path: Path) -> Iterator[Row]:
        """Each standard for prosecuting, and each paragraph that convicts of one offence."""
        for article in _ARTICLE.split(path.read_text(encoding="utf-8"))[1:]:
            if title := _STANDARD.match(article):
                told = [(article[title.end() :], set(articles_of(title[1])[:1]))]
            else:
                paragraphs = _PARAGRAPH.split(article)
                told = [(own, _named("和".join(_CONVICTS.findall(own)))) for own in paragraphs]
            for text, named in told:
                if len(named) == 1:
                    yield self._row(_LAYOUT.sub("", text)[:_LONGEST_RULE], named)

    def _row(self, text: str, offences: set[str]) -> Row:
        penalties = {a for a, own in self._penalties.items() if offences.intersection(own)}
        articles = sorted(offences | penalties)
        return {"fact": self._mask.apply(text), "articles": articles, "kind": EXCERPT}


def _named(text: str) -> set[str]:
    return {charge.value for charge in charges_named(text, len(text))}


def _holdings(reasoning: str) -> Iterator[tuple[str, set[str]]]:
    """Each sentence that sums conduct up and gives it a charge."""
    for holding in _HOLDING.finditer(reasoning[:_REASONING_READ].removeprefix(REASONING)):
        if not _CONTESTED.search(holding[0]):
            yield holding[1], _named(holding[2])


def _headed_parts(facts: str) -> Iterator[tuple[str, set[str]]]:
    """The first part under each charge's heading, up to its evidence."""
    _, *pieces = _HEADING.split(facts)
    seen: list[set[str]] = []
    for heading, part in zip(pieces[::2], pieces[1::2], strict=True):
        named = _named(_AFTER_CHARGE.sub("", heading) + "罪")
        text = _EVIDENCE.split(part, 1)[0][:_LONGEST_PART]
        if len(text) >= _SHORTEST_PART and named not in seen:
            seen.append(named)
            yield text, named
