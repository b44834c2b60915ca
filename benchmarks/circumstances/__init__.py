"""Measures the circumstances that are suggested against those that courts cited."""
