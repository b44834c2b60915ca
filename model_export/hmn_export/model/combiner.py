"""Turns the network's logits and the sparse term's margins into calibrated probabilities.

All labels share these few weights, so they can be fitted on a small validation set and still
hold for an article that it lacks.
"""

import torch
from torch import Tensor, nn

from hmn.taxonomy.scheme import Taxonomy
from hmn_export.settings import Settings

_ABSENT = -30.0

# fmt: off
_STARTING_WEIGHTS = {
    # strength: margin, logit, log count, no offence, shortness, shortness times log count,
    #           damping, margin times log count
    # article:  strength, its law's best, its rival within the law, no offence, 1
    # law:      its best, its rival law, logit, 1
    # case:     margin, best strength, 1, shortness
    # charge:   margin, 1
    "matching": ([3, 0.3, 0, 0, 0, 0, -1, 0],
                 [1, -0.2, -3, 0, 3], [0.5, -2, 0.2, 1.5], [4, 1, 0, 0], [4, 0]),
    "none":     ([4.5, 0, 0, 0, 0, 0, -1, 0],
                 [1, -0.2, -3, 0, 3], [0.7, -2, 0, 2], [4, 1, 2, 0], [4, 0]),
    "paper":    ([0, 1, 0, 0, 0, 0, -30, 0],
                 [1, 0, 0, 0, 0], [0, 0, 1, 0], [6, 0, 4, 0], [4, 0]),
}
# fmt: on


def _rival(best_two: Tensor, own: Tensor) -> Tensor:
    """The best of the others, squashed: a sure rival must not bury a second offence."""
    first, second = best_two[..., 0], best_two[..., 1]
    return (torch.where(own >= first, second, first) / 2).sigmoid()


class Combiner(nn.Module):
    log_counts: Tensor
    _parents: Tensor
    _members: Tensor
    _member_bar: Tensor
    _no_offence: Tensor
    _always: Tensor

    def __init__(self, taxonomy: Taxonomy, settings: Settings) -> None:
        super().__init__()
        start = [nn.Parameter(torch.tensor(w).float()) for w in _STARTING_WEIGHTS[settings.network]]
        self.strength, self.article, self.law, self.case, self.charge = start
        self.register_buffer("log_counts", torch.zeros(len(taxonomy.articles)))

        parents = torch.tensor(taxonomy.parents)
        offence = torch.tensor([article.role == "offence" for article in taxonomy.articles])
        # One spare row and column, so that every law and every offence has a rival.
        shape = (len(taxonomy.laws) + 1, max(len(law.articles) for law in taxonomy.laws) + 1)
        members, bar = torch.zeros(shape, dtype=torch.long), torch.full(shape, _ABSENT)
        for law in range(len(taxonomy.laws)):
            own = ((parents == law) & offence).nonzero().flatten()
            members[law, : len(own)], bar[law, : len(own)] = own, -_ABSENT
        always = torch.tensor([law.always for law in taxonomy.laws])
        for name, value in {
            "_parents": parents,
            "_members": members,
            "_member_bar": bar,
            "_no_offence": (~offence).float(),
            "_always": always.float(),
        }.items():
            self.register_buffer(name, value, persistent=False)

    def margin_slopes(self) -> Tensor:
        return self.strength[0] + self.strength[7] * self.log_counts / 4

    def by_article(self, laws: Tensor) -> Tensor:
        return laws.index_select(1, self._parents)

    def forward(
        self, margins: Tensor, norm: Tensor, law_logits: Tensor, article_logits: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Laws [B, L], articles joint with their law [B, A], charges [B, C], and is_case [B]."""
        articles, laws = len(self._parents), len(self._always)
        s, a, w, c = self.strength, self.article, self.law, self.case
        prior = s[2] * self.log_counts + s[3] * self._no_offence
        # A short text has smaller margins than a long one that says the same.
        shortness = 1 - norm.clamp(max=1)
        prior = prior + shortness * (s[4] + s[5] * self.log_counts)
        strength = self.margin_slopes() * margins[:, :articles] + s[1] * article_logits + prior
        # Past the margin, more strength says less: what errors remain are the labels' own.
        strength = strength - s[6].sigmoid() * strength.relu()

        best_two = torch.minimum(strength[:, self._members], self._member_bar).topk(2).values
        law_best = best_two[..., 0]
        best_two_laws = law_best.topk(2).values
        own_law = best_two.index_select(1, self._parents)
        given_law = (
            a[0] * strength
            + a[1] * own_law[..., 0]
            + a[2] * (1 - self._no_offence) * _rival(own_law, strength)
            + (a[3] * self._no_offence + a[4])
        ).sigmoid()

        law_best = law_best[:, :laws]
        rival_law = _rival(best_two_laws[:, None], law_best)
        law = (w[0] * law_best + w[1] * rival_law + w[2] * law_logits + w[3]).sigmoid()
        is_case = (
            c[0] * margins[:, -1] + c[1] * best_two_laws[:, 0] + c[2] + c[3] * shortness[:, 0]
        ).sigmoid()
        law = torch.maximum(law, self._always) * is_case[:, None]

        charges = (self.charge[0] * margins[:, articles:-1] + self.charge[1]).sigmoid()
        return law, given_law * self.by_article(law), charges, is_case
