"""The warnings that go with an answer."""

from collections.abc import Iterator
from datetime import date

from hmn.results import Caveat
from hmn.taxonomy.scheme import Article

FEW_EXAMPLES = 20


def no_match() -> Caveat:
    return Caveat("no_match", "No article fits this text. That is no finding that none applies.")


def low_confidence(article: Article) -> Caveat:
    message = f"No article passed its threshold; {article.citation} is only the closest."
    return Caveat("low_confidence", message, article.id)


def repealed(article: Article) -> Caveat:
    message = f"{article.citation} was repealed as of {article.repealed}."
    return Caveat("repealed", message, article.id)


def about(article: Article, training_count: int, offence_date: date | None) -> Iterator[Caveat]:
    name = article.citation
    if training_count < FEW_EXAMPLES:
        message = f"{name} was learned from few decided cases ({training_count})."
        yield Caveat("few_examples", message, article.id)
    if article.repealed:
        yield repealed(article)
    if offence_date is None:
        return
    if article.in_force_since and offence_date < article.in_force_since:
        message = f"{name} came into force on {article.in_force_since}, after the offence."
        yield Caveat("not_in_force", message, article.id)
    elif later := [str(day) for day in article.amended if day > offence_date]:
        message = f"{name} was amended after the offence, as of {' and '.join(later)}."
        yield Caveat("amended_since", message, article.id)
