"""A taxonomy of a few articles and model-written cases for it, which train in a second."""

import json
from dataclasses import replace

from hmn.cli import main
from hmn_export.data.extra_texts import written_cases
from hmn_export.data.input_files import criminal_law
from hmn_export.settings import Settings

ARTICLES = ("133", "133-1", "234", "264", "266", "303", "347", "385", "383", "386")
SMALL = ("--set", "dimension=8", "--set", "hidden=8", "--set", "min_cases=2", "--threads", "1")
DRINK_DRIVING = "他喝了半斤白酒还开车上路，被交警查到，血液酒精含量很高。"


def taxonomy(articles=ARTICLES):
    some = criminal_law().rebuilt(lambda a: a if a.id in articles else None)
    return some.model_copy(update={"name": "tiny"})


def cases(articles=ARTICLES):
    every = written_cases(criminal_law(), Settings())
    return [case for case in every if case.articles and set(case.articles) <= set(articles)]


def relabelled(some, old, new):
    return [replace(c, articles=(new,), charges=()) if old in c.articles else c for c in some]


def write_cases(path, some):
    rows = (
        {
            "fact": case.fact,
            "articles": case.articles,
            "charges": [name for _, name in case.charges],
            "jurisdiction": case.jurisdiction,
        }
        for case in some
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def hmn(*words):
    return main([str(word) for word in words])


def training_flags(folder, some=None, labels=None):
    folder.mkdir(exist_ok=True)
    (folder / "taxonomy.json").write_text((labels or taxonomy()).to_json(), encoding="utf-8")
    path = write_cases(folder / "cases.jsonl", some or cases())
    return [
        "--cases",
        path,
        "--taxonomy",
        folder / "taxonomy.json",
        "--out",
        folder / "run",
        *SMALL,
    ]


def build(folder, *flags, some=None, labels=None):
    """Trains and exports, and returns the bundle's folder."""
    assert hmn("train", *training_flags(folder, some, labels), *flags) == 0
    assert hmn("export", folder / "run", "--out", folder / "bundle") == 0
    return folder / "bundle"


def suggested(predictor, fact, **options):
    return {article.id for article in predictor.predict([fact], **options)[0].articles}
