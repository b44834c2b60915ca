"""Measurements of the model that `hmn evaluate` does not make."""
