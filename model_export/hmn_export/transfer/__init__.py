"""Adapting other courts' models to one court."""
