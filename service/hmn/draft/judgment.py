"""A case as a draft judgment, in text or as a Word file."""

from collections.abc import Iterator, Sequence
from typing import Literal

from hmn.analysis.citation import write_line
from hmn.analysis.results import Analysis
from hmn.case.values import Sentence
from hmn.criminal_law.assessment import Trial, assess_case
from hmn.criminal_law.sentencing.figures import figures
from hmn.criminal_law.statute import Provision
from hmn.criminal_law.thresholds import Thresholds
from hmn.draft.forms import DraftForms
from hmn.draft.parts import DraftedDefendant, drafted_defendant
from hmn.draft.phrases import blank
from hmn.errors import HmnError, InputError
from hmn.messages import say

DraftFormat = Literal["text", "docx"]


def write_draft(
    analysis: Analysis, thresholds: Thresholds, forms: DraftForms, format: DraftFormat
) -> str | bytes:
    """The judgment of an assessed case: its text, one paragraph a line, or a Word file."""
    defendants = list(_defendants(analysis, thresholds, forms))
    if not defendants:
        message = "defendants: a judgment needs at least one who was prosecuted"
        raise InputError(message, code="invalid_case")
    reasons = {reason for own in defendants for reason in _reasons(own)}
    further = [
        Provision(own.article or "", own.paragraph, own.item)
        for reason in reasons
        for own in figures().verdict_cites[reason]
    ]
    paragraphs = forms.paragraphs(
        case=analysis.case,
        defendants=defendants,
        line=write_line([*analysis.citation.provisions, *further]),
        unsure={path[1:] for path in analysis.case.unsure},
    )
    if format == "text":
        return "".join(f"{text}\n" for _, text in paragraphs)
    from hmn.word import STYLES, write_word  # Slow to import.

    if any(style not in STYLES for style, _ in paragraphs):
        message = f"the template names a style other than {', '.join(STYLES)}"
        raise HmnError(message, code="invalid_template", status=500)
    return write_word(paragraphs, forms.layout)


def _defendants(
    analysis: Analysis, thresholds: Thresholds, forms: DraftForms
) -> Iterator[DraftedDefendant]:
    case, unsure = analysis.case, dict[str, list[Sequence[str]]]()
    for path in dict.fromkeys([*case.unsure, *(own.path for own in analysis.questions)]):
        if (steps := path.split("/"))[1] == "defendants" and len(steps) > 2:
            unsure.setdefault(steps[2], []).append(steps[3:])
    for d, counts in enumerate(assess_case(case, Trial.of(case, thresholds))):
        if (given := case.defendants[d]).discharged != "not_prosecuted":
            number = d + 1 if len(case.defendants) > 1 else ""
            name = (given.name or "").strip() or blank(f"{say('draft.name').zh}{number}")
            doubts = unsure.get(str(d), [])
            yield drafted_defendant(
                given, name, analysis.defendants[d], counts, doubts, forms.wording
            )


def _reasons(defendant: DraftedDefendant) -> Iterator[str]:
    """What in the verdict calls for a provision, by its key in sentencing.toml."""
    for count in defendant.counts:
        yield from ["mitigated"] if count.is_mitigated else []
        yield from (
            ["fine"] if count.fine and count.fine.required and not count.fine.confiscation else []
        )
        yield from ["order"] if count.unrecovered else []
        yield from _of_sentence(count.sentence)
    yield from _of_sentence(defendant.sentence)
    yield from ["joined"] if defendant.joining else []
    if defendant.sentence and defendant.sentence.suspended_months:
        yield f"suspended_{'detention' if defendant.sentence.kind == 'detention' else 'prison'}"


def _of_sentence(sentence: Sentence | None) -> Iterator[str]:
    if sentence and (sentence.fine or sentence.kind == "fine"):
        yield "fine"
    if sentence and sentence.kind in ("exempt", "life", "death"):
        yield sentence.kind
