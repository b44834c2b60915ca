import signal

import pytest

from hmn.cli import main


@pytest.fixture
def hmn(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and gives its exit status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    handler = signal.getsignal(signal.SIGTERM)

    def run(*words):
        status = main([*map(str, words)])
        return status, "".join(capsys.readouterr())

    yield run
    signal.signal(signal.SIGTERM, handler)
