"""Statute suggestions for the facts of a case."""
