"""Writes the table into the docs page, and the plot beside it."""

import re
from pathlib import Path

from matplotlib.figure import Figure

# Macro-F1 / Jaccard for articles, as published for 204,231 CAIL cases.
PUBLISHED = {
    "HMN": "66.5 / 77.4",
    "HMN-I": "61.2 / 72.5",
    "HMN-R": "60.5 / 73.3",
    "TextCNN": "60.1 / 72.3",
    "hierarchical SVM": "34.5 / 63.1",
    "classifier chains": "35.6 / 62.6",
}
COLUMNS = {
    "macro_precision": "macro-P",
    "macro_recall": "macro-R",
    "macro_f1": "macro-F1",
    "micro_f1": "micro-F1",
    "jaccard": "Jaccard",
}
LEAST_AXIS_POINTS = 8
_TABLE = re.compile(r"^\| model \|.*\n(?:\|.*\n)*", re.MULTILINE)


def write_report(page: Path, models: dict[str, dict], sweep: dict[int, dict]) -> str:
    """Replaces the page's table, leaving its prose, and returns the table."""
    table = _table(models)
    prose = page.read_text(encoding="utf-8") if page.exists() else ""
    rewritten, found = _TABLE.subn(table, prose, count=1)
    page.write_text(rewritten if found else prose + table, encoding="utf-8")
    _plot(models, sweep).savefig(page.with_suffix(".png"), dpi=110, metadata={"Software": None})
    return table


def _table(models: dict[str, dict]) -> str:
    header = ["model", *COLUMNS.values(), "told the laws", "published", "CPU s"]
    rows = [header, ["---", *["---:"] * (len(header) - 1)]]
    for name, result in models.items():
        told = result["with_true_laws"]
        rows.append(
            [
                name,
                *(f"{100 * result['scores'][column]:.1f}" for column in COLUMNS),
                f"{100 * told['macro_f1']:.1f} / {100 * told['jaccard']:.1f}" if told else "",
                PUBLISHED.get(name, ""),
                f"{result['cpu_seconds']:.0f}",
            ]
        )
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _plot(models: dict[str, dict], sweep: dict[int, dict]) -> Figure:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    for axes, column in zip(figure.subplots(1, 2), ("macro_f1", "jaccard"), strict=True):
        values = [100 * result["scores"][column] for result in sweep.values()]
        axes.plot(list(sweep), values, marker="o", label="HMN")
        for length, value in zip(sweep, values, strict=True):
            axes.annotate(
                f"{value:.1f}", (length, value), (0, -20), textcoords="offset points", ha="center"
            )
        for name, style in (("HMN-R", "--"), ("HN", ":")):
            level = 100 * models[name]["scores"][column]
            axes.axhline(level, color="grey", linestyle=style, label=f"{name} (no definitions)")
        axes.set(xlabel="words of each definition", xticks=list(sweep), title=COLUMNS[column])
        axes.margins(x=0.08)
        # A tight axis would make a tenth of a point look like a finding.
        low, high = axes.get_ylim()
        spare = max(LEAST_AXIS_POINTS - (high - low), 1) / 2
        axes.set_ylim(low - spare, high + spare)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure
