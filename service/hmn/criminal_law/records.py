"""The package's data files, and the base of their entries."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

DATA = Path(__file__).with_name("data")


class Record(BaseModel):
    """An entry of a data file."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def read_table(name: str) -> dict[str, Any]:
    """One of the TOML files in `DATA`."""
    return tomllib.loads((DATA / name).read_text(encoding="utf-8"))
