"""Progress on standard error: bars on a terminal, and plain lines in a log."""

import logging
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

log = logging.getLogger("hmn_export")


def progress(items: Iterable[Item], task: str, unit: str) -> Iterable[Item]:
    hidden = None if log.isEnabledFor(logging.INFO) else True
    return tqdm(items, desc=task, unit=unit, leave=False, disable=hidden)


def show_progress() -> None:
    if not log.handlers:
        log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
