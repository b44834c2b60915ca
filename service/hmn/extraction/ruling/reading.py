"""The court's own outcome for each defendant."""

from hmn.case.case import MOST_DEFENDANTS, MOST_ENTRIES
from hmn.case.ruling import Instance, Outcome, RuledCount, RuledDefendant, Ruling
from hmn.extraction.charges import articles_of
from hmn.extraction.document import Document, Span, once
from hmn.extraction.ruling.acquittal import acquittal_ground
from hmn.extraction.ruling.grounds import stance_on
from hmn.extraction.ruling.tellings import (
    Told,
    Who,
    earlier_tellings,
    named_within,
    own_tellings,
    upheld_tellings,
)
from hmn.extraction.ruling.verdict import PATTERN, Conviction, own_verdict

_HEAD = 1500


@once
def read_ruling(document: Document) -> Ruling | None:
    """None before a court has decided.

    Its defendants are in the order of `document.people`, less any of whom nothing can be read, and
    then come those whom only the verdict names.
    """
    if document.kind != "judgment" or "verdict" not in document.sections:
        return None
    own = own_tellings(document)
    named = [
        who for who in (*own, *filter(None, upheld_tellings(document))) if isinstance(who, str)
    ]
    everyone: list[Who] = [*range(len(document.people)), *dict.fromkeys(named)]
    ruled = (_ruled(document, who, own[who]) for who in everyone[:MOST_DEFENDANTS])
    return Ruling(_instance(document), [defendant for defendant in ruled if defendant])


def ruling_on(document: Document, person: int) -> RuledDefendant | None:
    """What the court has decided of one of `document.people`."""
    ruling, name = read_ruling(document), document.people[person].name
    return next((own for own in ruling.defendants if own.name == name), None) if ruling else None


def _instance(document: Document) -> Instance:
    if not document.is_appeal:
        return "first"
    heading = document.section("heading")[:_HEAD] or document.text[:_HEAD]
    number = document.case_number or ""
    # The number is surer than the heading, which also tells of earlier trials.
    words = number if PATTERN.numbers_instance.search(number) else heading
    if PATTERN.retrial.search(words):
        return "retrial"
    if PATTERN.review.search(words):
        return "review"
    # A case that was sent back is tried at first instance again.
    return "first" if "刑初" in number else "appeal"


def _ruled(document: Document, who: Who, own: Told) -> RuledDefendant | None:
    text, verdict, upheld = document.text, own_verdict(document), upheld_tellings(document)[who]
    name = (who or None) if isinstance(who, str) else document.people[who].name

    def ruled(outcome: Outcome, span: Span, told: Told | None = None) -> RuledDefendant:
        found = RuledDefendant(name, outcome, passages=[document.passage(*span)])
        if outcome == "acquitted":
            found.ground = acquittal_ground(document, who)
        elif told and told.convictions:
            anew = {conviction.charge for conviction in own.convictions}
            kept = [c for c in upheld.convictions if anew and c.charge not in anew]
            found.counts = [_count(document, c, not anew) for c in told.convictions[:MOST_ENTRIES]]
            found.counts += [_count(document, c, True) for c in kept[:MOST_ENTRIES]]
            found.charges = list(dict.fromkeys(count.charge for count in found.counts))
            only = found.counts[0].sentence if len(found.counts) == 1 else None
            found.sentence = told.combined or only
        elif outcome == "upheld":
            found.charges = _charges_found(document).get(who, [])
        return found

    if own.convictions:
        first, last = own.convictions[0], own.convictions[-1]
        return ruled("convicted", Span(first.span.start, last.sentence.span.end), own)
    if upheld.convictions:
        return ruled("upheld", verdict.upholds[0], upheld)
    if (span := own.acquittal or upheld.acquittal) and not _is_partial(document, span):
        return ruled("acquitted", span)
    if not document.is_appeal:
        return None
    remand = PATTERN.remands.search(text, *document.sections["verdict"])
    is_kept, is_set_aside = (who in named for named in _reviewed(document))
    if remand and (is_set_aside or not is_kept):
        return ruled("remanded", Span(*remand.span()))
    if not verdict.upholds:
        return None
    earlier = Told() if is_set_aside else earlier_tellings(document)[who]
    if earlier.acquittal and not earlier.convictions:
        return ruled("acquitted", earlier.acquittal)
    return ruled("upheld", verdict.upholds[0], earlier)


@once
def _reviewed(document: Document) -> tuple[set[int], set[int]]:
    """Those who are named where the verdict upholds, and where it sets aside."""
    verdict = own_verdict(document)
    return named_within(document, verdict.upholds), named_within(document, verdict.sets_aside)


def _count(document: Document, conviction: Conviction, upheld: bool) -> RuledCount:
    passages = [document.passage(*conviction.span), document.passage(*conviction.sentence.span)]
    article = next(iter(articles_of(conviction.charge)), None)
    return RuledCount(conviction.charge, article, conviction.sentence.value, upheld, passages)


def _is_partial(document: Document, acquittal: Span) -> bool:
    """Whether it is of one charge, beside a conviction that is upheld without being retold."""
    text = document.text
    return bool(PATTERN.of_one_charge.search(text, *acquittal)) and any(
        PATTERN.of_conviction.search(text, *span) and span.end <= acquittal.start
        for span in own_verdict(document).upholds[:MOST_ENTRIES]
    )


@once
def _charges_found(document: Document) -> dict[Who, list[str]]:
    """The charges that this court's reasoning finds, for a verdict that is nowhere retold."""
    found: dict[Who, list[str]] = {}
    text, (start, end) = document.text, document.sections.get("reasoning", (0, 0))
    for match in PATTERN.constitutes.finditer(text, start, end):
        if articles_of(charge := match["charge"]) and stance_on(text, match) == "relied":
            for who in document.clause_at(match.start()).about:
                found[who] = list(dict.fromkeys([*found.get(who, ()), charge]))[:MOST_ENTRIES]
    return found
