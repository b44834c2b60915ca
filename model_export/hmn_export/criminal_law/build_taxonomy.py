"""Rebuilds taxonomy.json: `python -m hmn_export.criminal_law.build_taxonomy ../shared/data`.

The tables hold what no rule can take from the statute. They are model-labelled.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import orjson

from hmn.criminal_law.statute import TITLE, citation_of
from hmn.taxonomy.scheme import Article, Charge, Law, Role, Taxonomy
from hmn.taxonomy.wording import ARTICLE_NUMBER, article_id
from hmn_export.criminal_law.amendments import History, adoption_date, read_histories
from hmn_export.criminal_law.taxonomy import TAXONOMY_FILE
from hmn_export.data.corpus import read_cases

SPECIAL_PART = 2
# These set the sentence for an offence that another article defines.
PENALTIES = {"383", "386", "390"}

# An article's nth charge is defined by its nth paragraph, but for these.
PARAGRAPHS = {
    "115": (1, 1, 1, 1, 1, 2, 2, 2, 2, 2),
    "119": (1, 1, 1, 1, 2, 2, 2, 2),
    "151": (1, 1, 1, 2, 2, 2, 3),
    "168": (1, 1),
    "180": (1, 4),
    "229": (1, 3),
    "237": (1, 3),
    "242": (2,),
    "245": (1, 1),
    "246": (1, 1),
    "277": (1, 5),
    "280": (1, 1, 2, 3),
    "284-1": (1, 3, 4),
    "291-1": (1, 1, 2),
    "308-1": (1, 3),
    "317": (1, 2, 2),
    "333": (1, 1),
    "349": (1, 1),
    "358": (1, 1, 4),
    "375": (1, 1, 2, 3),
    "397": (1, 1),
    "398": (1, 1),
    "399": (1, 2, 3, 3),
    "432": (1, 1),
}

# A name that lists alternatives is selective, but courts write these in full whatever the conduct.
FIXED_NAMES = {"组织、领导传销活动罪", "侵害英雄烈士名誉、荣誉罪", "危害珍贵、濒危野生动物罪"}
ALTERNATIVES = re.compile("、|国（边）境")

# Offences that an article refers to in words, or in an earlier wording, as (first, last) spans.
UNNUMBERED_REFERENCES = {
    "113": [("102", "112")],
    "155": [("151", "153")],
    "156": [("151", "153")],
    "157": [("151", "153")],
    "199": [("192", "192"), ("194", "195")],
    "200": [("192", "192")],
    "356": [("347", "355-1")],
    "357": [("347", "355-1")],
    "367": [("152", "152"), ("363", "365")],
    "383": [("382", "382"), ("385", "385")],
    "386": [("385", "385")],
    "388": [("385", "385")],
    "390": [("389", "389")],
    **{article: [("421", "448")] for article in ("420", "449", "450", "451")},
}
# So many training cases must cite an article beside one offence alone to show a habit of courts.
HABIT_CASES = 3

_Row = dict[str, Any]


def build_taxonomy(data: Path) -> Taxonomy:
    """The special part's laws, articles and charges, from the statute and the training cases."""
    lines = (data / "criminal-law-2023.jsonl").read_bytes().splitlines()
    rows = [row for row in map(orjson.loads, lines) if row["part"][0] == SPECIAL_PART]
    amendments = sorted((data / "amendments").glob("*.txt"))
    histories = read_histories(amendments)
    laws = tuple(
        Law(
            id=str(number),
            name=name,
            articles=tuple(_article(row, histories[row["id"]]) for row in chapter),
        )
        for (number, name), chapter in groupby(rows, key=lambda row: row["chapter"])
    )
    version = adoption_date(amendments[-1].read_text(encoding="utf-8")).isoformat()
    taxonomy = Taxonomy(name=TITLE, version=version, language="zh", laws=laws)

    companions = _cited_together(data / "cases" / "train.jsonl.gz", taxonomy)
    for row in rows:
        if not row["charges"]:
            companions[row["id"]].update(_referred_to(row, taxonomy))
    offences = [article.id for article in taxonomy.articles if article.role == "offence"]
    return taxonomy.rebuilt(
        lambda article: article.model_copy(
            update={"accompanies": tuple(a for a in offences if a in companions[article.id])}
        )
    )


def _article(row: _Row, history: History) -> Article:
    role: Role = "offence" if row["charges"] else "penalty" if row["id"] in PENALTIES else "other"
    return Article(
        id=row["id"],
        citation=citation_of(row["id"]),
        role=role,
        charges=tuple(_charges(row)),
        in_force_since=history.in_force_since,
        amended=tuple(sorted(history.amended)),
        repealed=history.repealed,
    )


def _charges(row: _Row) -> Iterator[Charge]:
    paragraphs = sum(not line.startswith("（") for line in row["text"].splitlines())
    places = PARAGRAPHS.get(row["id"], range(1, len(row["charges"]) + 1))
    for name, place in zip(row["charges"], places, strict=True):
        yield Charge(
            name=name,
            selective=bool(ALTERNATIVES.search(name)) and name not in FIXED_NAMES,
            # A judgment cites no paragraph of an article that has only one.
            paragraph=place if paragraphs > 1 else None,
        )


def _referred_to(row: _Row, taxonomy: Taxonomy) -> Iterator[str]:
    spans = list(UNNUMBERED_REFERENCES.get(row["id"], ()))
    for number in ARTICLE_NUMBER.finditer(row["text"]):
        ends_span = row["text"][: number.start()].endswith("至")
        spans.append((spans[-1][0] if ends_span else article_id(number), article_id(number)))
    for first, last in spans:
        for article in taxonomy.articles[taxonomy.position[first] : taxonomy.position[last] + 1]:
            yield article.id


def _cited_together(cases: Path, taxonomy: Taxonomy) -> defaultdict[str, set[str]]:
    offences = {article.id for article in taxonomy.articles if article.role == "offence"}
    pairs: Counter[tuple[str, str]] = Counter()
    for case in read_cases(cases, taxonomy, print):
        if len(cited := offences.intersection(case.articles)) == 1:
            (offence,) = cited
            pairs.update((other, offence) for other in case.articles if other != offence)
    companions: defaultdict[str, set[str]] = defaultdict(set)
    for (other, offence), count in pairs.items():
        if count >= HABIT_CASES:
            companions[other].add(offence)
    return companions


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the Criminal Law's taxonomy.")
    parser.add_argument("data", type=Path, help="the folder with the statute and the cases")
    parser.add_argument("--out", type=Path, default=TAXONOMY_FILE)
    arguments = parser.parse_args()
    arguments.out.write_text(build_taxonomy(arguments.data).to_json(), encoding="utf-8")


if __name__ == "__main__":
    main()
