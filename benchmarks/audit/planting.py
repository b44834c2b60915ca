"""Plants one fault in a real judgment.

It uses the data set's labels and the statute's own text, and none of the audit's readers, so a
fault is planted whether or not the audit can read that judgment.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import cn2an

Row = dict[str, Any]

_N = "[零一二三四五六七八九十百]+"
_PARTS = r"(?:[、，和及]?\s*第?[（(]?[一二三四五六七八九十、，）（()]{1,9}[款项])*"
# A court may cite any of a family for the others, so a swap takes them all.
_FAMILIES = {"382": ("383",), "385": ("383", "386", "388"), "389": ("390",)}
_PENALTY_ARTICLES = {"382": "383", "385": "383", "389": "390"}
_GROUND_WORDS = {
    "67": "自首|坦白|如实",
    "65": "累犯",
    "23": "未遂",
    "27": "从犯",
    "68": "立功",
    "72": "缓刑",
    "69": "并罚|决定执行|合并执行",
}
_ANY_MITIGATION = re.compile("自首|从犯|未遂|立功|减轻|免[予于除]|未成年|十八周岁|中止|预备|轻微")
_TERM = (
    rf"有期徒刑{_N}[年个][零又一二三四五六七八九十个月]*|拘役{_N}个月|管制{_N}[年个]月?|无期徒刑"
)


class Planted(NamedTuple):
    """The fault is found if a finding has this code, and one of these articles if any is given."""

    text: str
    code: str
    articles: tuple[str, ...] = ()


class Planter:
    def __init__(self, statute: Path, seed: int) -> None:
        rows = map(json.loads, statute.read_text(encoding="utf-8").splitlines())
        self.statute = {row["id"]: row for row in rows}
        self.offences = [article for article, row in self.statute.items() if row["charges"]]
        self.random = Random(seed)
        self.kinds: dict[str, Callable[[Row], Planted | None]] = {
            "a swapped article": self.swap_article,
            "a dropped ground": self.drop_ground,
            "a paragraph that does not exist": self.add_paragraph,
            "a sentence above the range": self.raise_sentence,
            "a sentence below the range": self.lower_sentence,
            "a neighbour's charge and article": self.swap_offence,
        }

    def swap_article(self, row: Row) -> Planted | None:
        """The line cites another offence in place of one that the verdict convicts of."""
        article = self.random.choice(_charges(row))["article"]
        others = [other for other in self._neighbours(article, 5) if other not in row["cited"]]
        text = _in_line(row, lambda line: _renumber(line, article, self.random.choice(others)))
        return Planted(text, "charge_not_cited", (article,)) if text else None

    def drop_ground(self, row: Row) -> Planted | None:
        """The line loses the article of a ground whose word is in the reasoning or verdict."""
        decision = row["text"][row["sections"]["reasoning"] :].partition("如不服")[0]
        grounds = [a for a in row["cited"] if re.search(_GROUND_WORDS.get(a, "(?!)"), decision)]
        if not grounds:
            return None
        article = self.random.choice(grounds)
        text = _in_line(row, lambda line: re.sub(f"{_pattern(article)}{_PARTS}[、，]?", "", line))
        return Planted(text, "ground_not_cited", (article,)) if text else None

    def add_paragraph(self, row: Row) -> Planted | None:
        """One cited article gets the paragraph after its last."""
        article = self.random.choice([a for a in row["cited"] if a in self.statute])
        lines = self.statute[article]["text"].splitlines()
        paragraph = cn2an.an2cn(1 + sum(not line.startswith("（") for line in lines))
        cited = f"{_name(article)}第{paragraph}款"
        text = _in_line(row, lambda line: re.sub(_pattern(article) + _PARTS, cited, line, count=1))
        return Planted(text, "no_such_provision", (article,)) if text else None

    def raise_sentence(self, row: Row) -> Planted | None:
        """One charge's sentence goes a step above all that its article's text names."""
        charge = self.random.choice(_charges(row))
        wording = self._penalty_text(charge["article"])
        years = [int(cn2an.cn2an(n)) for n in re.findall(f"({_N})年以下", wording)]
        if "死刑" in wording:
            sentence = "有期徒刑十八年"
        elif "无期徒刑" in wording:
            sentence = "死刑"
        elif "年以上有期徒刑" in wording:
            sentence = "无期徒刑"
        else:
            sentence = f"有期徒刑{cn2an.an2cn(max(years, default=0) + 1)}年"
        return _resentence(row, charge, sentence)

    def lower_sentence(self, row: Row) -> Planted | None:
        """Where nothing mitigates, a sentence goes below an article that starts at three years."""
        charge = self.random.choice(_charges(row))
        wording = self._penalty_text(charge["article"])
        reasoning = row["text"][row["sections"]["reasoning"] : row["sections"]["citation"]]
        starts_high = "年以上" in wording and not re.search(f"处{_N}年以下|拘役|依照", wording)
        if not starts_high or _ANY_MITIGATION.search(reasoning):
            return None
        return _resentence(row, charge, "有期徒刑一年")

    def swap_offence(self, row: Row) -> Planted | None:
        """The charge and its article both become a neighbour's, all through the judgment."""
        charge = self.random.choice(_charges(row))
        article, convicted = charge["article"], {c["article"] for c in _charges(row)}
        others = [other for other in self._neighbours(article, 2) if other not in convicted]
        if not others:
            return None
        other = self.random.choice(others)
        name, text = self.statute[other]["charges"][0], row["text"]
        written = {c["as_written"] for c in _charges(row) if c["article"] == article}
        for old in sorted(written, key=len, reverse=True):
            text = text.replace(old, name)
        return Planted(_renumber(text, article, other), "facts_suggest_other")

    def _neighbours(self, article: str, reach: int) -> list[str]:
        """The offences nearest to an article in its chapter, on either side."""
        chapter = self.statute[article]["chapter"]
        near = [a for a in self.offences if self.statute[a]["chapter"] == chapter or a == article]
        place = near.index(article) if article in near else 0
        return [a for a in near[max(0, place - reach) : place + reach + 1] if a != article]

    def _penalty_text(self, article: str) -> str:
        return str(self.statute[_PENALTY_ARTICLES.get(article, article)]["text"])


