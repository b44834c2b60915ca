"""Texts that make a regular expression work hardest: a way into a repeat, then its body again."""

import random
import re
from dataclasses import dataclass

TOKEN = re.compile(
    r"(?P<atom>\[\^?(?:\\.|.)(?:\\.|[^]])*\]|\\u....|\\x..|\\.|\(\?P=\w+\)|\(\?[a-z]+\)|[^(])"
    r"|\((?:\?(?:P?<\w+>|(?P<look><?[=!])|[a-z-]*:|>))?",
    re.DOTALL,
)
REPEAT = re.compile(r"(?:[?*+]|\{\d*,?\d*\})[?+]?")
SAMPLES = '某a1 \n,。("<一'


@dataclass
class Part:
    """Characters that one atom matches, or a group's branches; and how often it repeats."""

    characters: list
    branches: list
    look: str | None = None
    least: int = 1
    most: float = 1


def attacks(source, walks=12):
    """Pairs of an opening and a unit to repeat.

    A pattern with only bounded repeats of single characters is linear by its form, and has none.
    """
    rng, found = random.Random(0), {}
    whole = Part([], _parse(source, 0)[0])
    for _ in range(walks):
        _sample(whole, "", rng, found)
    return [attack for attack in found if attack[1]]


def _sample(part, before, rng, found):
    """A text that the part may match. Adds the attacks on each repeat along the way."""

    def once():
        texts = []
        for branch in part.branches:
            texts.append("")
            for inner in branch:
                texts[-1] += _sample(inner, before + texts[-1], rng, found)
        return rng.choice(texts or part.characters or [""])

    body = once()
    if part.most == float("inf") or (part.branches and part.most > 1):
        # The second and third start a new search at each repetition.
        found.update(dict.fromkeys([(before, body), ("", before + body), ("", before)]))
    return "" if part.look else body * (part.least or rng.randint(0, 1))


def _parse(source, place):
    """The branches from `place` to the end of their group, and where that is."""
    branches = [[]]
    while place < len(source) and source[place] != ")":
        token = TOKEN.match(source, place)
        place = token.end()
        if token[0] == "|":
            branches.append([])
            continue
        if token["atom"]:
            part = Part(_matched_by(token[0]), [])
        else:
            inner, place = _parse(source, place)
            part, place = Part([], inner, token["look"]), place + 1
        if repeat := REPEAT.match(source, place):
            part.least, part.most = _bounds(repeat[0])
            place = repeat.end()
        branches[-1].append(part)
    return branches, place


def _matched_by(atom):
    if len(atom) == 1 and atom not in ".^$":
        return [atom]
    try:
        return list(filter(re.compile(atom).fullmatch, sorted({*atom, *SAMPLES})))
    except re.error:  # A reference to a group.
        return []


def _bounds(repeat):
    spelled = {"?": "0,1", "*": "0,", "+": "1,"}.get(repeat[0]) or repeat.strip("{}?+")
    least, comma, most = spelled.partition(",")
    return int(least or 0), float(most or "inf") if comma else int(least or 0)
