"""A static host on loopback that keeps a log, and can be made to misbehave."""

import gzip
import mimetypes
import socket
import threading
import time
from contextlib import suppress
from functools import cache
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote, urlsplit

_gzipped = cache(lambda content: gzip.compress(content, 6))


class Line:
    """A link that every connection shares. A connection takes one round trip to open, and each request another."""

    def __init__(self, bits_a_second, round_trip):
        self.rate, self.round_trip, self.carried = bits_a_second / 8, round_trip, []
        self._free_at, self._lock = 0, threading.Lock()

    def send(self, content, write):
        for start in range(0, len(content), 8192):
            chunk = content[start : start + 8192]
            with self._lock:
                # A sleep overruns a little, which is not the link's fault.
                self._free_at = sent = max(self._free_at, time.monotonic() - 0.005) + len(chunk) / self.rate
            time.sleep(max(0, sent - time.monotonic()))
            write(chunk)
            self.carried.append((time.time(), len(chunk)))


class Host(ThreadingHTTPServer):
    """`folders` maps a path such as /club/rules/ to a folder; `faults`, part of a path to what goes wrong with it.

    With `drops_html` set, it sends /rule.html on to /rule, as Cloudflare does. With a `line`, all is sent down that.
    """

    daemon_threads = True
    request_queue_size = 64
    drops_html = False
    line = None

    def __init__(self, folders, port=0, compress=False, max_age=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.folders, self.compress, self.max_age = dict(folders), compress, max_age
        self.faults, self.log, self.connections, self.accepted = {}, [], set(), []
        self.released = threading.Event()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def process_request(self, request, client_address):
        # A browser opens spare connections, which `stop` must close though they have asked for nothing yet.
        self.accepted.append(request)
        super().process_request(request, client_address)

    def handle_error(self, request, client_address):
        """A browser may hang up at any moment."""

    def sent(self):
        """The path of every file whose body was sent."""
        return [path for path, status, _ in self.log if status == 200]

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()
        for connection in self.accepted:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_):
        self.stop()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        host, path = self.server, unquote(urlsplit(self.path).path)
        if host.line:
            time.sleep(host.line.round_trip * (1 if self.connection in host.connections else 2))
        host.connections.add(self.connection)
        # A copy, as the test may be changing them.
        fault = next((fault for part, fault in host.faults.copy().items() if part in path), None)
        if fault == "stall":
            host.released.wait()
        prefix = max((each for each in host.folders if path.startswith(each)), key=len, default=None)
        file = host.folders[prefix] / path.removeprefix(prefix) if prefix else None
        if file and file.is_dir() and not path.endswith("/"):
            return self._reply(path, 301, {"Location": path + "/"})
        if host.drops_html and path.endswith(".html"):
            return self._reply(path, 308, {"Location": quote(path.removesuffix(".html").removesuffix("index"))})
        if host.drops_html and file and not file.exists():
            file = file.with_name(f"{file.name}.html")
        file = file / "index.html" if file and file.is_dir() else file
        if fault == "missing" or not file or not file.is_file():
            return self._reply(path, 404, {})

        content = fault(file.read_bytes()) if callable(fault) else file.read_bytes()
        kind = "text/plain" if fault == "wrong-type" else mimetypes.guess_type(file)[0] or "application/octet-stream"
        tag = f'"{sha1(content).hexdigest()}"'
        headers = {"Content-Type": kind, "ETag": tag, "Cache-Control": f"max-age={host.max_age}"}
        if self.headers.get("If-None-Match") == tag and not fault:
            return self._reply(path, 304, headers)
        if host.compress and file.suffix not in (".zip", ".bin", ".png"):
            content, headers["Content-Encoding"] = _gzipped(content), "gzip"
        return self._reply(path, 200, headers, content, cut=fault == "cut")

    def _reply(self, path, status, headers, content=b"", cut=False):
        self.server.log.append((path, status, len(content)))
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        content = content[: len(content) // 2] if cut else content
        self.server.line.send(content, self.wfile.write) if self.server.line else self.wfile.write(content)
        self.close_connection = cut
