"""Builds a site aside and then moves it into place, so that a failed build harms nothing."""

import json
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, is_zipfile

from mkdocs.commands.build import build
from mkdocs.commands.serve import serve as serve_site
from mkdocs.config import load_config

from roundshot_site.errors import BuildError
from roundshot_site.host.plugin import RoundshotPlugin
from roundshot_site.output.zips import zipped

# Lists the files that a build wrote. Only those are ever replaced or removed.
MARKER = ".roundshot-site"
_ZIP_MARKER = b"Made by roundshot build --portable. Extract it all, then open index.html."


@contextmanager
def messages_shown() -> Iterator[None]:
    # This project pins MkDocs 1, so the theme's notice about version 2 does not apply.
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    log, handler = logging.getLogger("mkdocs"), logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(levelname)-7s %(message)s"))
    # MkDocs builds in a temporary folder, whose name would only mislead.
    handler.addFilter(lambda record: not record.getMessage().startswith(("Cleaning site", "Building documentation to")))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)


def serve(config_file: Path, address: str) -> None:
    serve_site(str(config_file), dev_addr=address, livereload=True)


def build_folder(config_file: Path, out: Path, site_url: str | None) -> None:
    before = _made_earlier(out)
    with _staged(config_file, out, site_url, portable=False) as site:
        files = _listed(site)
        for path in set(files) - set(before):
            if (out / path).exists():
                raise BuildError(f"{out / path} was not made by a build, and this one would replace it. Move it first.")
        out.mkdir(parents=True, exist_ok=True)
        _mark(out, sorted({*before, *files}))
        # Pages go in after the files that they load, and the offline list last, so a visitor never meets half a site.
        for path in sorted(files, key=lambda path: (path == "offline.json", path.endswith(".html"))):
            (out / path).parent.mkdir(parents=True, exist_ok=True)
            partial = (out / path).with_name(".roundshot-part")
            shutil.copyfile(site / path, partial)
            partial.replace(out / path)
    for path in set(before) - set(files):
        (out / path).unlink(missing_ok=True)
        for folder in Path(path).parents[:-1]:
            with suppress(OSError):
                (out / folder).rmdir()
    _mark(out, files)


def build_zip(config_file: Path, out: Path, site_url: str | None) -> None:
    if out.suffix.lower() != ".zip":
        raise BuildError(f"A portable copy is a zip file. Use a name such as --out {out.stem or 'rules'}.zip")
    if out.exists() and not _is_portable_copy(out):
        raise BuildError(f"{out} already exists, and is not a portable copy. Choose another name, or move it.")
    with _staged(config_file, out, site_url, portable=True) as site:
        content = zipped({path: (site / path).read_bytes() for path in _listed(site)}, _ZIP_MARKER)
    out.parent.mkdir(parents=True, exist_ok=True)
    partial = out.with_name(f".{out.name}.part")
    partial.write_bytes(content)
    partial.replace(out)


def _is_portable_copy(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return archive.comment == _ZIP_MARKER


def _listed(site: Path) -> list[str]:
    return sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())


def _mark(out: Path, files: list[str]) -> None:
    (out / MARKER).write_text(json.dumps({"version": 1, "files": files}), encoding="utf-8")


def _made_earlier(out: Path) -> list[str]:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return []
    try:
        files = json.loads((out / MARKER).read_text(encoding="utf-8"))["files"]
        return [path for path in files if (out / path).resolve().is_relative_to(out.resolve())]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BuildError(
            f"{out} holds files that roundshot build did not make, so it is left alone. Choose a new or empty folder."
        ) from error


@contextmanager
def _staged(config_file: Path, out: Path, site_url: str | None, portable: bool) -> Iterator[Path]:
    with TemporaryDirectory() as stage:
        config = load_config(str(config_file), site_dir=stage, site_url=site_url, strict=True)
        plugin = config.plugins.get("roundshot")
        if not isinstance(plugin, RoundshotPlugin):
            raise BuildError(f"{config_file} does not list 'roundshot' among its plugins. Add it.")
        if out.resolve().is_relative_to(Path(config.docs_dir).resolve()):
            raise BuildError(f"{out} is among the site's own pages. Choose a place outside {config.docs_dir}.")
        if portable:
            plugin.config.portable, config.use_directory_urls = True, False
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
        yield Path(stage)
