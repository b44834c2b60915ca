from contextlib import ExitStack

import pytest


@pytest.fixture(scope="session")
def predictor():
    from hmn import Predictor

    return Predictor.load(threads=1)


@pytest.fixture(scope="session")
def server():
    """The shipped model, with two workers and no keys. Tests must leave it running."""
    from servers import running

    with running("--workers", "2", "--log-level", "debug") as shared:
        yield shared


@pytest.fixture
def start_server():
    """Starts `hmn serve` with these flags and `env`, and stops it after the test."""
    from servers import running

    with ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(running(*flags, **options))
