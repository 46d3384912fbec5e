"""The files that Roundshot adds to a site, and the tags that link each page to them."""

import json
import re
from hashlib import sha256
from html import escape
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.utils import get_relative_url

from roundshot_site.host.config import RoundshotConfig
from roundshot_site.output import portable
from roundshot_site.output.python import runtime
from roundshot_site.output.python.bundle import bundles
from roundshot_site.output.scripts import BROWSER, script, stylesheet
from roundshot_site.project.loading import Club

FOLDER = "assets/roundshot/"
_CHARSET = '<meta charset="utf-8">'
_SEARCH_WORKER = re.compile(r'(?<="search": ")[^"]*workers/search[^"]*')
_THEME_SCRIPT = re.compile(r'<script src="([^"]*assets/javascripts/bundle\.[^"]*)"></script>')


class Assets:
    """A file's name holds its hash, so a page can only ever load the scripts and calculators that it was built with."""

    def __init__(self, club: Club, settings: RoundshotConfig, config: MkDocsConfig, files: Files) -> None:
        self.site = Path(config.site_dir)
        self._portable, self._site_url = settings.portable, config.site_url or ""
        self._files = {FOLDER + icon.name: icon.read_bytes() for icon in (BROWSER / "icons").iterdir()}
        self._pages = sorted(file.url.removeprefix("./") for file in files.documentation_pages())
        self._style = self._add("style.css", stylesheet())
        self._script = self._add("page.js", script("page.js"))
        self._head_start = script("python/head-start.js")
        self._instant = script("theme/instant-navigation.js")
        # A club's own scripts may count on the theme's having run first.
        self._waiting = "" if config.extra_javascript else script("theme/after-the-answer.js")

        pyodide = runtime.fetch(club.root / settings.pyodide if settings.pyodide else None)
        stdlib, calculators = bundles(pyodide, club, settings.compile)
        parts = {runtime.WASM: (pyodide / runtime.WASM).read_bytes()}
        # As one script, Pyodide is parsed while the worker would otherwise wait for the page.
        pyodide_scripts = "".join((pyodide / name).read_text("utf-8") + "\n" for name in runtime.SCRIPTS)
        worker, search = pyodide_scripts + script("python/worker.js"), script("search/worker.js")
        self._files[FOLDER + "NOTICE.txt"] = runtime.NOTICE.encode()
        if self._portable:
            parts |= {"stdlib": stdlib, "calculators": calculators}
            self._python = {"payload": self._add("python.js", portable.python_payload(worker, parts))}
            self._search = self._add("search.js", portable.search_loader(search))
        else:
            folder = f"{FOLDER}pyodide-{runtime.VERSION}/"
            self._files |= {folder + name: content for name, content in parts.items()}
            self._python = {
                "worker": self._add("worker.js", worker),
                "pyodide": folder,
                "stdlib": self._add("stdlib.zip", stdlib),
                "calculators": self._add("calculators.zip", calculators),
            }
            self._search = self._add("search.js", search)
            self._files["service-worker.js"] = script("offline/service-worker.js").encode()
        self._python["script"] = self._script

    def _add(self, name: str, content: str | bytes) -> str:
        data = content.encode() if isinstance(content, str) else content
        stem, suffix = name.split(".")
        path = f"{FOLDER}{stem}.{sha256(data).hexdigest()[:12]}.{suffix}"
        self._files[path] = data
        return path

    def write(self) -> None:
        for path, content in self._files.items():
            (self.site / path).parent.mkdir(parents=True, exist_ok=True)
            (self.site / path).write_bytes(content)

    def link_page(self, html: str, url: str) -> str:
        return self._link(html, get_relative_url("x", url).removesuffix("x"))

    def link_not_found_page(self, html: str) -> str:
        return self._link(html, urlsplit(self._site_url).path or "/")

    def _link(self, html: str, root: str) -> str:
        uses_python = "<roundshot-odds" in html or "<roundshot-roll" in html
        # Ahead of the stylesheets, so that Python starts while the page is still being laid out.
        early = f'<script async src="{root}{self._script}"></script>'
        if uses_python and not self._portable:
            early = f'<script data-worker="{root}{self._python["worker"]}">{self._head_start}</script>{early}'
        if uses_python:
            early = f'<meta name="roundshot-python" content="{escape(json.dumps(self._python))}">{early}'
        html = html.replace(_CHARSET, _CHARSET + early, 1)
        html = _THEME_SCRIPT.sub(lambda tag: self._round_theme(tag, root, uses_python), html, 1)

        links = f'<link rel="stylesheet" href="{root}{self._style}">'
        if not self._portable:
            html = _SEARCH_WORKER.sub(root + self._search, html, 1)
            links += f'<link rel="manifest" href="{root}manifest.webmanifest">'
            links += f'<link rel="apple-touch-icon" href="{root}{FOLDER}icon-192.png">'
        # Straight after the theme's own styles, so that a club's extra_css still has the last word.
        palette = re.search(r'<link rel="stylesheet" href="[^"]*palette[^"]*">', html)
        at = palette.end() if palette else html.index("</head>")
        return html[:at] + links + html[at:]

    def _round_theme(self, tag: re.Match[str], root: str, uses_python: bool) -> str:
        """The theme's script tag, with what must run before it."""
        if self._portable:
            return f'<script src="{root}{self._search}"></script>{tag[0]}'
        theme = f'<script data-src="{tag[1]}">{self._waiting}</script>' if uses_python and self._waiting else tag[0]
        return f'<script data-pages="{escape(json.dumps(self._pages))}">{self._instant}</script>{theme}'
