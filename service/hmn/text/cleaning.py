"""From text as it arrives to clean text and words. Training and serving both use this."""

import logging
import re
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
import opencc
from numpy.typing import NDArray

from hmn.text.asides import Aside

Segmenter = Literal["rjieba", "jieba", "words"]
Cut = Callable[[str], list[str]]

_DROPPED = 0
_SPACE = ord(" ")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BASIC_PLANE = 0x10000


@dataclass(frozen=True)
class CleanText:
    """`text[i]` comes from the code point at `origins[i]` of the text as sent."""

    text: str
    origins: NDArray[np.intp]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)


def clean(raw: str, asides: Sequence[Aside] = ()) -> CleanText:
    """Fold width, case, digits and traditional characters, drop layout, and replace asides."""
    folded = _folding_table()[code_points(raw)]
    origins = folded.nonzero()[0]
    folded = folded[origins]
    if (folded == _SPACE).any():
        kept = _without_layout(folded)
        folded, origins = folded[kept], origins[kept]
    result = CleanText(folded.tobytes().decode("utf-32-le"), origins)
    for ligature in set(_LIGATURE.findall(result.text)):
        letters = unicodedata.normalize("NFKC", ligature)
        result = _replace(result, Aside(pattern=re.compile(ligature), token=letters))
    for aside in asides:
        result = _replace(result, aside)
    return result


@cache
def cutter(segmenter: Segmenter) -> Cut:
    """A function that cuts text into pieces which join back into the text."""
    cut: Cut
    if segmenter == "words":
        # \w leaves out the vowel signs of Indic scripts, Arabic and Hebrew.
        marks = "".join(c for c in map(chr, range(0x2000)) if unicodedata.category(c)[0] == "M")
        cut = re.compile(rf"[\w{marks}]+|\W").findall
    elif segmenter == "rjieba":
        import rjieba

        cut = rjieba.cut
    else:
        with warnings.catch_warnings(action="ignore"):
            import jieba
        jieba.setLogLevel(logging.WARNING)
        # Built in memory, because jieba's cache is one file shared by all users of a machine.
        tokenizer = jieba.Tokenizer()
        tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
        tokenizer.initialized = True
        cut = tokenizer.lcut
    cut("预热")
    return cut


def is_word(piece: str) -> bool:
    """Whether a piece holds a letter; punctuation and bare numbers say little."""
    return any(map(str.isalpha, piece))


@cache
def _folding_table() -> NDArray[np.uint32]:
    """One code point for each, so that offsets survive; NFKC of a whole text moves them."""
    table = np.arange(0x110000, dtype=np.uint32)
    table[:_BASIC_PLANE] = [_fold(chr(point)) for point in range(_BASIC_PLANE)]
    table[0xE0000:0xE01F0] = _DROPPED  # tags and variation selectors
    han = [chr(point) for point in range(0x3400, 0xA000)]
    simplified = opencc.OpenCC("t2s").convert("\n".join(han)).split("\n")
    to_simplified = np.arange(0x110000, dtype=np.uint32)
    to_simplified[0x3400:0xA000] = [ord(character[0]) for character in simplified]
    return to_simplified[table]


def _fold(character: str) -> int:
    if character.isspace():
        return _SPACE
    if unicodedata.category(character) in ("Cc", "Cf", "Cs") or "\ufe00" <= character <= "\ufe0f":
        return _DROPPED
    plain = unicodedata.normalize("NFKC", character).casefold().replace("’", "'")
    if character < "\u2000":
        # Accents go, so that it is all one whether they are composed, separate or left out.
        bare = _ACCENTS.sub("", unicodedata.normalize("NFD", plain))
        plain = unicodedata.normalize("NFC", bare)
    if len(plain) != 1:
        return ord(character) if plain else _DROPPED
    # Only a number's size matters, and no real number gets into a vocabulary.
    return ord("0") if plain.isdecimal() else ord(plain)


def _without_layout(points: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Which points stay: a space only where it parts two words of a spaced script."""
    kept: NDArray[np.bool_] = points != _SPACE
    solid = kept.nonzero()[0]
    gaps = (np.diff(solid) > 1).nonzero()[0]
    before, after = points[solid[gaps]], points[solid[gaps + 1]]
    spaced = ~_is_cjk(before) & ~_is_cjk(after) & (np.maximum(before, after) >= ord("a"))
    kept[solid[gaps[spaced]] + 1] = True
    return kept


def _is_cjk(points: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Chinese and Japanese with their punctuation; Korean is written with spaces."""
    return ((points >= 0x2E80) & (points < 0xA000)) | (points >= 0x20000)


def _replace(source: CleanText, aside: Aside) -> CleanText:
    texts, origins, done = [], [], 0
    for match in aside.pattern.finditer(source.text):
        start, end = match.span()
        if start < end:
            texts += [source.text[done:start], aside.token]
            spread = np.linspace(start, end - 1, len(aside.token)).astype(np.intp)
            origins += [source.origins[done:start], source.origins[spread]]
            done = end
    if not texts:
        return source
    rest = CleanText(source.text[done:], source.origins[done:])
    return CleanText("".join(texts) + rest.text, np.concatenate([*origins, rest.origins]))
