"""The laws and articles of any two-level scheme, and their wording."""
