"""Measures a bundle's evidence, calibration, and its reading of texts as they arrive."""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import mean

import opencc
from benchmarks.model.corpus import load_split, options, percent, suggested
from matplotlib.figure import Figure

from hmn import Predictor
from hmn_export.data import extra_texts
from hmn_export.data.corpus import LabelledCase
from hmn_export.evaluation.metrics import score_sets
from hmn_export.evaluation.report import evaluate
from hmn_export.settings import Settings

SAMPLE, LONG_SAMPLE = 400, 100
# Model-written, and not among the training texts.
INDICTMENT = (
    "某某市人民检察院起诉书。某检刑诉〔2021〕88号。被告人甲某，男，1987年3月9日出生，汉族，初中文化，"
    "务工，住某某市某某区。因本案于2021年2月3日被某某市公安局刑事拘留，同月17日经本院批准逮捕。"
    "本案由某某市公安局侦查终结，于2021年4月6日向本院移送审查起诉。本院受理后，已告知被告人有权委托"
    "辩护人和认罪认罚可能导致的法律后果，依法讯问了被告人，听取了值班律师的意见，审查了全部案件材料。"
    "经依法审查查明：{}认定上述事实的证据如下：1.户籍证明、到案经过等书证；2.证人乙某、丙某的证言；"
    "3.被告人的供述与辩解；4.鉴定意见；5.勘验、辨认笔录；6.视听资料。本院认为，本案事实清楚，证据确实、"
    "充分，现提起公诉，请依法判处。此致某某市人民法院。附：1.被告人现羁押于某某市看守所；2.案卷二册。"
)
RECORDS = (
    "被告人曾因犯{}，于2011年6月被某县人民法院判处有期徒刑二年，2013年1月刑满释放。",
    "2009年因{}被判处拘役五个月。",
)


def disguises(rng: random.Random) -> dict[str, Callable[[str], str]]:
    charges = ["盗窃罪", "抢劫罪", "诈骗罪", "故意伤害罪", "寻衅滋事罪", "交通肇事罪"]
    return {
        "as it is": lambda fact: fact,
        "traditional characters": opencc.OpenCC("s2t").convert,
        "pasted from a PDF": lambda fact: "\u200b \r\n".join(
            fact[start : start + 17] for start in range(0, len(fact), 17)
        ),
        "earlier conviction": lambda fact: rng.choice(RECORDS).format(rng.choice(charges)) + fact,
        "whole indictment": INDICTMENT.format,
    }


def report_disguises(
    predictor: Predictor, cases: Sequence[LabelledCase], rng: random.Random
) -> None:
    labels = [set(case.articles) for case in cases]
    for name, change in disguises(rng).items():
        answers = suggested(predictor.predict([change(case.fact) for case in cases]))
        print(f"{name}: {percent(score_sets(labels, answers))}; {answers.count(set())} no_match")
    for size in (2, 3):
        groups = [rng.sample(cases, size) for _ in cases]
        answers = suggested(predictor.predict(["".join(c.fact for c in g) for g in groups]))
        truth = [{article for case in group for article in case.articles} for group in groups]
        print(f"{size} cases in one text: {percent(score_sets(truth, answers))}")


def report_length(
    predictor: Predictor,
    cases: Sequence[LabelledCase],
    not_cases: Sequence[LabelledCase],
    rng: random.Random,
) -> None:
    labels = [set(case.articles) for case in cases]
    offences = {article.id for article in predictor.taxonomy.articles if article.role == "offence"}
    civil = [case.fact for case in not_cases if case.kind == "civil"]
    for before, after in ((0, 0), (1_500, 0), (750, 750), (20_000, 0)):
        some = cases[: LONG_SAMPLE if before > 1_500 else None]
        fillers = ("".join(rng.choices(civil, k=100)) for _ in some)
        texts = [
            filler[:before] + case.fact + filler[before : before + after]
            for filler, case in zip(fillers, some, strict=True)
        ]
        answers, truth = suggested(predictor.predict(texts)), labels[: len(some)]
        found = mean(own & offences <= given for own, given in zip(truth, answers, strict=True))
        print(
            f"civil text, {before:,} characters before and {after} after ({len(some)} cases): "
            f"{percent(score_sets(truth, answers))}; {answers.count(set())} no_match; "
            f"every offence found in {found:.1%}"
        )


