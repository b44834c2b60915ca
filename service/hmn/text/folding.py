"""Folding characters that mean the same into one. The tables are part of a bundle's format."""

import codecs
import re
import unicodedata
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.uint32]

DROPPED = 0
SPACE = ord(" ")

_SIMPLIFIED = Path(__file__).with_name("simplified.txt")
# A PDF's font may give a radical for the character that it looks like. NFKC mends the Kangxi
# radicals, but not these, and it gives 靑 for 青.
_RADICALS = (
    "⺁厂 ⺇几 ⺊卜 ⺌小 ⺍小 ⺎兀 ⺏尣 ⺐尢 ⺒巳 ⺓幺 ⺕彐 ⺗心 ⺙攵 ⺛旡 ⺜日 ⺝月 ⺞歺 ⺠民 "
    "⺢水 ⺧牛 ⺩王 ⺫目 ⺬示 ⺮竹 ⺶羊 ⺷羊 ⺸羊 ⺻聿 ⺼肉 ⺽臼 ⻁虎 ⻃西 ⻄西 ⻅见 ⻆角 ⻇角 "
    "⻉贝 ⻊足 ⻋车 ⻑长 ⻒长 ⻓长 ⻔门 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻡首 ⻢马 ⻣骨 ⻤鬼 "
    "⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫齐 ⻬齐 ⻭齿 ⻮齿 ⻯龙 ⻰龙 ⻱龟 ⻲龟 ⾭青 "
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_BASIC_PLANE = 0x10000
_RADICAL_BLOCKS = range(0x2E80, 0x2FE0)
_COMPATIBILITY_IDEOGRAPHS = range(0xF900, 0xFB00)


def code_points(text: str) -> Points:
    """A text as one number for each character."""
    # Python finds this codec without its registry. It writes a mark of byte order first.
    return np.frombuffer(text.encode("utf-32"), np.uint32, -1, len(codecs.BOM_UTF32))


def text_of(points: Points) -> str:
    """The reverse of `code_points`."""
    return (codecs.BOM_UTF32 + points.tobytes()).decode("utf-32")


def fold(text: str) -> Points:
    """Each character in its plain form, or `DROPPED`. NFKC of a whole text would move offsets."""
    return _folding_table().take(code_points(text))


def simplify(text: str) -> str:
    """Only traditional characters and radicals folded. Length, digits and layout stay."""
    return text_of(_simplifying_table().take(code_points(text)))


@cache
def _folding_table() -> Points:
    table = np.arange(0x110000, dtype=np.uint32)
    table[:_BASIC_PLANE] = [_fold(chr(point)) for point in range(_BASIC_PLANE)]
    table[0xE0000:0xE01F0] = DROPPED  # tags and variation selectors
    for pair in _RADICALS.split():
        table[ord(pair[0])] = ord(pair[1])
    return _traditional_table()[table]


@cache
def _simplifying_table() -> Points:
    table = _traditional_table()
    variants = [*_RADICAL_BLOCKS, *_COMPATIBILITY_IDEOGRAPHS]
    table[variants] = _folding_table()[variants]
    return table


def _traditional_table() -> Points:
    table = np.arange(0x110000, dtype=np.uint32)
    lines = _SIMPLIFIED.read_text(encoding="utf-8").splitlines()
    pairs = code_points("".join(line.replace(" ", "") for line in lines if line[:1] != "#"))
    table[pairs[::2]] = pairs[1::2]
    return table


def _fold(character: str) -> int:
    if character.isspace():
        return SPACE
    if unicodedata.category(character) in ("Cc", "Cf", "Cs") or "\ufe00" <= character <= "\ufe0f":
        return DROPPED
    plain = unicodedata.normalize("NFKC", character).casefold().replace("’", "'")
    if character < "\u2000":
        # Accents go, so that it is all one whether they are composed, separate or left out.
        bare = _ACCENTS.sub("", unicodedata.normalize("NFD", plain))
        plain = unicodedata.normalize("NFC", bare)
    if len(plain) != 1:
        return ord(character) if plain else DROPPED
    # Only a number's size matters, and no real number gets into a vocabulary.
    return ord("0") if plain.isdecimal() else ord(plain)
