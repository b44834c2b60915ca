"""Finds the defendants: in the heading if there is one, else by how the facts introduce them."""

import re
from collections.abc import Iterator, Sequence

from hmn.analysis.compact import compact
from hmn.analysis.document import Document, Person, Span
from hmn.analysis.names import MASKED, SURNAME, UNIT, ends_of, name_at
from hmn.analysis.results import MOST_DEFENDANTS

# A form parts its fields by spaces and line breaks alone, and compact text has neither.
_NEXT_ENTRY = r"被告|辩护人|法定代表|诉讼代表|[男女](?:\d|.{1,4}族|出?生)"
_ENTRY = re.compile(
    r"(?:(?:上诉人|上诉单位|申诉人)?\(?(?:原审|一审)?(?<!诉讼)(?<!民事)(?<![系为])被告(?P<unit>单位|人)\)?"
    r"|(?<=。)上诉人(?![(原]))"
    r"(?:[(,]?暨?(?:刑事)?附带民事(?:公益)?诉讼被告(?:人|单位)?\)?|\([^()]{2,24}\))?:?(?:自报)?"
    rf"(?P<name>(?:(?!{_NEXT_ENTRY})[^,。;:、()]){{2,32}}"
    rf"(?:\([^()]{{2,6}}\)[^,。;:、()]{{0,20}}公司)?)(?=[,。(;]|{_NEXT_ENTRY})"
)
_OTHER_PARTY = re.compile(
    "(?<=[。;])(?:指定|委托|法定)?(?:辩护人|诉讼代[理表]人|代理人|翻译|附带民事|[^。,]{2,30}(?:检察院|分院)以)"
)
_PARTICULARS = re.compile(
    r"[男女]|[,(](?:[男女]|曾用名|绰号|别名|又名|化名|外号|自报|\d{4}年|住所|统一社会)"
)
_NOT_IN_A_NAME = re.compile(
    "犯.{1,20}罪|到庭|及其|辩护|异议|起诉|的|上诉|不服|[及与]$|之[妻夫父母子女]|丈夫|妻子"
)
_WHOLE_NAME = re.compile(r"[A-Za-z.·-]+|[^某]{1,6}某{1,3}[甲乙丙丁\d]{0,2}|.{1,10}[·•・].{1,12}")
_INTRODUCED = re.compile(
    "(?<!诉讼)(?<!同案)(?<!另案)(?<![二两三四五六各])(?:被告人|犯罪嫌疑人|嫌疑人|(?<!被)上诉人|(?P<unit>被告单位))"
    r"(?:\(原审被告人\))?[:)]?"
)
_NOTE = re.compile(r"\([^()]{1,60}\)")
_ELSEWHERE = re.compile(
    r"(?:等人?)?\([^()]{0,30}?(?:另案|另行|另处|已判|已被判|在逃|已死亡|不起诉|已起诉|身份不明)"
)
_SHORT_NAME = re.compile(r"\((?:以下|下)(?:均?简称|称)为?:?“?([^()”]{2,20})”?\)")
_SUBJECT = re.compile(
    r"(?:^|(?<=[。;,:日许时晚月年午间])|(?<=伙同))(?:[年仅满\d十一二三四五六七八九]{1,5}周?岁的[^,。某]{0,5}?)?"
    f"(?={SURNAME}[某×*]|张三|李四|王五|赵六)"
)
_NOT_ACCUSED = re.compile("(?:被害人|受害人|证人|失主|事主|民警|死者|伤者|同案犯|同案人)$")
_SUFFERS = re.compile(
    "被|的|报[案警]|发现|受伤|死亡|经|因伤|当场死|所受|之?[损伤]|家中|系|不治|倒地|陈述"
)
# Each costs a search of the whole text.
_MOST_TRIES = 4 * MOST_DEFENDANTS


def annotate(document: Document, given: Sequence[str] | None = None) -> None:
    """Sets `people`. Names that are given are used as given."""
    if document.kind == "other":
        return
    listed = _listed(document)
    if given:
        known = {person.aliases[0]: person for person in listed}
        people = [_given(name, known) for name in dict.fromkeys(given)]
    else:
        people = listed or _introduced(document) or _subjects(document) or [Person(None)]
    for person in people:
        if person.is_unit and person.aliases:
            person.aliases += _short_names(document.text, person.aliases[0])
    document.people = people


def _given(name: str, known: dict[str, Person]) -> Person:
    alias = compact(name).text
    particulars = known[alias].particulars if alias in known else None
    is_unit = len(alias) > 3 and bool(UNIT.fullmatch(alias))
    return Person(name, [alias] if alias else [], is_unit, particulars=particulars)


def _person(document: Document, start: int, alias: str, is_unit: bool) -> Person:
    name = alias.replace("(", "（").replace(")", "）")
    sent = "".join(document.sent[at] for at in document.origins[start : start + len(alias)])
    # Simplifying would misspell a name such as 乾 in a text that is simplified already.
    if sent != name and sent.isalpha() and not sent.isascii() and _is_simplified(document):
        name = "".join(
            a if "\u4e00" <= a <= "\u9fff" else b for a, b in zip(sent, name, strict=True)
        )
    return Person(name, [alias], is_unit)


