"""What goes into a prediction and what comes out. The result types mirror the JSON answer."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

import orjson

from hmn.errors import InputError
from hmn.taxonomy.scheme import Role

WarningCode = Literal[
    "no_match", "low_confidence", "few_examples", "repealed", "not_in_force", "amended_since"
]


@dataclass
class Query:
    """One fact with its options; making one checks them."""

    fact: str
    id: str | int | None = None
    top_k: int = 5
    explain: bool = False
    offence_date: date | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.fact, str):
            raise InputError("the fact must be text", code="invalid_fact")
        if not self.fact or self.fact.isspace():
            raise InputError("the fact is empty", code="empty_fact")
        try:
            self.fact.encode()
        except UnicodeEncodeError:
            raise InputError("the fact holds a lone surrogate", code="invalid_unicode") from None
        if self.top_k < 1:
            raise InputError("top_k must be at least 1")


@dataclass
class ModelInfo:
    name: str
    version: str
    statute_version: str | None


@dataclass
class Evidence:
    """A phrase of the fact. Offsets count code points of the text as sent."""

    start: int
    end: int
    text: str
    weight: float


@dataclass
class ChargeSuggestion:
    name: str
    score: float
    selected: bool
    selective: bool
    paragraph: int | None


@dataclass
class ArticleSuggestion:
    id: str
    citation: str
    role: Role
    score: float
    threshold: float
    text: str | None
    charges: list[ChargeSuggestion]
    evidence: list[Evidence]


@dataclass
class LawSuggestion:
    id: str
    name: str
    score: float
    threshold: float
    articles: list[ArticleSuggestion]


@dataclass
class Candidate:
    """An entry of the shortlist; `name` is the article's likeliest charge, if it has any."""

    id: str
    law: str
    citation: str
    score: float
    name: str | None


@dataclass
class Caveat:
    code: WarningCode
    message: str
    article: str | None = None


@dataclass
class Prediction:
    id: str | int | None
    model: ModelInfo
    laws: list[LawSuggestion]
    candidates: list[Candidate]
    warnings: list[Caveat]

    @property
    def articles(self) -> list[ArticleSuggestion]:
        """The articles of every suggested law."""
        return [article for law in self.laws for article in law.articles]

    def to_json(self) -> bytes:
        return orjson.dumps(self)

    def to_dict(self) -> dict[str, Any]:
        answer: dict[str, Any] = orjson.loads(self.to_json())
        return answer


@dataclass
class Usage:
    """What calls to `Predictor.answer` cost and saw; each call adds to it."""

    tokenize_seconds: float = 0.0
    infer_seconds: float = 0.0
    decide_seconds: float = 0.0
    words: int = 0
    unknown_words: int = 0
