"""Makes the two archives that the worker imports from: the standard library, and the calculators."""

import json
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path

from roundshot.calculating.catalogue import GAMES, SHARED
from roundshot_site.errors import log
from roundshot_site.output.python import qr, stdlib
from roundshot_site.output.python.bytecode import can_compile, compiled
from roundshot_site.output.python.imports import check_imports
from roundshot_site.output.python.runtime import PYTHON
from roundshot_site.output.zips import zipped
from roundshot_site.project.loading import LIBRARY, Club, python_files


def bundles(pyodide: Path, club: Club, compile: bool, games: Collection[str]) -> tuple[bytes, bytes]:
    """Of the built-in games, only these are shipped."""
    library, calculators = stdlib.trimmed(pyodide), _sources(LIBRARY) | _qr_sources()
    own = _sources(club.folder) if club.folder else {}
    unused = {*GAMES} - {*games}
    if not games and not any(SHARED.encode() in source for source in own.values()):
        unused.add(SHARED)
    left_out = tuple(f"roundshot/{each}/" for each in unused)
    calculators = {path: source for path, source in calculators.items() if not path.startswith(left_out)} | own
    # Our own files are checked by a test, which spares every build the second that it takes.
    check_imports(own, stdlib.module_names([*library, *calculators]))
    calculators["roundshot_index.py"] = f"INDEX = {json.dumps(club.catalogue.index(games))!r}\n".encode()

    pack = compiled if compile and can_compile() else zipped
    if compile and pack is zipped:
        log.info(f"Shipping Python sources. A site built with Python {PYTHON[0]}.{PYTHON[1]} starts faster.")
    return pack(library), pack(calculators)


def _sources(package: Path) -> dict[str, bytes]:
    found = {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in python_files(package)}
    # Python imports a folder from a zip only if it is a package.
    return {
        f"{parent}/__init__.py": b"" for path in found for parent in map(Path.as_posix, Path(path).parents[:-1])
    } | found


def _qr_sources() -> dict[str, bytes]:
    """The rest of segno draws pictures, with modules that the browser lacks."""
    encoder = {f"segno/{name}": (files("segno") / name).read_bytes() for name in ("consts.py", "encoder.py")}
    return encoder | {"segno/__init__.py": b"", "roundshot_qr.py": Path(qr.__file__).read_bytes()}
