"""Charge names as courts write them: cut to the conduct, or as they were once called."""

import re
from collections import defaultdict
from functools import cache

from hmn.criminal_law.cues import Cue
from hmn.criminal_law.records import Record, read_table
from hmn.criminal_law.statute import load_statute

_ALTERNATIVES = re.compile(r"\{([^{}]+)\}")
_UNSPOKEN = re.compile(r"[\W的]|罪$")
_NEGLIGENCE = re.compile("过失|失职|事故|肇事")
_SHORTEST_CUT = 4
_LONGEST_NAME = 60


class ChargeTable(Record):
    """data/charges.toml."""

    names: tuple[str, ...]
    negligent: frozenset[str]
    intentional: frozenset[str]
    cues: dict[str, str]


def articles_of(written: str) -> tuple[str, ...]:
    """The articles that define a charge, with or without its 罪; none for an unknown name.

    A selective name may be cut (贩卖毒品罪), and a former name gives today's article.
    """
    key, whole = _key(written), _articles_by_name()
    if key in whole or not _SHORTEST_CUT <= len(key) <= _LONGEST_NAME:
        return whole.get(key, ())
    cut_from = [name for name in _selective_names() if _is_cut_from(key, name)]
    # 非法制造危险物质 lies within two names, and is of the one that it fills best.
    return whole[min(cut_from, key=len)] if cut_from else ()


def as_written(charge: str, text: str) -> str:
    """A charge cut to the conduct that a compact text tells of, such as 贩卖毒品罪."""

    def cut(group: re.Match[str]) -> str:
        marked = group[1].split("|")
        words = [word.rstrip("*") for word in marked]
        shown = [word for word in words if _cue(word).told(text)]
        return "、".join(shown or [word[:-1] for word in marked if word[-1] == "*"] or words)

    return _ALTERNATIVES.sub(cut, selective_templates().get(charge, charge))


def is_negligent(article: str, charge: str | None = None) -> bool:
    """Whether a charge is one of negligence; without one, whether all of the article's are."""
    table, own = _table(), load_statute()[article].charges
    names = [c.name for c in own if charge and _is_cut_from(_key(charge), _key(c.name))]
    names = [min(names, key=len)] if names else [c.name for c in own]
    return bool(names) and all(
        name in table.negligent or (_NEGLIGENCE.search(name) and name not in table.intentional)
        for name in names
    )


@cache
def selective_templates() -> dict[str, str]:
    """Each name that may be cut, with its alternatives in braces."""
    return {
        re.sub("[{}*]", "", template).replace("|", "、"): template for template in _table().names
    }


@cache
def _table() -> ChargeTable:
    return ChargeTable.model_validate(read_table("charges.toml"))


@cache
def _cue(word: str) -> Cue:
    return Cue(_table().cues.get(word, word))


def _key(name: str) -> str:
    return _UNSPOKEN.sub("", name).replace("帐", "账")


def _is_cut_from(key: str, name: str) -> bool:
    rest = iter(name)
    return all(character in rest for character in key)


@cache
def _articles_by_name() -> dict[str, tuple[str, ...]]:
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for article in load_statute().values():
        for name in (*(charge.name for charge in article.charges), *article.former_charges):
            found[_key(name)][article.id] = None
    for template in _table().names:
        # Single words, such as 窝藏, are too short to be matched loosely.
        if (only := _ALTERNATIVES.fullmatch(template.removesuffix("罪"))) is not None:
            whole = found[_key(template)]
            found.update({_key(word): whole for word in only[1].split("|")})
    return {name: tuple(articles) for name, articles in found.items()}


@cache
def _selective_names() -> list[str]:
    return [
        _key(name)
        for article in load_statute().values()
        for name in (*(charge.name for charge in article.charges), *article.former_charges)
        if "、" in name or "（" in name
    ]
