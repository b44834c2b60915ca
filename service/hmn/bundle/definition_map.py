"""Which words of a definition speak for the law, from the places that training recorded."""

import hashlib

import orjson

from hmn.bundle.folder import Bundle
from hmn.errors import InputError
from hmn.taxonomy.scheme import Article
from hmn.text.cleaning import clean


def wording_checksum(definition: str) -> str:
    return hashlib.sha256(clean(definition).text.encode()).hexdigest()[:12]


def law_shares(bundle: Bundle, article: Article) -> list[tuple[str, float]]:
    """Each word that the network read, with its alignment share. Empty if no network read any."""
    records = (orjson.loads(bundle.files[entry.training]) for entry in bundle.manifest.experts)
    maps = [r["definitions"][article.id] for r in records if article.id in r["definitions"]]
    if not maps:
        return []
    checksum = wording_checksum(article.definition)
    words = next((each["words"] for each in maps if each["checksum"] == checksum), None)
    if words is None:
        raise InputError(
            f"the model learned article {article.id} from other wording: "
            "give --statute the text that it was trained with, and only that"
        )
    origins = clean(article.definition).origins
    return [
        (article.definition[origins[start] : origins[start + length - 1] + 1], share)
        for start, length, share in words
    ]
