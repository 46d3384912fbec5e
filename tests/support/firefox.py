"""Drives a stock Firefox over WebDriver BiDi, since Playwright can drive only its own patched build."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from support.browsers import PATIENCE_MS

# A new profile would otherwise call its makers for updates, settings and a connection test.
QUIET = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
}
# Optimising Python's WebAssembly takes longer than any test runs it for.
NO_OPTIMISING = {"javascript.options.wasm_optimizingjit": False}


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids = socket, count(1)
        self._send("session.new", capabilities={})
        self.tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        id = next(self.ids)
        self.socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=PATIENCE_MS / 1000))).get("id") != id:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def run(self, script):
        done = self._send("script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=True)
        assert done["type"] == "success", done
        return done["result"].get("value")

    def wait_for(self, selector):
        """The text of the first element to match."""
        for _ in range(PATIENCE_MS // 100):
            if (text := self.run(f"document.querySelector({json.dumps(selector)})?.textContent")) is not None:
                return text
            time.sleep(0.1)
        raise AssertionError(f"{selector} never appeared: {self.run('document.body.innerText')[:2000]}")

    def fill(self, selector, text):
        self.run(f"""{{
            const input = document.querySelector({json.dumps(selector)});
            input.focus();
            input.value = {json.dumps(text)};
            input.dispatchEvent(new Event("input", {{ bubbles: true }}));
        }}""")


@contextmanager
def firefox(profile):
    program = os.environ.get("ROUNDSHOT_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not installed. 'make test' installs it."
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in (QUIET | NO_OPTIMISING).items())
    )
    log = profile / "output.txt"
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            for _ in range(PATIENCE_MS // 100):
                if address := re.search(r"ws://\S+", log.read_text()):
                    break
                time.sleep(0.1)
            assert address, log.read_text()
            with connect(
                address[0] + "/session", proxy=None, open_timeout=PATIENCE_MS / 1000, ping_interval=None, max_size=None
            ) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
