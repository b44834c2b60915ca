"""Measures the analysis of a case. docs/analysis.md gives the method and the figures."""
