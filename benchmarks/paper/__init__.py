"""Reproduces the comparison in the HMN paper. docs/paper.md has the method and the result."""