def report_recent(predictor: Predictor, cases: Sequence[LabelledCase]) -> None:
    offences = {article.id for article in predictor.taxonomy.articles if article.role == "offence"}
    recent = [case for case in cases if re.search("20[2-9][0-9]年", case.fact)]
    answers = suggested(predictor.predict([case.fact for case in recent]))
    pairs = [(offences.intersection(c.articles), a) for c, a in zip(recent, answers, strict=True)]
    print(
        f"{len(recent)} facts that name a year from 2020 on: "
        f"every offence found in {mean(own <= given for own, given in pairs):.1%}, "
        f"one at least in {mean(bool(own & given) for own, given in pairs):.1%}"
    )


def report_evidence(
    predictor: Predictor, cases: Sequence[LabelledCase], rng: random.Random
) -> None:
    def score(text: str, article: str) -> float:
        (answer,) = predictor.predict([text or "。"], top_k=len(predictor.taxonomy.articles))
        return next(c.score for c in answer.candidates if c.id == article)

    rows = []
    for case in cases:
        (answer,) = predictor.predict([case.fact], explain=True)
        if not answer.articles:
            continue
        article = answer.articles[0]
        clauses = re.findall("[^，,。；;：:]+.?", case.fact)
        starts = accumulate(map(len, clauses), initial=0)
        evidence = {
            index
            for index, (start, end) in enumerate(pairwise(starts))
            if any(e.start < end - 1 and start < e.end for e in article.evidence)
        }
        others = [index for index in range(len(clauses)) if index not in evidence]
        control = set(rng.sample(others, min(len(evidence), len(others))))
        without = [
            "".join(clause for index, clause in enumerate(clauses) if index not in gone)
            for gone in (evidence, control)
        ]
        drops = [article.score - score(text, article.id) for text in without]
        marked = sum(e.end - e.start for e in article.evidence)
        rows.append((*drops, marked / len(case.fact)))
    by_evidence, by_others, share = (mean(column) for column in zip(*rows, strict=True))
    print(
        f"deleting the evidence ({share:.0%} of a text) lowers the score by {by_evidence:.3f}; "
        f"as many other clauses, by {by_others:.3f}"
    )


def report_written(predictor: Predictor, held_out: Sequence[LabelledCase]) -> None:
    right, total = Counter(), Counter()
    answers = suggested(predictor.predict([case.fact for case in held_out]))
    for case, answer in zip(held_out, answers, strict=True):
        count = case.articles and predictor.manifest.training_counts[case.articles[0]]
        kind = "no crime" if not case.articles else "seen article" if count else "unseen article"
        total[kind] += 1
        right[kind] += case.articles[0] in answer if case.articles else not answer
    print("held-out model-written texts:", {k: f"{right[k]}/{n}" for k, n in total.items()})


def plot_reliability(bins: Sequence[dict], path: Path) -> None:
    figure = Figure(figsize=(4.6, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="lightgrey")
    axes.plot([b["mean_score"] for b in bins], [b["share_right"] for b in bins], marker="o")
    for b in bins:
        place = (b["mean_score"], b["share_right"])
        axes.annotate(b["count"], place, (4, -11), textcoords="offset points", fontsize=8)
    axes.set(xlabel="score", ylabel="share that were right", title="Candidates, with their counts")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    predictor, rng = Predictor.load(arguments.model, threads=1), random.Random(0)
    cases = load_split(arguments.data, arguments.split)

    figures = evaluate(predictor, cases)
    print({key: value for key, value in figures.items() if key not in ("by_article", "model")})
    if arguments.plot:
        plot_reliability([b for b in figures["calibration"]["bins"] if b["count"]], arguments.plot)

    written = extra_texts.within(
        predictor.taxonomy, extra_texts.written_cases(predictor.taxonomy, Settings())
    )
    held_out = extra_texts.hold_out(written, Settings().seed)[1]
    sample = rng.sample(cases, SAMPLE)
    report_written(predictor, held_out)
    report_recent(predictor, cases + load_split(arguments.data, arguments.split, "more-cases"))
    report_disguises(predictor, sample, rng)
    not_cases = load_split(arguments.data, arguments.split, "not-criminal")
    report_length(predictor, sample, not_cases, rng)
    report_evidence(predictor, sample, rng)


if __name__ == "__main__":
    main()
