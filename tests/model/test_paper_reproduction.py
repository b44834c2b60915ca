"""The whole comparison on a toy corpus, in which one word gives each article away."""

import gzip
import json
import random
import subprocess
import sys
from pathlib import Path

WORDS = {"133": "货车", "133-1": "白酒", "264": "钱包", "266": "谎言", "347": "毒品"}
NOISE = ["上午", "村里", "后来", "民警", "朋友", "发现"]
SMALL = "--dimension 16 --epochs 4 --batch-size 16 --min-count 1 --learning-rate 0.05"


def write_corpus(folder):
    (folder / "cases").mkdir()
    choose = random.Random(0)
    for split, count in (("train", 30), ("valid", 4), ("test", 4)):
        rows = [
            {"fact": "，".join([word, *choose.sample(NOISE, 2)]), "articles": [article]}
            for article, word in [*WORDS.items()] * count
        ]
        content = "\n".join(map(json.dumps, rows)).encode()
        (folder / "cases" / f"{split}.jsonl.gz").write_bytes(gzip.compress(content))
    definitions = [{"id": article, "text": f"涉及{word}的"} for article, word in WORDS.items()]
    (folder / "criminal-law-2023.jsonl").write_text("\n".join(map(json.dumps, definitions)))


def reproduce(folder):
    places = ["--data", folder, "--cache", folder / "cache", "--page", folder / "paper.md"]
    command = [sys.executable, "-m", "benchmarks.paper", *places, *SMALL.split()]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return [line for line in run.stdout.splitlines() if line.startswith("training")]


def test_every_model_learns_and_a_stopped_run_resumes(tmp_path):
    write_corpus(tmp_path)
    page = tmp_path / "paper.md"
    page.write_text("Before.\n\n| model | stale |\n| --- | --- |\n\nAfter.\n")
    assert len(reproduce(tmp_path)) == 12
    results = {path.stem: json.loads(path.read_text()) for path in tmp_path.glob("cache/*.json")}
    assert [name for name, result in results.items() if result["scores"]["jaccard"] < 0.8] == []

    (tmp_path / "cache" / "HN-30.json").unlink()
    assert reproduce(tmp_path) == ["training HN, 30 definition words"]
    before, table, after = page.read_text().split("\n\n")
    assert (before, after, len(table.splitlines())) == ("Before.", "After.\n", 11)
    assert "stale" not in table
    assert (tmp_path / "paper.png").read_bytes().startswith(b"\x89PNG")
