"""Readers of the figures and grades that a compact text states."""