def _is_simplified(document: Document) -> bool:
    sample = zip(document.text[:500], document.origins[:500].tolist(), strict=True)
    han = [own == document.sent[at] for own, at in sample if "\u4e00" <= own <= "\u9fff"]
    return sum(han) > 0.95 * len(han)


def _listed(document: Document) -> list[Person]:
    """Those whom the heading lists as parties."""
    text = document.text
    end = document.sections.get("heading", Span(0, 0)).end
    entries: dict[str, re.Match[str]] = {}
    short: set[str] = set()
    for entry in _ENTRY.finditer(text, 0, end):
        name = _entry_name(text, entry)
        if name and name not in short:
            entries.setdefault(name, entry)
            short.update(_short_names(text[entry.start() : entry.end() + 40], name))
        if len(entries) == MOST_DEFENDANTS:
            break
    people = []
    ends = [*(entry.start() for entry in entries.values()), end][1:]
    for (name, entry), limit in zip(entries.items(), ends, strict=False):
        person = _person(document, entry.start("name"), name, entry["unit"] == "单位")
        other = _OTHER_PARTY.search(text, entry.end(), limit)
        person.particulars = Span(entry.start(), other.start() if other else limit)
        people.append(person)
    return people


def _entry_name(text: str, entry: re.Match[str]) -> str | None:
    """None where the words only speak of a party."""
    name = entry["name"]
    described = _PARTICULARS.match(text, entry.end())
    opens = entry.start() == 0 or text[entry.start() - 1] in "。院号书"
    if _NOT_IN_A_NAME.search(name) or text.startswith(("和辩护", "和被告"), entry.end() - 1):
        return None
    if entry["unit"] == "单位":
        return name if (described or opens) and len(name) > 3 else None
    name = name[:-1] if len(name) > 2 and name[-1] in "男女" and not described else name
    if (described or opens) and (len(name) <= 4 or _WHOLE_NAME.fullmatch(name)):
        return name
    return name if described and not re.search("[因于]", name) else None


def _introduced(document: Document) -> list[Person]:
    """Those whom the text calls 被告人 or the like, alone or in a list."""
    text = document.text[: document.reasoning_start]
    people: dict[str, Person] = {}
    tried: dict[str, str | None] = {}
    elsewhere = set()
    for role in _INTRODUCED.finditer(text):
        listed = list(_list_at(text, role.end(), bool(role["unit"]), tried))
        for start, name in listed:
            if note := _ELSEWHERE.match(text, start + len(name)):
                all_of_them = re.search("均|[二两三四五]人", note[0])
                elsewhere.update([own for _, own in listed] if all_of_them else [name])
            elif name not in people and len(people) < MOST_DEFENDANTS:
                people[name] = _person(document, start, name, bool(role["unit"]))
    units = [name for name, person in people.items() if person.is_unit]
    short = {alias for unit in units for alias in _short_names(text, unit)}
    return [person for name, person in people.items() if name not in elsewhere | short]


def _list_at(
    text: str, start: int, is_unit: bool, tried: dict[str, str | None]
) -> Iterator[tuple[int, str]]:
    for place in range(MOST_DEFENDANTS):
        if is_unit:
            unit = UNIT.match(text, start)
            name = unit[0] if unit and not _NOT_IN_A_NAME.search(unit[0]) else None
        else:
            name = _name(text, start, tried)
        if name is None or name.startswith(("被告", "被害")):
            return
        if place and not (
            is_unit or re.match(SURNAME, name) or MASKED.match(name) or len(name) == 1
        ):
            return
        yield start, name
        start += len(name)
        if note := _NOTE.match(text, start):
            start = note.end()
        if text[start : start + 1] != "、":
            return
        start += 1


def _name(text: str, start: int, tried: dict[str, str | None]) -> str | None:
    key = text[start : start + 5]
    if key not in tried:
        if len(tried) >= _MOST_TRIES:
            masked = MASKED.match(text, start)
            return masked[0] if masked else None
        tried[key] = name_at(text, start)
    name = tried[key]
    return name if name and text.startswith(name, start) else None


def _subjects(document: Document) -> list[Person]:
    """With no roles stated: those who act when the text first names them."""
    text = document.text[: document.reasoning_start]
    people: dict[str, Person] = {}
    tried: dict[str, str | None] = {}
    for subject in _SUBJECT.finditer(text):
        if len(tried) >= _MOST_TRIES:
            break
        for start, name in _list_at(text, subject.end(), False, tried):
            end = start + len(name)
            if _SUFFERS.match(text, end) or _ELSEWHERE.match(text, end) or name in people:
                continue
            if text.find(name) == start or (not people and not _is_victim(text, name)):
                people[name] = _person(document, start, name, False)
                people[name].is_presumed = True
    return [p for name, p in people.items() if not _is_victim(text, name)][:MOST_DEFENDANTS]


def _is_victim(text: str, name: str) -> bool:
    places = (end - len(name) for end in ends_of(name, text))
    return any(_NOT_ACCUSED.search(text, max(0, at - 3), at) for at in places)


def _short_names(text: str, unit: str) -> list[str]:
    """What the text calls a unit for short."""
    stated = (_SHORT_NAME.match(text, end) for end in ends_of(unit, text))
    return list(dict.fromkeys(short[1] for short in stated if short))[:2]
