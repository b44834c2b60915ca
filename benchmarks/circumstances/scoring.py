"""Scores a judgment's suggested circumstances against the articles that its court cited."""

from collections.abc import Iterable, Mapping, Sequence

from hmn.analysis.results import Analysis, Circumstance

# 30 stands for 30 and 31, and 67 counts by paragraph. 70, 71 and 356 do not count.
COUNTED = frozenset(
    {
        "17",
        "17-1",
        "18",
        "19",
        "20",
        "22",
        "23",
        "24",
        "25",
        "26",
        "27",
        "30",
        "65",
        "68",
        "69",
        "77",
    }
    | {"67.1", "67.3"}
)


def counted(cited: Mapping[str, Sequence[int]]) -> set[str] | None:
    """The labels of a row's `cited`; None, to leave it out, if it cites 67 with no paragraph."""
    if "67" in cited and not cited["67"]:
        return None
    return {
        label(article, paragraph)
        for article, paragraphs in cited.items()
        for paragraph in paragraphs or [None]
    } & COUNTED


def suggested(analysis: Analysis) -> set[str]:
    """The labels of all the defendants' circumstances."""
    return labels_of(c for defendant in analysis.defendants for c in defendant.circumstances)


def labels_of(circumstances: Iterable[Circumstance]) -> set[str]:
    return {label(c.article, c.paragraph) for c in circumstances} & COUNTED


def label(article: str, paragraph: int | None) -> str:
    """67's second paragraph is surrender, as its first is."""
    if article == "67":
        return "67.3" if paragraph == 3 else "67.1"
    return "30" if article == "31" else article


def micro_f1(pairs: Iterable[tuple[set[str], set[str]]]) -> float:
    """From 0 to 1, over (counted, suggested) pairs."""
    right = total = 0
    for wanted, given in pairs:
        right += 2 * len(wanted & given)
        total += len(wanted) + len(given)
    return right / total if total else 0.0
