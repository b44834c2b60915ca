"""From bytes to rows of text: tables, documents and archives."""
