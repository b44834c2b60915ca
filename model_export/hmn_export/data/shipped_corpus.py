"""Gathers the public data into the two files of cases that the shipped model learns from."""

import argparse
import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from hmn.taxonomy.wording import read_statute
from hmn_export.analysis.own_acts import own_acts
from hmn_export.criminal_law.taxonomy import load_taxonomy
from hmn_export.data.excerpts import REASONING, ExcerptCutter
from hmn_export.data.ruled_documents import RuledDocuments
from hmn_export.data.unit_cases import unit_cases

Row = dict[str, Any]

_FINDINGS = "审理查明"


def write(data: Path, split: str, path: Path) -> None:
    """Writes one split as a file for `hmn train`."""
    with path.open("wb") as file:
        file.writelines(orjson.dumps(row) + b"\n" for row in _gather(data, split))


def _gather(data: Path, split: str) -> Iterator[Row]:
    """One split's cases, further cases, texts that are no criminal case, and judgments."""
    yield from _rows(data / "cases", split)
    yield from _rows(data / "more-cases", split)
    for row in _rows(data / "not-criminal", split):
        yield {"fact": row["fact"], "articles": [], "kind": row["kind"], "source": row["source"]}
    for row in _rows(data / "judgments", split):
        # The others are among the cases already.
        if row["case_id"] is None:
            yield _judgment_as_case(row)
    if split == "train":
        yield from own_acts(data)
        yield from _ruled_cases(data)
        yield from _excerpts(data)


def _ruled_cases(data: Path) -> Iterator[Row]:
    """The unlabelled documents whose verdicts can be read, as cases with their excerpts."""
    reader, cutter = RuledDocuments(load_taxonomy()), ExcerptCutter(load_taxonomy())
    for row in _rows(data / "documents", "train"):
        if not row["acquittal"] and (case := reader.as_case(row["text"])):
            yield case | {"kind": row["kind"], "source": row["source"]}
            facts, _, reasoning = row["text"].rpartition(REASONING)
            yield from cutter.of_judgment(facts, reasoning, case["articles"])


def _excerpts(data: Path) -> Iterator[Row]:
    taxonomy = load_taxonomy()
    cutter = ExcerptCutter(taxonomy)
    for row in _rows(data / "judgments", "train"):
        text, at = row["text"], row["sections"]
        parts = text[at["facts"] : at["reasoning"]], text[at["reasoning"] : at["citation"]]
        yield from cutter.of_judgment(*parts, _judgment_as_case(row)["articles"])
    for path in sorted((data / "law").rglob("*.md")):
        yield from cutter.of_interpretation(path)
    wording = read_statute(data / "criminal-law-2023.jsonl")
    yield from unit_cases(list(_rows(data / "cases", "train")), taxonomy, wording)


def _judgment_as_case(row: Row) -> Row:
    facts = row["text"][row["sections"]["facts"] : row["sections"]["reasoning"]]
    charges = [charge for person in row["defendants"] for charge in person["charges"]]
    offences = {charge["article"] for charge in charges if charge["article"]}
    special_part = {a for a in row["cited"] if 102 <= int(a.partition("-")[0]) <= 451}
    return {
        "fact": facts[max(0, facts.find(_FINDINGS)) :],
        "articles": sorted(offences | special_part),
        "charges": sorted({charge["charge"] for charge in charges if charge["charge"]}),
        "kind": "judgment",
        "source": row["source"],
    }


def _rows(folder: Path, split: str) -> Iterator[Row]:
    with gzip.open(folder / f"{split}.jsonl.gz") as lines:
        yield from map(orjson.loads, lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="for train.jsonl and valid.jsonl")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for split in ("train", "valid"):
        write(arguments.data, split, arguments.out / f"{split}.jsonl")


if __name__ == "__main__":
    main()
