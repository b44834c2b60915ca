"""Other people's programs that tests drive. `.ci/system-packages` installs them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
PATIENCE = 600


def unavailable(reason):
    """Skip the test, but not in CI, where a skip would pass unseen."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def need(program):
    return shutil.which(program) or unavailable(f"needs {program}: run .ci/system-packages")


def attempt(*words, **options):
    return subprocess.run(
        list(map(str, words)), capture_output=True, encoding="utf-8", timeout=PATIENCE, **options
    )


def output(*words, **options):
    """What a command prints. It must succeed."""
    run = attempt(*words, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout
