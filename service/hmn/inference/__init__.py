"""From clean text to scores, a decision and its evidence. Knows no particular law."""
