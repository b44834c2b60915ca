"""A model on disk: its manifest, and reading and writing its folder."""
