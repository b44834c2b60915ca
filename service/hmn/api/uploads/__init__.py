"""Receiving a file, holding it, and answering with one."""
