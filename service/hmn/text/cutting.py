"""Cutting clean text into words."""

import logging
import re
import unicodedata
import warnings
from collections.abc import Callable
from functools import cache
from typing import Literal

Segmenter = Literal["rjieba", "jieba", "words"]
Cut = Callable[[str], list[str]]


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
