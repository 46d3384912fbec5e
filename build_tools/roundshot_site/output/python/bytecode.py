"""Compiles Python files with `pyodide py-compile`, where this Python's bytecode will run there."""

import os
import subprocess
import sys
from collections.abc import Mapping
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, is_zipfile

from roundshot_site.errors import BuildError
from roundshot_site.output.python.cache import cache_folder, keep
from roundshot_site.output.python.runtime import PYTHON
from roundshot_site.output.zips import zipped

# Every edit to a calculator makes a bundle, so only the most recently used are kept.
_MOST_CACHED = 40


def can_compile() -> bool:
    return sys.version_info[:2] == PYTHON and find_spec("pyodide_build") is not None


def compiled(sources: Mapping[str, bytes]) -> bytes:
    key = sha256()
    for path in sorted(sources):
        key.update(path.encode() + sha256(sources[path]).digest())
    cached = cache_folder() / "bytecode" / f"{key.hexdigest()}.zip"
    if is_zipfile(cached):
        cached.touch()
        return cached.read_bytes()
    content = zipped(_py_compile(sources))
    keep(cached, content)
    for old in sorted(cached.parent.glob("*.zip"), key=lambda path: path.stat().st_mtime)[:-_MOST_CACHED]:
        old.unlink(missing_ok=True)
    return content


def _py_compile(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        archive = Path(scratch) / "bundle.zip"
        archive.write_bytes(zipped(sources))
        done = subprocess.run(
            [sys.executable, "-m", "pyodide_cli", "py-compile", "--keep", "--silent", archive.name],
            cwd=scratch,
            # With a fixed date, bytecode records its source's hash in place of the time.
            env=os.environ | {"SOURCE_DATE_EPOCH": "1577836800", "PYTHONHASHSEED": "0"},
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            raise BuildError(
                f"pyodide py-compile failed. Set the plugin's 'compile: false' to ship sources.\n{done.stderr[-2000:]}"
            )
        with ZipFile(archive) as result:
            return {path: result.read(path) for path in result.namelist()}
