"""What a training run can be told, and the presets."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from hmn.taxonomy.scheme import Taxonomy
from hmn.text.cutting import Segmenter


class Settings(BaseModel):
    """The defaults are the preset `words`, and fill in what an older run did not record."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    seed: int = Field(default=0, ge=0)
    segmenter: Segmenter = "rjieba"

    # A word or n-gram must stand in this many cases, since a rare one may be a name.
    min_cases: int = Field(default=5, ge=1)
    max_words: int = Field(default=32_000, ge=1)
    max_grams: int = Field(default=110_000, ge=0)
    window: int = Field(default=1600, ge=64)
    length_penalty: float = Field(default=0.35, ge=0)

    # Model-written texts to learn from, beside the cases: all, some with no crime, or none.
    written: Literal["all", "not-cases", "none"] = "all"
    definitions_as_cases: bool = True
    join_share: float = Field(default=0.1, ge=0, le=1)
    filler_share: float = Field(default=0.1, ge=0, le=1)
    # Short texts cut from a batch's key passages, for each of its examples.
    short_share: float = Field(default=0.6, ge=0, le=4)

    # Without this the sparse term only tells charges apart, and cases from other texts.
    sparse_articles: bool = True
    sparse_epochs: int = Field(default=6, ge=1)
    sparse_rate: float = Field(default=0.4, gt=0)
    # The part of its loss that ranks a case's articles, where the rest judges each one alone.
    ranking_share: float = Field(default=0.6, ge=0, lt=1)
    feature_dropout: float = Field(default=0.3, ge=0, lt=1)
    common_features: int = Field(default=4096, ge=0)
    weights_per_feature: int = Field(default=24, ge=1)

    network: Literal["passages", "matching", "paper", "none"] = "matching"
    dimension: int = Field(default=96, ge=1)
    hidden: int = Field(default=128, ge=1)
    # The width of the layer that reads a window as a whole; 0 for none.
    window_layer: int = Field(default=0, ge=0)
    # Whether the second look is told how likely the text is to tell of several offences.
    counts_offences: bool = False
    # Whether the second look may give no score above the chance that the text is a case at all.
    capped_by_case: bool = False
    passage_length: int = Field(default=32, ge=1)
    fact_words: int = Field(default=800, ge=4)
    definition_words: int = Field(default=32, ge=1)
    epochs: int = Field(default=4, ge=1)
    patience: int = Field(default=3, ge=1)
    batch_size: int = Field(default=48, ge=1)
    learning_rate: float = Field(default=0.004, gt=0)
    dropout: float = Field(default=0.15, ge=0, lt=1)
    word_dropout: float = Field(default=0.35, ge=0, lt=1)
    # A case of a rare article is drawn (1 / its count) ** balance times as often.
    balance: float = Field(default=0.3, ge=0)

    # Taken off the best thresholds. F1 is flat near its peak, and second offences lie below it.
    leniency: float = Field(default=0, ge=0, le=0.5)

    @property
    def reads_passages(self) -> bool:
        """Whether the expert reads passages of characters, and not a segmenter's words."""
        return self.network == "passages"

    @property
    def longest_row(self) -> int:
        """The most ids that the network reads of a text: whole passages, or words."""
        step = self.passage_length if self.reads_passages else 1
        return -(-self.fact_words // step) * step

    @property
    def longest_filler(self) -> int:
        """The most ids of a text that is put around a case: ten passages, or eighty words."""
        return 10 * self.passage_length if self.reads_passages else 80


PRESETS = {
    "default": Settings(
        network="passages",
        max_grams=170_000,
        max_words=64_000,
        common_features=2048,
        weights_per_feature=16,
        window_layer=256,
        counts_offences=True,
        capped_by_case=True,
        fact_words=3600,
        join_share=0.15,
        epochs=16,
        patience=16,
        batch_size=64,
        word_dropout=0.3,
        leniency=0.04,
    ),
    "words": Settings(),
    "light": Settings(
        network="none",
        written="not-cases",
        min_cases=3,
        sparse_epochs=4,
        ranking_share=0,
        common_features=1024,
    ),
    "paper": Settings(
        network="paper",
        sparse_articles=False,
        common_features=0,
        written="not-cases",
        definitions_as_cases=False,
        join_share=0,
        filler_share=0,
        dimension=128,
        fact_words=500,
        definition_words=30,
        epochs=16,
        batch_size=32,
        learning_rate=0.0005,
        dropout=0,
        word_dropout=0,
        balance=0,
    ),
}

# Gentler steps, for a run that starts from a bundle.
FINE_TUNING = {
    "epochs": 4,
    "learning_rate": 0.001,
    "sparse_epochs": 4,
    "sparse_rate": 0.25,
    "written": "not-cases",
    "definitions_as_cases": False,
}


def segmenter_for(taxonomy: Taxonomy) -> Segmenter:
    """Scripts without spaces go to rjieba, which cuts what it does not know into characters."""
    unspaced = taxonomy.language.lower().partition("-")[0] in {"zh", "ja", "th", "lo", "km", "my"}
    return "rjieba" if unspaced else "words"
