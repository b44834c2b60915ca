"""All that is particular to the PRC Criminal Law."""
