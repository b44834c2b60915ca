"""Telling the notice that stands in for an unpublished judgment."""

import re
from collections.abc import Sequence

_NOTICE = re.compile(
    "不宜在互联网[上]?公[布开]|不予?公[开布]的?(?:理由|原因)|不[予在]互联网上?公[布开]"
    "|文书(?:内容|正文|全文)?(?:依法)?[不未]予?公[开布]|不予上网"
)
_VERDICT = re.compile("[判裁][决定]如下|提起公诉")
_BODY = re.compile(f"本院认为|审理查明|指控|{_VERDICT.pattern}")
# A notice is short. A long text that uses its words is about something else.
_MAX_NOTICE_CHARS = 3000


def is_withheld(text: str) -> bool:
    """Whether a text gives the notice in place of a judgment's body."""
    compact = "".join(text.split())
    is_notice = len(compact) <= _MAX_NOTICE_CHARS and bool(_NOTICE.search(compact))
    return is_notice and not _BODY.search(compact)


def is_withheld_page(lines: Sequence[str]) -> bool:
    """The same for a web page, where other cases' summaries may pass for a body."""
    has_notice = any(len(line) < 100 and is_withheld(line) for line in lines)
    return has_notice and not any(_VERDICT.search(line) for line in lines)
