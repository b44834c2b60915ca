"""Page numbers and running heads that have become lines of the text, as in text from a PDF."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

_NUMBER = r"[0-9０-９]{1,4}"
_DASH = "[-－—–―·•~～]{1,2}"
_PAGE_NUMBER = re.compile(
    rf"{_DASH}{_NUMBER}{_DASH}|{_NUMBER}[/／]{_NUMBER}页?|page{_NUMBER}(?:of{_NUMBER})?"
    rf"|(?:共{_NUMBER}页[,，/]?)?(?:{_DASH})?第(?:{_NUMBER}|[一二三四五六七八九十]{{1,3}})页(?:{_DASH})?"
    rf"(?:[,，/／(（]?共{_NUMBER}页[)）]?)?",
    re.I,
)
_BARE_NUMBER = re.compile(_NUMBER)
_DIGITS = re.compile(r"\d+")
_MAX_HEAD_CHARS = 80
# A head or a foot is among this many lines at the edge of its page.
EDGE_LINES = 3
# Numbers that count up closer together than this are a table's, not pages'.
_MIN_PAGE_CHARS = 150
# What a running head repeats is among a document's first lines.
TITLE_LINES = 5


def is_page_number(line: str) -> bool:
    """Whether a line at the edge of a page, with its spaces removed, is the page's number."""
    return bool(_PAGE_NUMBER.fullmatch(line) or _BARE_NUMBER.fullmatch(line))


def head_key(line: str) -> str:
    """What is the same in a running head on every page."""
    return _DIGITS.sub("0", line)


def repeats_title(line: str, title: Sequence[str]) -> bool:
    """Whether a line is made of the document's first lines: its court, kind and case number."""
    rest = line
    for part in title:
        if len(part) >= 4:
            rest = rest.replace(part, "")
    return rest != line and (not rest or is_page_number(rest))


def margin_lines(lines: Sequence[str]) -> set[int]:
    """The indexes of page numbers and running heads. A line may end in a form feed."""
    compact = ["".join(line.split()) for line in lines]
    numbers = {index for index, line in enumerate(compact) if _PAGE_NUMBER.fullmatch(line)}
    numbers |= _counting_up(compact)
    feeds = {index for index, line in enumerate(lines) if line.endswith("\f")}
    if not numbers and not feeds:
        return set()
    pages: list[list[int]] = [[]]
    for index, line in enumerate(compact):
        if line and index not in numbers:
            pages[-1].append(index)
        if pages[-1] and (index in feeds or index in numbers):
            pages.append([])
    pages = [page for page in pages if page]
    return numbers | _running_heads(compact, pages, has_feeds=bool(feeds))


def _counting_up(compact: list[str]) -> set[int]:
    """Lines of a bare number, if all such count up by one with a page's worth of text between."""
    found = []
    chars = 0
    for index, line in enumerate(compact):
        chars += len(line)
        if _BARE_NUMBER.fullmatch(line):
            found.append((index, int(line), chars))
    steps = list(pairwise(found))
    if not steps or found[0][1] > 2 or any(b[1] != a[1] + 1 for a, b in steps):
        return set()
    if any(b[2] - a[2] < _MIN_PAGE_CHARS for a, b in steps[:-1]):
        return set()
    return {index for index, _, _ in found} if found[-1][2] > _MIN_PAGE_CHARS else set()


def _running_heads(compact: list[str], pages: list[list[int]], has_feeds: bool) -> set[int]:
    title = [compact[index] for index in pages[0][:TITLE_LINES]] if pages else []
    found = set()
    for edges in (
        [page[:EDGE_LINES] for page in pages],
        [page[::-1][:EDGE_LINES] for page in pages],
    ):
        seen = Counter(key for edge in edges for key in {head_key(compact[i]) for i in edge})
        for edge in edges:
            for index in edge:
                line = compact[index]
                repeated = seen[head_key(line)] >= max(2, len(pages) / 3)
                if len(line) > _MAX_HEAD_CHARS or line.endswith(("。", "；", "：")):
                    break
                is_number = has_feeds and index == edge[0] and is_page_number(line)
                if not (repeated or is_number or repeats_title(line, title)):
                    break
                found.add(index)
    if not pages:
        return found
    # A head on the first page cannot be told from the title, unless the title follows it.
    opening = pages[0][:TITLE_LINES]
    return found - {
        index
        for place, index in enumerate(opening)
        if not repeats_title(compact[index], title[place + 1 :])
    }
