"""Every offence without a rule of its own: by its words, its figures, or courts' sentences."""

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.offences import amounts
from hmn.criminal_law.offences.paragraphs import ArticleRules, applying, word_rules
from hmn.criminal_law.offences.usual_brackets import usual_brackets
from hmn.criminal_law.placement import LawInForce, Placement, Words, severity
from hmn.criminal_law.results import Measure, Provision
from hmn.criminal_law.statute import Bracket, load_statute
from hmn.taxonomy.scheme import Charge

# Where money is the measure of the offence, and where harm to a person is.
_MONEY = (range(140, 232), range(263, 277), range(382, 397), (303, 312, 343))
_HARM = (range(114, 140), range(232, 263), (277, 292, 293, 335, 336, 397))


def charge_of(conduct: Conduct) -> Charge:
    """The conduct's charge, or its article's first."""
    charges = load_statute()[conduct.article].charges
    return next((charge for charge in charges if charge.name == conduct.charge), charges[0])


def place_by_words(conduct: Conduct, law: LawInForce) -> Placement:
    """The paragraph by the charge and the facts' words, then the brackets within it."""
    article, rules = conduct.article, word_rules().get(conduct.article) or ArticleRules()
    paragraph = charge_of(conduct).paragraph or 1
    chosen = next(applying(rules.choose, conduct, law, paragraph), None)
    paragraph = (chosen and chosen.paragraph) or paragraph
    if paragraph > len(law.paragraphs(article)) and law.day:
        # The charge is newer than the conduct; `amended_since` says so.
        return place_by_words(conduct, LawInForce(None, law.thresholds))
    placement = amounts.place(conduct, law, paragraph) or _by_circumstances(
        conduct, law, paragraph, rules
    )
    placement.item, placement.charge = (chosen.item, chosen.charge) if chosen else (None, None)
    # In 153 each bracket is an item. Graft's items are 383's, not its own.
    if len(placement.brackets) == 1 and not load_statute()[article].penalty_article:
        placement.item = placement.item or placement.brackets[0].item
    placement.provisions += [
        Provision(rule.article or article, rule.paragraph, None)
        for rule in applying(rules.cite, conduct, law, paragraph)
    ]
    return placement


def open_brackets(conduct: Conduct, law: LawInForce, paragraph: int) -> list[Bracket]:
    """The brackets to choose among, from the lightest."""
    paragraphs = law.paragraphs(conduct.article)
    for_units = [p.brackets for p in paragraphs if p.for_units and conduct.with_unit]
    # A unit's people have brackets of their own only in some articles.
    stated = {bracket for p in paragraphs if not p.for_units for bracket in p.brackets}
    own = next((brackets for brackets in for_units if not stated.issuperset(brackets)), ())
    # A paragraph that only widens or aggravates the offence takes the first's.
    brackets = own or law.brackets(conduct.article, paragraph) or law.brackets(conduct.article)
    return sorted(brackets, key=severity)


def amount_if_relevant(conduct: Conduct) -> Measure | None:
    """The amount, for an offence that money measures."""
    return amounts.amount_measure(conduct) if _is_among(conduct.article, _MONEY) else None


def _by_circumstances(
    conduct: Conduct, law: LawInForce, paragraph: int, rules: ArticleRules
) -> Placement:
    brackets, amount = open_brackets(conduct, law, paragraph), amount_if_relevant(conduct)
    measures = [amount]
    if _is_among(conduct.article, _HARM):
        measures += [conduct.injury, conduct.deaths]
    ranks = tuple(range(len(brackets)))
    if len(brackets) == 1:
        basis = Words("The paragraph has one bracket", "本款只有一档法定刑")
    elif rule := next(applying(rules.brackets, conduct, law, paragraph), None):
        ranks, basis = rule.ranks, Words(*rule.reason)
    elif usual := usual_brackets(
        conduct.article, paragraph, float(amount.value) if amount else None
    ):
        ranks = usual.ranks
        basis = Words(
            f"No figure is at hand: {usual.within} of {usual.sentences} sentences in like cases"
            " fell in the ranges given, and the article has others",
            f"未收录数额或者情节标准：同类案件的 {usual.sentences} 个量刑中有 {usual.within} "
            "个在所列幅度内，"
            "本条另有其他幅度",
        )
    if len(ranks) == len(brackets) > 1:
        basis = Words("The circumstances decide", "取决于对情节的认定")
    chosen = [brackets[rank] for rank in ranks if rank < len(brackets)] or brackets
    return Placement(paragraph, None, chosen, basis, measures)


def _is_among(article: str, spans: tuple[range | tuple[int, ...], ...]) -> bool:
    return any(int(article.partition("-")[0]) in span for span in spans)
