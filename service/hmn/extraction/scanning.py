"""What a pattern's matches begin with, which makes the search for it several times as fast.

`re` skips ahead to a possible first character only if every alternative begins with a plain one,
so `[轻重]伤|死` is compiled as `轻伤|重伤|死`. Where that cannot be done, a look at the first
character still saves trying each alternative at each place.
"""

import re
from itertools import accumulate

Tokens = list[str]
_TOKEN = re.compile(
    r"\\.|\[(?:\\.|[^\[\]\\])+\]|\(\?(?::|<?[=!]|P<\w{1,40}>)|(?:[?*+]|\{[\d,]{1,9}\})[?+]?|.",
    re.DOTALL,
)
_PLAIN = re.compile(r"[\w×○,;:。、]|\[[\w×○,;:。、]{1,200}\]")
_REPEATS = ("?", "*", "+", "{")
_MAY_BE_NONE = ("?", "*", "{0", "{,")
_LOOKS = ("(?=", "(?!", "(?<=", "(?<!")
# No figure of a case begins with another script's digit.
_DIGITS = "0123456789０１２３４５６７８９"
# A longer pattern is slower to compile.
_MOST_GROWTH = 300


def compile_for_scanning(source: str) -> re.Pattern[str]:
    """A pattern that matches what `source` does."""
    tokens = _TOKEN.findall(source)
    branches = _branches(tokens)
    if len(branches) == 1 and (source.startswith("(?=") or _leading(tokens)):
        return re.compile(source)
    if plain := _led_by_plain(branches, len(tokens) + _MOST_GROWTH):
        return re.compile(plain)
    first = _heads(tokens, 1)
    return re.compile(source if "" in first else f"(?=[{''.join(sorted(first))}])(?:{source})")


def heads(source: str, width: int) -> set[str]:
    """The first characters of whatever matches: `width` of them, or as many as are plain."""
    return _heads(_TOKEN.findall(source), width)


def _led_by_plain(branches: list[Tokens], room: int) -> str | None:
    """With each leading class or group spread over alternatives, unless that repeats a capture."""
    left, done = branches[::-1], list[str]()
    while left and room >= 0:
        own = left.pop()
        first, rest = _split(own)
        if (characters := _leading(own)) and (len(characters) == 1 or not _captures(rest)):
            done += [character + "".join(rest) for character in characters]
            room -= len(own) * len(characters)
        elif first[:1] == ["(?:"] and not _repeat(rest) and not _captures(rest):
            left += [inner + rest for inner in _branches(first[1:-1])][::-1]
        else:
            return None
    return "|".join(done) if room >= 0 else None


def _heads(tokens: Tokens, width: int) -> set[str]:
    found: set[str] = set()
    for branch in _branches(tokens):
        first, rest = _split(branch)
        opening = "".join(first[:1])
        if repeat := _repeat(rest):
            found |= _heads(first, 1)
            found |= _heads(rest[1:], width) if repeat.startswith(_MAY_BE_NONE) else set()
        elif opening in _LOOKS:
            found |= _heads(rest, width)
        elif opening.startswith("("):
            found.update(*(_heads(own + rest, width) for own in _branches(first[1:-1])))
        elif characters := _DIGITS if opening == r"\d" else _plain(opening.replace(r"\d", _DIGITS)):
            tails = _heads(rest, width - 1) if width > 1 else {""}
            found |= {character + tail for character in characters for tail in tails}
        else:
            found.add("")
    return found


def _leading(tokens: Tokens) -> str:
    """The plain characters of which exactly one comes first."""
    return _plain(tokens[0]) if tokens and not _repeat(tokens[1:2]) else ""


def _plain(token: str) -> str:
    return token.strip("[]") if _PLAIN.fullmatch(token) else ""


def _repeat(tokens: Tokens) -> str:
    return tokens[0] if tokens and tokens[0].startswith(_REPEATS) else ""


def _captures(tokens: Tokens) -> bool:
    return any(token == "(" or token.startswith("(?P") for token in tokens)


def _split(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """The first character, class or group, and the rest."""
    depths = accumulate((token[0] == "(") - (token == ")") for token in tokens)
    end = next((place + 1 for place, depth in enumerate(depths) if not depth), 0)
    return tokens[:end], tokens[end:]


def _branches(tokens: Tokens) -> list[Tokens]:
    branches: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        depth += (token[0] == "(") - (token == ")")
        if token == "|" and not depth:
            branches.append([])
        else:
            branches[-1].append(token)
    return branches
