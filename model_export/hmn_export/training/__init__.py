"""Fitting a model, and saving its runs."""
