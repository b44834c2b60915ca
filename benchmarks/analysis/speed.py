"""CPU time and memory of an analysis, on real judgments and on invented long ones."""

import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median
from time import process_time

from benchmarks.analysis.accuracy import Figure

from hmn import Predictor
from hmn_export.analysis.attribution_cases import read_rows

_NAMES = [
    f"{surname}某{mark}" for surname in "王李张刘陈杨黄赵吴周" for mark in "甲乙丙丁戊己庚辛壬癸"
]
_EPISODES = (
    "{date}，被告人{names}在某小区车棚内窃得电动自行车一辆，价值{sum}元。",
    "{date}，被告人{names}谎称可以代办入学，骗取被害人{sum}元。",
    "{date}，被告人{names}持木棍殴打被害人，致其轻伤二级，后赔偿{sum}元。",
)


def on_speed(predictor: Predictor, data: Path, split: str) -> Iterator[Figure]:
    rows = read_rows(data / "judgments" / f"{split}.jsonl.gz")
    texts = [row["text"] for row in rows if 2500 <= len(row["text"]) <= 3500]
    predictor.analyze(texts[:3])
    times = [1000 * _seconds(predictor, text) for text in texts]
    yield (
        f"a whole judgment of 2,500 to 3,500 characters ({len(texts)} of them)",
        f"mean {fmean(times):.1f} ms, median {median(times):.1f} ms",
    )
    for defendants, together in ((1, False), (100, False), (100, True)):
        for length in (50_000, 200_000):
            text = long_judgment(length, defendants, together)
            seconds = _seconds(predictor, text)
            tracemalloc.start()
            predictor.analyze([text])
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            how = ", most episodes shared" if together else ""
            label = f"{length:,} characters, {defendants} defendant(s){how}"
            yield label, f"{seconds:.2f} s, {peak / 2**20:.0f} MiB"


def long_judgment(length: int, defendants: int, together: bool) -> str:
    """Episode after episode, each by one defendant or, if `together`, mostly by all of them."""
    names = _NAMES[:defendants]
    heading = "某县人民法院刑事判决书（2023）某0101刑初1号。公诉机关某县人民检察院。"
    heading += "".join(f"被告人{name}，男，1990年1月1日出生。" for name in names) + "经审理查明："
    ending = (
        "本院认为，各被告人均已构成犯罪。依照《中华人民共和国刑法》第二百六十四条之规定，判决如下："
    )
    ending += "".join(f"被告人{name}犯盗窃罪，判处有期徒刑四年。" for name in names)
    episodes, left = [], length - len(heading) - len(ending)
    while left > 60:
        number = len(episodes)
        episode = _EPISODES[number % 3].format(
            date=f"2022年{number % 12 + 1}月{number % 28 + 1}日",
            names=names[number // 10 % defendants],
            sum=3000 + number,
        )
        if together and number % 10:
            episode = episode.replace(f"被告人{names[number // 10 % defendants]}", "各被告人")
        episodes.append(episode)
        left -= len(episode)
    return heading + "".join(episodes) + ending


def _seconds(predictor: Predictor, text: str) -> float:
    started = process_time()
    predictor.analyze([text])
    return process_time() - started