def _charges(row: Row) -> list[Row]:
    return [charge for defendant in row["defendants"] for charge in defendant["charges"]]


def _name(article: str) -> str:
    number, _, inserted = article.partition("-")
    return f"第{cn2an.an2cn(number)}条" + (f"之{cn2an.an2cn(inserted)}" if inserted else "")


def _pattern(article: str) -> str:
    return f"(?:第|(?<=[、，》])){_name(article)[1:]}(?!之[一二三四五])"


def _renumber(text: str, article: str, other: str) -> str:
    for member in (article, *_FAMILIES.get(article, ())):
        text = re.sub(_pattern(member) + _PARTS, _name(other), text)
    return text


def _in_line(row: Row, change: Callable[[str], str]) -> str | None:
    """The judgment with its citation line changed; None if the change did nothing."""
    text, start, end = row["text"], row["sections"]["citation"], row["sections"]["verdict"]
    line = change(text[start:end])
    return None if line == text[start:end] else f"{text[:start]}{line}{text[end:]}"


def _resentence(row: Row, charge: Row, sentence: str) -> Planted | None:
    text, start = row["text"], row["sections"]["verdict"]
    name = next(d["name"] for d in row["defendants"] if any(c is charge for c in d["charges"]))
    pattern = f"{re.escape(name)}[^。]*?犯{re.escape(charge['as_written'])}，?判处({_TERM})"
    # The last mention: a verdict first retells any earlier sentence that it sets aside.
    found = [m for m in re.finditer(pattern, text[start:]) if not re.search("[与原]犯", m[0])]
    if not found:
        return None
    begin, end = (start + place for place in found[-1].span(1))
    return Planted(text[:begin] + sentence + text[end:], "sentence_out_of_range")
