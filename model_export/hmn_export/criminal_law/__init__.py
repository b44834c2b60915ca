"""Builds the Criminal Law's data from the statute and from judgments."""
