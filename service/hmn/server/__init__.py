"""Processes, scheduling, reloading, metrics and logs."""
