"""A pattern that is reworded for speed matches what it did."""

import random
import re

import pytest

from hmn.extraction.scanning import compile_for_scanning, heads

ATOMS = [
    "甲",
    "乙",
    "丙",
    ",",
    "1",
    r"\d",
    "[甲乙]",
    r"[丙\d]",
    "[^甲]",
    "[乙-甲]",
    ".",
    r"\.",
    r"[\]甲]",
]
REPEATS = ["", "", "", "", "?", "??", "+", "*", "{2}", "{0,2}", "{,2}", "{1,2}?"]
LOOKS = ["(?<=甲)", "(?<![乙丙])", "(?=丙|乙)", "(?!甲乙)", r"\A"]


def random_pattern(rng, depth=2):
    def part():
        if (kind := rng.random()) < 0.1:
            return rng.choice(LOOKS)
        if kind < 0.4 and depth:
            opening = rng.choice(["(?:", "(?:", "(", f"(?P<g{rng.getrandbits(40)}>"])
            return f"{opening}{random_pattern(rng, depth - 1)}){rng.choice(['', '', '?', '{2}'])}"
        return rng.choice(ATOMS[:8] * 3 + ATOMS) + rng.choice(REPEATS)

    sizes = rng.choices([0, 1, 2, 3], [1, 10, 10, 5], k=rng.randint(1, 3))
    return "|".join("".join(part() for _ in range(size)) for size in sizes)


def test_random_patterns_match_as_they_did():
    rng, reworded = random.Random(0), 0
    for _ in range(1500):
        source = random_pattern(rng)
        text = "".join(rng.choices("甲乙丙,1１.]丁", k=40))
        plain, quick = re.compile(source), compile_for_scanning(source)
        expected = list(plain.finditer(text))
        assert [own.regs for own in quick.finditer(text)] == [own.regs for own in expected], source
        first = tuple(heads(source, 2))
        assert all(text.startswith(first, own.start()) for own in expected), source
        reworded += quick.pattern != source
    assert reworded > 200


@pytest.mark.parametrize(
    ("source", "reworded"),
    [
        ("[轻重]伤|死", "轻伤|重伤|死"),
        ("(?:打|[捅刺])伤", "打伤|捅伤|刺伤"),
        ("(?<!未)已?(死)", "(?=[已死])(?:(?<!未)已?(死))"),
        ("(?i)mg|ml", "(?i)mg|ml"),
        ("伤|[^,]死", "伤|[^,]死"),
    ],
)
def test_a_pattern_is_led_by_its_first_characters(source, reworded):
    assert compile_for_scanning(source).pattern == reworded
