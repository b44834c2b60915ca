"""Cuts clean text into clauses, sentences and passages."""

import re

# A mark ends nothing inside a number, nor a full stop inside a word. A line break joins its mark.
_MARK = re.compile(r"[,:。;!?.\n](?:(?<=\n)|(?:(?<=[。;!?])|(?<=\.)(?= )|(?<!\.)(?!(?<=0.)0))\n?)")
_WITHIN_SENTENCE = ",:"
# A clause under this part of a full passage, such as a date, is read with the next one.
_SHORT_CLAUSE_RATIO = 3


def ends(text: str) -> tuple[list[int], list[int]]:
    """The last place of each clause, and of each sentence. The text's last ends both."""
    last = [len(text) - 1] if text else []
    marks = [mark.start() for mark in _MARK.finditer(text) if mark.end() < len(text)]
    return marks + last, [place for place in marks if text[place] not in _WITHIN_SENTENCE] + last


def passage_edges(lines: str, longest: int) -> list[int]:
    """Where each passage begins, and the last one ends. Each line must end with a line break.

    A passage is a clause with any short ones before it, or an even part of a long one.
    """
    edges, start, before, short = [0], 0, 0, longest // _SHORT_CLAUSE_RATIO
    for end in map(re.Match.end, _MARK.finditer(lines)):
        if end - before >= short or lines[end - 1] not in _WITHIN_SENTENCE:
            if (length := end - start) > longest:
                parts = (length - 1) // longest + 1
                edges += [end - after * length // parts for after in range(parts - 1, 0, -1)]
            edges.append(start := end)
        before = end
    return edges
