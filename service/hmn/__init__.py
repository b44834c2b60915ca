"""Statute suggestions for the facts of a case."""

from hmn.errors import BundleError, HmnError, InputError
from hmn.predictor import Predictor
from hmn.results import (
    ArticleSuggestion,
    Candidate,
    Caveat,
    ChargeSuggestion,
    Evidence,
    LawSuggestion,
    ModelInfo,
    Prediction,
    Query,
)

__all__ = [
    "ArticleSuggestion",
    "BundleError",
    "Candidate",
    "Caveat",
    "ChargeSuggestion",
    "Evidence",
    "HmnError",
    "InputError",
    "LawSuggestion",
    "ModelInfo",
    "Prediction",
    "Predictor",
    "Query",
]
