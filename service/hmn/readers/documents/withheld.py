"""Telling the notice that stands in for an unpublished judgment."""

import re

_NOTICE = re.compile(
    "不宜在互联网[上]?公[布开]|不予?公[开布]的?(?:理由|原因)|不[予在]互联网上?公[布开]"
    "|文书(?:内容|正文|全文)?(?:依法)?[不未]予?公[开布]|不予上网"
)
_BODY = re.compile("本院认为|[判裁][决定]如下|审理查明|指控")
# A notice is short. A long text that uses its words is about something else.
_MAX_NOTICE_CHARS = 3000


def is_withheld(text: str, around: str = "") -> bool:
    """Whether `text` has no judgment's body, and it or the page `around` it gives the notice."""
    compact = "".join(text.split())
    if len(compact) > _MAX_NOTICE_CHARS or _BODY.search(compact):
        return False
    return bool(_NOTICE.search(compact + around))
