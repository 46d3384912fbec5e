"""Runs a serving command until its site is up."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from urllib.request import ProxyHandler, build_opener

_direct = build_opener(ProxyHandler({}))


def wait_for_text(url, text, process=None):
    for _ in range(600):
        with suppress(OSError), _direct.open(url, timeout=60) as response:
            if text in (html := response.read().decode()):
                return html
        if process and process.poll() is not None:
            break
        time.sleep(0.2)
    raise AssertionError(f"{url} never showed {text!r}")


@contextmanager
def _spare_port():
    """Linux lets a server listen on a port that is held like this, but gives it to no other test meanwhile."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        if sys.platform != "linux":
            held.close()
        yield port


@contextmanager
def serving(*command, cwd):
    """`{port}` in the command stands for a free port. Gives the site's address."""
    with _spare_port() as port, TemporaryFile("w+") as log:
        words = [str(word).format(port=port) for word in command]
        with subprocess.Popen(words, cwd=cwd, stdout=log, stderr=log) as process:
            try:
                wait_for_text(f"http://127.0.0.1:{port}/", "</html>", process)
                yield f"http://127.0.0.1:{port}/"
            finally:
                process.terminate()
                log.seek(0)
                print(log.read())
