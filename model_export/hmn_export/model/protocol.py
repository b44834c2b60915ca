"""What training and export ask of any network, and of any expert's whole graph."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from hmn.inference.expert import AnyVocabulary
from hmn.inference.graph import Feed
from hmn.inference.windows import Floats
from hmn.text.vocabulary import Ids
from hmn_export.data.corpus import LabelledCase
from hmn_export.data.counts import TextCounts
from hmn_export.data.examples import Example, Examples
from hmn_export.model.combiner import Combiner
from hmn_export.model.definition_match import DefinitionMatch
from hmn_export.model.score_curve import ScoreCurve
from hmn_export.model.second_look import SecondLook
from hmn_export.model.sparse_term import SparseTerm
from hmn_export.settings import Settings
from hmn_export.training.key_passages import KeyPassages

Read = Callable[[Sequence[Example]], Sequence[Tensor]]

_WARM_UP_SHARE = 0.04


class ReadDefinition(NamedTuple):
    """`pieces` has where each word or passage begins, its length, and where its shares lie."""

    ids: Ids
    pieces: list[tuple[int, int, slice]]


class Network(nn.Module, ABC):
    """A network reads each text or definition as one row of ids: `Example.words`."""

    adam: ClassVar[Mapping[str, Any]] = {"weight_decay": 0.05, "betas": (0.9, 0.99)}
    # Whether its probabilities are served as they are, with no calibration.
    scores_as_printed: ClassVar[bool] = False

    @abstractmethod
    def logits(self, rows: Sequence[Ids]) -> tuple[Tensor, Tensor]:
        """Those of the laws [B, L] and of the articles [B, A]."""

    @abstractmethod
    def loss(self, law_logits: Tensor, article_logits: Tensor, articles: Tensor) -> Tensor:
        """The mean loss of a batch whose true articles are `articles` [B, A]."""

    @abstractmethod
    def definition_shares(self, definitions: Sequence[Ids]) -> Tensor:
        """How far each piece of each definition speaks for the law rather than the article."""

    @abstractmethod
    def thaw(self, definitions: Sequence[Ids] | None, guess: Callable[[], Tensor] | None) -> None:
        """Readies it to learn. `guess` gives a new network's first vectors.

        Without `definitions`, the stored label matrices serve.
        """

    @abstractmethod
    def freeze(self) -> None:
        """Fixes the label matrices, and stores the vectors small."""

    def thinned(self, row: Ids, stays: NDArray[np.bool_]) -> Ids:
        """A row with some of its ids dropped."""
        return row[stays]

    def pace(self, done: float) -> float:
        """The share of the learning rate, when this share of the training is done."""
        return min(done / _WARM_UP_SHARE + 0.05, 1.01 - done)


class Model(nn.Module, ABC):
    """`forward` takes the inputs that `input_names` lists, and gives `output_names`."""

    input_names: ClassVar[tuple[str, ...]]
    output_names: ClassVar[tuple[str, ...]]
    # The axes whose size varies, from the first on; for any other input or output, the batch's.
    axes: ClassVar[Mapping[str, Sequence[str]]]
    # Whether it learns from denials and from short texts with several offences.
    reads_closely: ClassVar[bool] = False

    vocabulary: AnyVocabulary
    sparse: SparseTerm
    network: Network | None
    combiner: Combiner
    match: DefinitionMatch | None
    curve: ScoreCurve
    # The definition match passes over the features before this one.
    first_matched = 0

    @staticmethod
    @abstractmethod
    def text_counts(settings: Settings) -> TextCounts:
        """An empty count, from which its vocabulary will be chosen."""

    @abstractmethod
    def entry_fields(self) -> dict[str, Any]:
        """What a manifest says of how it reads."""

    @abstractmethod
    def feed(self, texts: Sequence[str], focus: Ids) -> Feed:
        """The graph's inputs for clean texts."""

    @abstractmethod
    def known_pieces(self) -> list[str]:
        """The vocabulary's words or grams, each ready to be followed by another."""

    @abstractmethod
    def read_definition(self, text: str) -> ReadDefinition:
        """As much of a clean definition as the network reads."""

    @abstractmethod
    def raw_outputs(self, examples: Sequence[Example]) -> tuple[Tensor, ...]:
        """What the combiner takes."""

    def second_stage(self) -> tuple[SecondLook, Read] | None:
        """Any second look, and what gives the places and features of its shortlists."""
        return None

    def key_passages(self) -> KeyPassages | None:
        """What cuts short texts from long ones, if the network can learn from such."""
        return None

    def learn_several(self, examples: Examples) -> None:
        """Learns which texts tell of several offences, if it has a second look to heed that."""

    def learn_other_matter(
        self, cases: Iterable[LabelledCase], written: Sequence[LabelledCase]
    ) -> None:
        """Learns where in a text a crime is told, if it reads by passages."""

    def freeze(self) -> None:
        if self.network is not None:
            self.network.freeze()
        self.eval()

    @torch.no_grad()
    def run(self, names: list[str], inputs: Feed, /) -> Sequence[Floats]:
        """Runs like an ONNX Runtime session, so that the serving code can score with it."""
        outputs = self(*(torch.from_numpy(inputs[name]) for name in self.input_names))
        return [outputs[self.output_names.index(name)].numpy() for name in names]
