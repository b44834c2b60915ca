"""Drives the system's Firefox over WebDriver BiDi. Playwright needs a build of its own."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager

from browser import INTRANET
from programs import need
from servers import wait_until
from websockets.sync.client import connect

PATIENCE = 60
CONTROL = "\ue009"


class Firefox:
    def __init__(self, connection):
        self._connection = connection
        self._sent = 0
        self.send("session.new", capabilities={})
        self._context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self._sent += 1
        self._connection.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        answer = json.loads(self._connection.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def in_page(self, method, **params):
        return self.send(method, context=self._context, **params)

    def _evaluate(self, expression):
        target = {"context": self._context}
        outcome = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert outcome["type"] == "success", outcome
        return outcome["result"]

    def value(self, expression):
        return self._evaluate(expression).get("value")

    def wait_for(self, selector, words=""):
        """The element's text, once it has these words."""
        text = f"document.querySelector({json.dumps(selector)})?.textContent"
        return wait_until(lambda: words in (found := self.value(text) or "") and found, PATIENCE)

    def _element(self, selector):
        found = self._evaluate(f"document.querySelector({json.dumps(selector)})")
        return {"sharedId": found["sharedId"]}

    def click(self, selector):
        self.value(f"document.querySelector({json.dumps(selector)}).scrollIntoView()")
        origin = {"type": "element", "element": self._element(selector)}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.in_page(
            "input.performActions", actions=[{"type": "pointer", "id": "p", "actions": steps}]
        )

    def paste(self):
        steps = [{"type": "keyDown", "value": key} for key in (CONTROL, "v")]
        steps += [{"type": "keyUp", "value": key} for key in ("v", CONTROL)]
        self.in_page("input.performActions", actions=[{"type": "key", "id": "k", "actions": steps}])

    def choose_files(self, selector, paths):
        self.in_page("input.setFiles", element=self._element(selector), files=list(map(str, paths)))


@contextmanager
def firefox(profile, server):
    """The page, on plain HTTP under an intranet's name."""
    profile.mkdir()
    preferences = {"network.dns.localDomains": INTRANET, "network.proxy.type": 0}
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    process = subprocess.Popen(
        [need("firefox-esr"), *flags],
        env=os.environ | {"HOME": str(profile)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        notice = profile / "WebDriverBiDiServer.json"
        port = json.loads(wait_until(lambda: notice.exists() and notice.read_text()))["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as connection:
            driven = Firefox(connection)
            address = f"http://{INTRANET}:{server.port}/"
            driven.in_page("browsingContext.navigate", url=address, wait="complete")
            yield driven
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
