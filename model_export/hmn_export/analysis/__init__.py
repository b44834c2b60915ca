"""Trains what the analysis of a case learns beside the bundle."""
