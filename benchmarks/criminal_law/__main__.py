"""Prints the figures of docs/criminal-law.md: what the legal checks take and cost."""

import argparse
import gzip
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from time import process_time

import orjson

from hmn.analysis.review import review, screen
from hmn.bundle.folder import Bundle
from hmn.case.case import Case
from hmn.criminal_law.assessment import Trial
from hmn.criminal_law.statute import load_statute
from hmn.criminal_law.thresholds import Thresholds
from hmn.extraction.facts.reader import FactReader
from hmn.extraction.reading import read_fact
from hmn.extraction.stories import Story
from hmn.inference.scorer import ScoredText, Scorer
from hmn.results import Usage

REPEATS = 3


def withdrawn_of_true(facts: list[str], labels: list[set[str]]) -> tuple[int, int]:
    """How many true offence articles the checks would withdraw if the model found them all."""
    statute, trial = load_statute(), Trial.of(Case([]), Thresholds.load())
    outcomes = []
    for fact, articles in zip(facts, labels, strict=True):
        story = Story.whole(read_fact(fact))
        for article in (article for article in articles if statute[article].charges):
            outcomes.append(bool(screen(FactReader(story, article), trial, None).withdrawn))
    return sum(outcomes), len(outcomes)


def changes(scorer: Scorer, scored: list[ScoredText], labels: list[set[str]]) -> Counter[str]:
    """What the checks do to the model's own decisions, by whether the article was a true one."""
    counts: Counter[str] = Counter()
    for own, true in zip(scored, labels, strict=True):
        after = review(own, scorer.taxonomy, Thresholds.load(), None)
        for place in {*own.decision.articles} ^ {*after.decision.articles}:
            article = scorer.taxonomy.articles[place]
            if article.role == "offence":
                codes = {own.code for own in after.warnings if own.article == article.id}
                change = "withdrawn" if codes & {"below_threshold", "under_age"} else "absorbed"
                change = "brought in" if place in after.promoted else change
                counts[f"{change} {article.id in true}"] += 1
    return counts


def least_seconds(work: Callable[[], object]) -> float:
    """The CPU time of the quickest of a few runs."""
    times = []
    for _ in range(REPEATS):
        started = process_time()
        work()
        times.append(process_time() - started)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=("valid", "test"), default="valid")
    options = parser.parse_args()
    with gzip.open(options.data / "cases" / f"{options.split}.jsonl.gz") as lines:
        rows = list(map(orjson.loads, lines))
    facts = [row["fact"] for row in rows]
    labels = [set(row["meta"]["exact_articles"]) for row in rows]
    scorer, thresholds = Scorer(Bundle.read(None), 1, "cpu"), Thresholds.load()
    groups = [facts[n : n + scorer.group_size] for n in range(0, len(facts), scorer.group_size)]
    started = process_time()
    scored = [own for group in groups for own in scorer.score(group, Usage())]
    scoring = process_time() - started

    lost, total = withdrawn_of_true(facts, labels)
    print(f"| cases/{options.split} | |\n|---|---|")
    print(f"| true offence articles withdrawn | {lost} of {total}, {lost / total:.2%} |")
    counts = changes(scorer, scored, labels)
    for change in ("withdrawn", "absorbed", "brought in"):
        true, false = counts[f"{change} True"], counts[f"{change} False"]
        print(f"| the model's articles {change} | {true} true, {false} false |")
    checking = least_seconds(lambda: [review(s, scorer.taxonomy, thresholds, None) for s in scored])
    checks, model = (round(seconds / len(facts) * 1e6) for seconds in (checking, scoring))
    print(f"| CPU time a fact | {checks} µs, beside {model} µs for scoring |")


main()
