import json
import os
import sys

import pytest
from programs import CHECKOUT, attempt, need
from servers import running

EXAMPLES = CHECKOUT / "examples/clients"
COMMANDS = {
    "predict.sh": lambda: need("curl") and ["sh"],
    "predict.py": lambda: [sys.executable],
    "open_inference.py": lambda: [sys.executable],
    "Predict.java": lambda: need("javac") and [need("java"), "-Dfile.encoding=UTF-8"],
}
DRINK_DRIVING = "《中华人民共和国刑法》第一百三十三条之一"


@pytest.fixture(scope="module")
def guarded():
    with running(env={"HMN_API_KEYS": "right"}) as server:
        yield server


def run_example(name, server, **variables):
    variables |= {"HMN_URL": server.url, "no_proxy": "127.0.0.1", "LC_ALL": "C.UTF-8"}
    return attempt(*COMMANDS[name](), EXAMPLES / name, env=os.environ | variables)


def test_every_example_is_run():
    assert {path.name for path in EXAMPLES.iterdir() if path.is_file()} == set(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_an_example_prints_the_article(guarded, name):
    run = run_example(name, guarded, HMN_API_KEY="right")
    assert run.returncode == 0, run.stderr
    assert DRINK_DRIVING in run.stdout
    if not name.endswith(".py"):
        assert json.loads(run.stdout)["laws"][0]["articles"][0]["citation"] == DRINK_DRIVING


@pytest.mark.parametrize("name", COMMANDS)
def test_an_example_fails_with_the_cause(guarded, name):
    run = run_example(name, guarded)
    assert run.returncode != 0
    assert "send a valid API key" in run.stdout + run.stderr
