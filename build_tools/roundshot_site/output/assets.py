"""The files that Roundshot adds to a site, and the tags that link each page to them."""

import json
import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from hashlib import sha256
from html import escape
from pathlib import Path

from roundshot.inputs.presets import MOST_IN_A_SHORT_LIST
from roundshot_site.output import licences, portable
from roundshot_site.output.long_menus import LongMenus
from roundshot_site.output.python import runtime
from roundshot_site.output.python.bundle import bundles
from roundshot_site.output.python.parts import PartsWanted
from roundshot_site.output.scripts import BROWSER, script, script_and_extras, stylesheet
from roundshot_site.output.zips import packed
from roundshot_site.project.loading import Club

FOLDER = "assets/roundshot/"
LICENCES = f"{FOLDER}licences.html"
# Elements that few pages hold, and the module that defines each. Only such a page fetches it.
ON_DEMAND: dict[str, str] = {"roundshot-dice": "dice/index.js", "roundshot-battle": "battle/index.js"}


def uses_python(html: str) -> bool:
    return bool(re.search(r"<roundshot-| data-figure=", html))


def _hashed(name: str, content: bytes) -> str:
    stem, suffix = name.split(".")
    return f"{FOLDER}{stem}.{sha256(content).hexdigest()[:12]}.{suffix}"


@lru_cache(1)
def _page_scripts(_sources: tuple[bytes, ...]) -> list[str]:
    """Under `serve`, they are joined again only if one of their sources has changed."""
    return script_and_extras("page.js", ON_DEMAND.values())


class Assets:
    """A file's name holds its hash, so a page can only ever load the scripts and calculators that it was built with."""

    def __init__(
        self, club: Club, games: Collection[str], *, local_pyodide: str | None, compile: bool, portable_copy: bool
    ) -> None:
        self.portable, self.home = portable_copy, "index.html" if portable_copy else ""
        self._files = {FOLDER + icon.name: icon.read_bytes() for icon in (BROWSER / "icons").iterdir()}
        self._style = self._add("style.css", stylesheet())
        page, *extras = _page_scripts(tuple(path.read_bytes() for path in sorted((BROWSER / "js").rglob("*.js"))))
        paths = {tag: self._add(f"{tag}.js", code) for tag, code in zip(ON_DEMAND, extras, strict=True)}
        menus = LongMenus(club.catalogue, FOLDER)
        self._files |= menus.scripts
        built = {"roundshotOnDemand": paths, "roundshotLongMenus": menus.about, "roundshotListed": MOST_IN_A_SHORT_LIST}
        self._script = self._add("page.js", f"Object.assign(globalThis, {json.dumps(built)});\n{page}")
        self._head_start = script("python/head-start.js")

        pyodide = runtime.fetch(club.root / local_pyodide if local_pyodide else None)
        parts = bundles(pyodide, club, compile, games, menus.modules)
        self._wanted = PartsWanted(club.catalogue, parts.keys())
        # A host might unpack a file named .gz, and would not compress a .zip.
        hosted = {name: packed(content) for name, content in parts.items()}
        paths = {name: _hashed(f"python/{name}.bin", content) for name, content in hosted.items()}
        parts["wasm"] = hosted["wasm"] = (pyodide / runtime.WASM).read_bytes()
        paths["wasm"] = f"{FOLDER}pyodide-{runtime.VERSION}/{runtime.WASM}"
        listed = {name: {"path": paths[name], "size": len(content)} for name, content in parts.items()}
        # Pyodide looks for an iPad as its script is read.
        pyodide_scripts = script("python/ipad-worker.js")
        pyodide_scripts += "".join((pyodide / name).read_text("utf-8") + "\n" for name in runtime.SCRIPTS)
        if not self.portable:
            # Apart from the worker's own script, so that it can ask for the runtime while these are on their way.
            self._pyodide = self._add("pyodide.js", pyodide_scripts)
            listed["pyodide"] = {"path": self._pyodide}
        worker = f"self.roundshotFiles = {json.dumps(listed)};\n{script('python/worker.js')}"
        search = script("search/worker.js")
        self._files[FOLDER + "NOTICE.txt"] = runtime.NOTICE.encode()
        if self.portable:
            self._python = {"payload": self._add("python.js", portable.python_payload(pyodide_scripts + worker, parts))}
            self.search = self._add("search.js", portable.search_loader(search))
        else:
            self._files |= {paths[name]: content for name, content in hosted.items()}
            self._python = {"worker": self._add("worker.js", worker)}
            self.search = self._add("search.js", search)
            self._files["service-worker.js"] = script("offline/service-worker.js").encode()
        self._python["script"] = self._script

    def _add(self, name: str, content: str | bytes) -> str:
        data = content.encode() if isinstance(content, str) else content
        self._files[path := _hashed(name, data)] = data
        return path

    def write(self, site: Path, theme_licences: Mapping[str, str]) -> None:
        self._files[LICENCES] = licences.page(theme_licences, self.home).encode()
        for path, content in self._files.items():
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_bytes(content)

    def first_tags(self, html: str, root: str) -> str:
        """These go ahead of the stylesheets, so that Python starts while the page is still being laid out."""
        tags = f'<script async src="{root}{self._script}"></script>'
        if not uses_python(html):
            return tags
        if not self.portable:
            files = f'data-worker="{root}{self._python["worker"]}" data-pyodide="{root}{self._pyodide}"'
            tags = f"<script {files}>{self._head_start}</script>{tags}"
        build, wanted = (escape(json.dumps(each)) for each in (self._python, self._wanted.by(html)))
        return f'<meta name="roundshot-python" content="{build}" data-parts="{wanted}">{tags}'

    def links(self, root: str) -> str:
        links = {"stylesheet": self._style}
        if not self.portable:
            links |= {"manifest": "manifest.webmanifest", "apple-touch-icon": f"{FOLDER}icon-192.png"}
        return "".join(f'<link rel="{kind}" href="{root}{path}">' for kind, path in links.items())
