"""Measures the audit on real judgments, untouched and with one fault planted."""
