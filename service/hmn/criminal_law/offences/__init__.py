"""The rules of single offences: their floors, paragraphs and brackets."""
