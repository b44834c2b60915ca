"""Every pattern of the project takes linear time, on texts that repeat the pattern's own pieces.

Sixteen times the text takes a linear search 16 times the processor time, and a quadratic one 256
times. The line is drawn at 64, on the least of several tries, so a busy machine cannot cross it.
"""

import heapq
import re
import signal
import time
from collections import deque

import pytest
from pattern_attacks import attacks
from project_patterns import project_patterns

from hmn.extraction.facts.cues import fact_cues
from hmn.taxonomy.stored_patterns import LINEAR_SEARCHES

SHORT, LONG, MOST_GROWTH = 600, 9600, 64
TOO_QUICK_TO_MATTER, GIVE_UP_SECONDS = 0.01, 1.0


class TooSlowError(Exception):
    pass


def seconds(run, attack, length):
    opening, unit = attack
    text = opening + unit * (length // len(unit)) + "\0"
    started = time.thread_time()
    run(text)
    return time.thread_time() - started


def superlinear_on(run, source):
    """A text on which the time grows too fast, or None."""
    try:
        timed = []
        for attack in attacks(source):
            signal.setitimer(signal.ITIMER_VIRTUAL, GIVE_UP_SECONDS)
            timed.append((seconds(run, attack, SHORT), attack))
        for short, attack in heapq.nlargest(2, timed):
            for _ in range(3):
                signal.setitimer(signal.ITIMER_VIRTUAL, GIVE_UP_SECONDS)
                if seconds(run, attack, LONG) < max(TOO_QUICK_TO_MATTER, MOST_GROWTH * short):
                    break
            else:
                return attack
    except TooSlowError:
        return attack
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def check(pattern, method="finditer"):
    def run(text):
        if isinstance(pattern.pattern, bytes):
            text = text.encode()
        found = getattr(pattern, method)(text)
        if method == "finditer":
            deque(found, maxlen=0)

    source = pattern.pattern
    source = source.decode("latin-1") if isinstance(source, bytes) else source
    return superlinear_on(run, source)


@pytest.fixture(autouse=True)
def interrupted_when_too_slow():
    def interrupt(*_):
        raise TooSlowError

    before = signal.signal(signal.SIGVTALRM, interrupt)
    yield
    signal.signal(signal.SIGVTALRM, before)


def test_every_pattern_of_the_project_is_linear():
    patterns = project_patterns()
    assert len(patterns) > 200
    slow = [(where, attack) for use, where in patterns.items() if (attack := check(*use))]
    assert not slow, "\n".join(f"{where}: {a!r} + {b!r} * n" for where, (a, b) in slow)


def test_each_cue_of_a_fact_is_checked_whole():
    checked = {pattern for pattern, _ in project_patterns()}
    fields = ("sure", "hint", "unless", "number", "many", "money", "act")
    cues = {cue.pattern(field) for cue in fact_cues().values() for field in fields}
    assert cues - checked == {None}


@pytest.mark.parametrize("source", LINEAR_SEARCHES, ids=["drugs", "any"])
def test_the_searches_for_stored_patterns_are_linear(source):
    assert superlinear_on(LINEAR_SEARCHES[source], source) is None


@pytest.mark.parametrize(
    "source", [r"\s+$", r"因[^。]*被判", r"(?:\d+,?)+元", [*LINEAR_SEARCHES][1]]
)
def test_the_check_catches_a_slow_pattern(source, monkeypatch):
    monkeypatch.setitem(globals(), "GIVE_UP_SECONDS", 0.2)
    assert check(re.compile(source))
