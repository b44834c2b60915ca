"""One taxonomy from several, for experts that know different articles."""

from collections.abc import Sequence

from hmn.errors import InputError
from hmn.taxonomy.scheme import Article, Law, Taxonomy


def merge_taxonomies(named: Sequence[tuple[str, Taxonomy]]) -> Taxonomy:
    """Every law, article and charge of each. Where two describe one apart, the first wins."""
    languages = {t.language.lower().partition("-")[0]: name for name, t in named}
    if len(languages) > 1:
        found = " but ".join(f"{name} is in {language}" for language, name in languages.items())
        raise InputError(f"the taxonomies must share a language: {found}", code="taxonomy_conflict")
    laws: dict[str, Law] = {}
    articles: dict[str, Article] = {}
    homes: dict[str, tuple[str, str]] = {}
    for name, taxonomy in named:
        for law in taxonomy.laws:
            laws.setdefault(law.id, law)
            for article in law.articles:
                home, first_name = homes.setdefault(article.id, (law.id, name))
                if home != law.id:
                    raise InputError(
                        f"article {article.id} stands under law {home} in {first_name} "
                        f"but under law {law.id} in {name}",
                        code="taxonomy_conflict",
                    )
                articles[article.id] = _merged(articles.get(article.id, article), article)
    articles_of: dict[str, list[Article]] = {law: [] for law in laws}
    for article in articles.values():
        articles_of[homes[article.id][0]].append(article)
    first = named[0][1]
    return Taxonomy(
        name=first.name,
        version=first.version,
        language=first.language,
        asides=first.asides,
        laws=tuple(
            x.model_copy(update={"articles": tuple(articles_of[x.id])}) for x in laws.values()
        ),
    )


def _merged(first: Article, second: Article) -> Article:
    known = {charge.name for charge in first.charges}
    more = tuple(charge for charge in second.charges if charge.name not in known)
    return first.model_copy(update={"charges": first.charges + more})
