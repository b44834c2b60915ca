"""What both kinds of ONNX graph have in common."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from numpy.typing import NDArray

from hmn.inference.windows import Floats, Scores

SCORE_OUTPUTS = ["laws", "articles", "charges", "is_case"]

Feed = dict[str, NDArray[Any]]
# A window's scores, and whether the vocabulary knows any of its words.
WindowResult = tuple[Scores, bool]


class Graph(Protocol):
    """An ONNX Runtime session, or anything that runs like one."""

    def run(self, names: list[str], feed: Feed, /) -> Sequence[Floats]: ...


def batches(lengths: Sequence[int], token_budget: int) -> Iterator[list[int]]:
    """Groups of indexes of like length, each within the budget once padded, or alone."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) + 1) * max(1, lengths[index]) > token_budget:
            yield group
            group = []
        group.append(index)
    if group:
        yield group
