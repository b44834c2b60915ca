"""Uvicorn's HTTP protocols, behind a guard that uses only asyncio's interfaces to them.

Uvicorn alone drops the body of a request that offers HTTP/2 (as Java's client does), answers
malformed HTTP in plain text, and sets no limit on headers, pipelined requests or unread answers.
"""
