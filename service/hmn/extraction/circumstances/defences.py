"""Self-defence (Article 20) and necessity (Article 21), where the facts may tell of them."""

from hmn.extraction.context.denial import is_denied
from hmn.extraction.context.voice import voice_at
from hmn.extraction.document import Document, Mention, once
from hmn.extraction.facts.worded import matches
from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import among
from hmn.extraction.stories import Story

PATTERN = Patterns("defences")


def read_defences(story: Story, article: str) -> dict[str, bool | None]:
    """`self_defence` or `necessity`, as unknown, where the story may tell of one."""
    told = told_defences(story, article)
    return {told[0].kind: None} if told else {}


def told_defences(story: Story, article: str) -> list[Mention[None]]:
    """The words that tell of a defence, of the kind of its circumstance."""
    document = story.document
    if not _has_a_sign(document):
        return []
    # A named one counts under any article, as the attacker's crime may be taken for the offence.
    wordings = [("self_defence", PATTERN.named), ("necessity", PATTERN.necessity)]
    if PATTERN.against_an_attacker.fullmatch(article):
        wordings.insert(1, ("self_defence", PATTERN.self_defence))
    return [
        Mention(kind, None, span)
        for kind, pattern in wordings
        for _, _, span in among(matches(document, pattern), story.sentences)
        if not is_denied(document.text, span, wide=pattern is PATTERN.named)
        and (document.kind == "fact" or voice_at(document, span.start) != "defence")
    ]


@once
def _has_a_sign(document: Document) -> bool:
    return any(PATTERN.sign.search(document.text, *part) for part in document.findings)
