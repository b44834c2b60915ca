"""Finds the defendants: in the heading if there is one, else by how the facts introduce them."""

import re
from collections.abc import Iterator, Sequence

from hmn.case.case import MOST_DEFENDANTS
from hmn.extraction.compact import compact
from hmn.extraction.document import Document, Person, Span
from hmn.extraction.names import ends_of, name_at
from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import after_note
from hmn.text.numerals import read_number

PATTERN = Patterns("people")
NAMES = Patterns("names")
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


def is_unit_name(name: str) -> bool:
    """Whether a name is that of a company or another unit."""
    return len(name) > 3 and bool(NAMES.unit.fullmatch(name.replace("（", "(").replace("）", ")")))


def _given(name: str, known: dict[str, Person]) -> Person:
    alias = compact(name).text
    particulars = known[alias].particulars if alias in known else None
    return Person(name, [alias] if alias else [], is_unit_name(alias), particulars=particulars)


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
    for entry in PATTERN.entry.finditer(text, 0, end):
        name = _entry_name(text, entry)
        if name and name not in short and not any(_goes_on(name, known) for known in entries):
            entries.setdefault(name, entry)
            short.update(_short_names(text[entry.start() : entry.end() + 40], name))
        if len(entries) == MOST_DEFENDANTS:
            break
    people = []
    ends = [*(entry.start() for entry in entries.values()), end][1:]
    for (name, entry), limit in zip(entries.items(), ends, strict=False):
        person = _person(document, entry.start("name"), name, entry["unit"] == "单位")
        other = PATTERN.other_party.search(text, entry.end(), limit)
        person.particulars = Span(entry.start(), other.start() if other else limit)
        people.append(person)
    return people


def _goes_on(words: str, name: str) -> bool:
    """Whether some words are a name and what is told of it, as in 王明被假释."""
    is_longer = len(words) > len(name) + 1 and words.startswith(name)
    return is_longer and bool(NAMES.next_word.match(words, len(name)))


def _entry_name(text: str, entry: re.Match[str]) -> str | None:
    """None where the words only speak of a party."""
    name = entry["name"]
    described = PATTERN.particulars.match(text, entry.end())
    opens = entry.start() == 0 or text[entry.start() - 1] in "。院号书况"
    if PATTERN.not_in_a_name.search(name) or text.startswith(("和辩护", "和被告"), entry.end() - 1):
        return None
    if entry["unit"] == "单位":
        return name if (described or opens) and len(name) > 3 else None
    name = name[:-1] if len(name) > 2 and name[-1] in "男女" and not described else name
    if (described or opens) and (len(name) <= 4 or PATTERN.whole_name.fullmatch(name)):
        return name
    return name if described and "因" not in name and "于" not in name else None


def _introduced(document: Document) -> list[Person]:
    """Those whom the text calls 被告人 or the like, alone or in a list."""
    text = document.text[: document.reasoning_start]
    people: dict[str, Person] = {}
    tried: dict[str, str | None] = {}
    elsewhere, beside = set[str](), set[str]()
    for role in PATTERN.introduced.finditer(text):
        listed = list(_list_at(text, role.end(), bool(role["unit"]), tried))
        for start, name in listed:
            if note := PATTERN.elsewhere.match(text, start + len(name)):
                elsewhere.add(name)
                if several := PATTERN.several.search(note[0]):
                    count = int(read_number(several["number"] or "0") or len(listed))
                    beside.update(own for at, own in listed[-count:] if at < start)
            elif name not in people and len(people) < MOST_DEFENDANTS:
                people[name] = _person(document, start, name, bool(role["unit"]))
    units = [name for name, person in people.items() if person.is_unit]
    short = {alias for unit in units for alias in _short_names(text, unit)}
    left = {name: person for name, person in people.items() if name not in elsewhere | short}
    # The first of a list bears the role, so a note on them all does not leave nobody.
    return [person for name, person in left.items() if name not in beside] or [*left.values()][:1]


def _list_at(
    text: str, start: int, is_unit: bool, tried: dict[str, str | None]
) -> Iterator[tuple[int, str]]:
    for place in range(MOST_DEFENDANTS):
        if is_unit:
            unit = NAMES.unit.match(text, start)
            name = unit[0] if unit and not PATTERN.not_in_a_name.search(unit[0]) else None
        else:
            name = _name(text, start, tried)
        if name is None or name.startswith(("被告", "被害")):
            return
        if place and not (
            is_unit or NAMES.surname.match(name) or NAMES.masked.match(name) or len(name) == 1
        ):
            return
        yield start, name
        start = after_note(text, start + len(name))
        if text[start : start + 1] != "、":
            return
        start += 1


def _name(text: str, start: int, tried: dict[str, str | None]) -> str | None:
    key = text[start : start + 5]
    if key not in tried:
        if len(tried) >= _MOST_TRIES:
            masked = NAMES.masked.match(text, start)
            return masked[0] if masked else None
        tried[key] = name_at(text, start)
    name = tried[key]
    return name if name and text.startswith(name, start) else None


def _subjects(document: Document) -> list[Person]:
    """With no roles stated: those who act when the text first names them."""
    text = document.text[: document.reasoning_start]
    people: dict[str, Person] = {}
    tried: dict[str, str | None] = {}
    for subject in PATTERN.subject.finditer(text):
        if len(tried) >= _MOST_TRIES:
            break
        for start, name in _list_at(text, subject.end(), False, tried):
            end = start + len(name)
            if (
                PATTERN.suffers.match(text, end)
                or PATTERN.elsewhere.match(text, end)
                or name in people
            ):
                continue
            if text.find(name) == start or (not people and not _is_victim(text, name)):
                people[name] = _person(document, start, name, False)
                people[name].is_presumed = True
    return [p for name, p in people.items() if not _is_victim(text, name)][:MOST_DEFENDANTS]


def _is_victim(text: str, name: str) -> bool:
    places = (end - len(name) for end in ends_of(name, text))
    return any(PATTERN.not_accused.search(text, max(0, at - 3), at) for at in places)


def _short_names(text: str, unit: str) -> list[str]:
    """What the text calls a unit for short."""
    stated = (PATTERN.short_name.match(text, end) for end in ends_of(unit, text))
    return list(dict.fromkeys(short[1] for short in stated if short))[:2]
