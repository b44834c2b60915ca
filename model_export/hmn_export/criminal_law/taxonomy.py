"""The special part of the PRC Criminal Law as a taxonomy, without its wording."""

from functools import cache
from pathlib import Path

from hmn.taxonomy.scheme import Taxonomy

TAXONOMY_FILE = Path(__file__).with_suffix(".json")


@cache
def load_taxonomy() -> Taxonomy:
    return Taxonomy.read(TAXONOMY_FILE)
