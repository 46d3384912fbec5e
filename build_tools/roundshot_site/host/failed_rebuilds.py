"""Shows a failed rebuild in the browser. MkDocs alone would leave each page loading for ever."""

import logging
from collections.abc import Callable, Iterable
from html import escape
from logging.handlers import BufferingHandler
from pathlib import Path
from threading import Lock
from typing import Any

from click import ClickException
from mkdocs.exceptions import Abort
from mkdocs.livereload import LiveReloadServer

from roundshot_site.errors import log

_NAME = ".failed.html"
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>The site did not build</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 46rem; margin: auto; padding: 1rem; overflow-wrap: anywhere">
<h1>The site did not build</h1><pre style="white-space: pre-wrap">{}</pre>
<p>Put that right and save the file. This page then comes back by itself.</p></body></html>"""


def show_failed_rebuilds(server: LiveReloadServer) -> None:
    build, page, building = server.builder, Path(server.root) / _NAME, Lock()

    def rebuild() -> None:
        with building:
            page.unlink(missing_ok=True)
            if faults := _faults_of(build):
                page.write_text(_PAGE.format(escape("\n\n".join(faults))), encoding="utf-8")

    def respond(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["PATH_INFO"].endswith(("/", ".html")):
            with building:
                if page.exists():
                    environ["PATH_INFO"] = server.mount_path.encode().decode("latin-1") + _NAME
        return server.serve_request(environ, start_response)

    server.builder = rebuild
    server.set_app(respond)


def _faults_of(build: Callable[[], None]) -> list[str]:
    """MkDocs logs what went wrong, and then raises an error that says only that something did."""
    said = BufferingHandler(1000)
    said.setLevel(logging.WARNING)
    logging.getLogger("mkdocs").addHandler(said)
    try:
        build()
        return []
    except Exception as error:
        if not isinstance(error, Abort) or not said.buffer:
            log.error(str(error) or repr(error), exc_info=not isinstance(error, ClickException))
        return [record.getMessage() for record in said.buffer] or [repr(error)]
    finally:
        logging.getLogger("mkdocs").removeHandler(said)
