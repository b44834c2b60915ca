"""Turns the network's logits and the sparse term's margins into calibrated probabilities.

All labels share these few weights, so they can be fitted on a small validation set and still
hold for an article that it lacks.
"""

import torch
from torch import Tensor, nn

from hmn.taxonomy.scheme import Taxonomy
from hmn_export.settings import Settings

_ABSENT = -30.0

# Each group is saved as one tensor, in this order. A weight multiplies what it is named for, and
# starts from the value for its kind of network.
_NETWORKS = ("passages", "matching", "none", "paper")
_WEIGHTS: dict[str, dict[str, tuple[float, ...]]] = {
    # How strongly the text tells an article, before it meets its rivals.
    "strength": {
        "margin": (3, 3, 4.5, 0),
        "logit": (0.3, 0.3, 0, 1),
        "log_count": (0, 0, 0, 0),
        "no_offence": (0, 0, 0, 0),
        "shortness": (0, 0, 0, 0),
        "shortness_by_log_count": (0, 0, 0, 0),
        "damping": (-1, -1, -1, -30),
        "margin_by_log_count": (0, 0, 0, 0),
    },
    # An article, given its law.
    "article": {
        "strength": (1, 1, 1, 1),
        "best_in_law": (-0.2, -0.2, -0.2, 0),
        "rival_in_law": (-3, -3, -3, 0),
        "no_offence": (0, 0, 0, 0),
        "bias": (3, 3, 3, 0),
    },
    "law": {
        "best_article": (0.5, 0.5, 0.7, 0),
        "rival_law": (-2, -2, -2, 0),
        "logit": (0.2, 0.2, 0, 1),
        "bias": (1.5, 1.5, 2, 0),
    },
    # Whether the text is a case at all.
    "case": {
        "margin": (4, 4, 4, 6),
        "best_strength": (1, 1, 1, 0),
        "bias": (0, 0, 2, 4),
        "shortness": (0, 0, 0, 0),
    },
    # A charge, given its article.
    "charge": {"margin": (4, 4, 4, 4), "bias": (0, 0, 0, 0)},
}


def _rival(first: Tensor, second: Tensor, own: Tensor) -> Tensor:
    """The best of the others, squashed: a sure rival must not bury a second offence."""
    return (torch.where(own >= first, second, first) / 2).sigmoid()


class Combiner(nn.Module):
    strength: nn.Parameter
    article: nn.Parameter
    law: nn.Parameter
    case: nn.Parameter
    charge: nn.Parameter
    log_counts: Tensor
    _children: Tensor
    _offences: Tensor
    _offence_caps: Tensor
    _no_offence: Tensor
    _always: Tensor

    def __init__(self, taxonomy: Taxonomy, settings: Settings) -> None:
        super().__init__()
        column = _NETWORKS.index(settings.network)
        for group, weights in _WEIGHTS.items():
            start = [float(values[column]) for values in weights.values()]
            self.register_parameter(group, nn.Parameter(torch.tensor(start)))
        self._charges = len(taxonomy.contested)
        self.register_buffer("log_counts", torch.zeros(len(taxonomy.articles)))

        parents = torch.tensor(taxonomy.parents)
        offence = torch.tensor([article.role == "offence" for article in taxonomy.articles])
        # Each law's offences, with one spare row and column so that everything has a rival.
        shape = (len(taxonomy.laws) + 1, max(len(law.articles) for law in taxonomy.laws) + 1)
        offences, caps = torch.zeros(shape, dtype=torch.long), torch.full(shape, _ABSENT)
        for law in range(len(taxonomy.laws)):
            own = ((parents == law) & offence).nonzero().flatten()
            offences[law, : len(own)], caps[law, : len(own)] = own, -_ABSENT
        always = torch.tensor([law.always for law in taxonomy.laws])
        for name, value in {
            "_children": (parents == torch.arange(shape[0])[:, None]).float(),
            "_offences": offences,
            "_offence_caps": caps,
            "_no_offence": (~offence).float(),
            "_always": always.float(),
        }.items():
            self.register_buffer(name, value, persistent=False)

    def named(self, group: str) -> dict[str, Tensor]:
        """The weights of one group, by name."""
        weights = self.get_parameter(group)
        return {name: weights[place] for place, name in enumerate(_WEIGHTS[group])}

    def margin_slopes(self) -> Tensor:
        """What a unit of each article's margin adds to its strength."""
        by = self.named("strength")
        return by["margin"] + by["margin_by_log_count"] * self.log_counts / 4

    def by_article(self, laws: Tensor) -> Tensor:
        """From [B, laws] to each article's own law, [B, articles]."""
        # A product with zeros and ones is exact, and faster than picking columns.
        return laws @ self._children[: len(self._always)]

    def forward(
        self, margins: Tensor, norm: Tensor, law_logits: Tensor, article_logits: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Laws [B, L], articles joint with their law [B, A], charges [B, C], and is_case [B]."""
        articles, laws = len(self.log_counts), len(self._always)
        margins, of_charges, of_case = torch.split(margins, [articles, self._charges, 1], 1)
        # A short text has smaller margins than a long one that says the same.
        shortness = 1 - norm.clamp(max=1)
        strength = self._strength(margins, article_logits, shortness)

        by_law = torch.minimum(strength.T[self._offences].permute(2, 0, 1), self._offence_caps)
        pairs = by_law.topk(2).values
        best, second = pairs[..., 0], pairs[..., 1]
        best_in_law, second_in_law = best @ self._children, second @ self._children
        by = self.named("article")
        given_law = (
            by["strength"] * strength
            + by["best_in_law"] * best_in_law
            + by["rival_in_law"]
            * (1 - self._no_offence)
            * _rival(best_in_law, second_in_law, strength)
            + (by["no_offence"] * self._no_offence + by["bias"])
        ).sigmoid()

        (strongest, runner_up), best = torch.split(best.topk(2).values, 1, dim=1), best[:, :laws]
        by = self.named("law")
        law = (
            by["best_article"] * best
            + by["rival_law"] * _rival(strongest, runner_up, best)
            + by["logit"] * law_logits
            + by["bias"]
        ).sigmoid()

        by = self.named("case")
        is_case = (
            by["margin"] * of_case
            + by["best_strength"] * strongest
            + by["bias"]
            + by["shortness"] * shortness
        ).sigmoid()
        law = torch.maximum(law, self._always) * is_case

        by = self.named("charge")
        charges = (by["margin"] * of_charges + by["bias"]).sigmoid()
        return law, given_law * self.by_article(law), charges, is_case[:, 0]

    def _strength(self, margins: Tensor, logits: Tensor, shortness: Tensor) -> Tensor:
        by = self.named("strength")
        prior = by["log_count"] * self.log_counts + by["no_offence"] * self._no_offence
        prior = prior + shortness * (
            by["shortness"] + by["shortness_by_log_count"] * self.log_counts
        )
        strength = self.margin_slopes() * margins + by["logit"] * logits + prior
        # Past the margin, more strength says less: what errors remain are the labels' own.
        return torch.minimum(strength, (1 - by["damping"].sigmoid()) * strength)
