"""Which cases a model has already seen, since figures measured on those flatter it."""

import base64
import hashlib
import heapq
from collections import Counter
from collections.abc import Iterable

import orjson

from hmn.bundle.folder import Bundle

# Enough to make a chance match rare, and far too little to tell anything of a text.
_BYTES = 5
_MOST_RECORDED = 50_000


def fact_hash(fact: str) -> bytes:
    """A short hash of a fact, whatever its white space."""
    return hashlib.blake2b("".join(fact.split()).encode(), digest_size=_BYTES).digest()


def record_facts(facts: Iterable[str]) -> str:
    """What a bundle keeps of its cases: their hashes, or of very many the lowest as a sample."""
    lowest = heapq.nsmallest(_MOST_RECORDED, map(fact_hash, facts))
    return base64.b64encode(b"".join(lowest)).decode()


def seen_shares(
    bundle: Bundle, hashes: list[bytes], label_counts: Counter[str]
) -> dict[str, float] | None:
    """The share of the cases in each of the bundle's records, such as `train` and `valid`.

    None where the bundle cannot tell. With several experts, the highest share counts.
    """
    shares: dict[str, float] = {}
    for entry in bundle.manifest.experts:
        own = recorded_shares(bundle.files.get(entry.training, b"{}"), hashes)
        shares |= {use: max(share, shares.get(use, 0.0)) for use, share in own.items()}
        # Format 1 has no record, but its count of each label tells the whole training file.
        if not own and label_counts and label_counts == +Counter(entry.training_counts):
            shares["train"] = 1.0
    return shares or None


def recorded_shares(training_file: bytes, hashes: list[bytes]) -> dict[str, float]:
    """The same for one expert, from its `training.json`; empty if that has no record."""
    records = orjson.loads(training_file).get("seen") or {}
    return {use: _share_recorded(record, hashes) for use, record in records.items()}


def _share_recorded(record: str, hashes: list[bytes]) -> float:
    packed = base64.b64decode(record)
    recorded = {packed[start : start + _BYTES] for start in range(0, len(packed), _BYTES)}
    if len(packed) >= _MOST_RECORDED * _BYTES:
        hashes = [own for own in hashes if own <= packed[-_BYTES:]]
    return sum(own in recorded for own in hashes) / max(1, len(hashes))
