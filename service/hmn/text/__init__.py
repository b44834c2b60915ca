"""Cleaning, cutting and encoding text. Knows no particular law."""

from hmn.text.cleaning import clean

__all__ = ["clean"]
