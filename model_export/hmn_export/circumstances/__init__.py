"""Trains the small model behind `hmn.analysis.circumstances`."""
