"""What the legal checks take from predictions, and what they cost."""
