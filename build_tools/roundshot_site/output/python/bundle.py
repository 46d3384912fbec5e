"""Makes the archives that the worker imports from, one for each part."""

import json
from collections.abc import Collection, Mapping
from importlib.resources import files
from pathlib import Path

from roundshot.calculating.catalogue import GAMES, SHARED, Catalogue, module_of_game
from roundshot_site.errors import log
from roundshot_site.output.python import shipped, stdlib
from roundshot_site.output.python.bytecode import can_compile, compiled
from roundshot_site.output.python.imports import check_imports
from roundshot_site.output.python.parts import sorted_into_parts
from roundshot_site.output.python.runtime import PYTHON
from roundshot_site.output.zips import stored
from roundshot_site.project.loading import LIBRARY, Club, python_files


def bundles(
    pyodide: Path, club: Club, compile: bool, games: Collection[str], data: Mapping[str, str] | None = None
) -> dict[str, bytes]:
    """Of the built-in games, only these are shipped. `data` is the source of modules that are each a part."""
    standard, ours = stdlib.trimmed(pyodide), our_sources()
    own = _sources(club.folder) if club.folder else {}
    unused = {*GAMES} - {*games}
    if not games and not any(SHARED.encode() in source for source in own.values()):
        unused.add(SHARED)
    left_out = tuple(f"roundshot/{each}/" for each in unused)
    # Our own files are checked by a test, which spares every build the second that it takes.
    check_imports(own, stdlib.module_names(path for path in standard | ours | own if not path.startswith(left_out)))

    if compile and can_compile():
        # Each is cached apart, as each changes more often than the last.
        standard, ours = compiled(standard, bare=True), compiled(ours, bare=True)
        own = own and compiled(own)
    elif compile:
        log.info(f"Shipping Python sources. A site built with Python {PYTHON[0]}.{PYTHON[1]} starts faster.")

    parts = sorted_into_parts({path: each for path, each in (standard | ours).items() if not path.startswith(left_out)})
    finder = {path: parts["core"].pop(path) for path in ours if path.startswith("roundshot_parts.")}
    data = {**own_game_modules(club.catalogue), **(data or {})}
    parts |= {name: {f"{name}.py": source.encode()} for name, source in data.items()}
    if own:
        parts["club"] = own
    listed = {part: " ".join(map(stdlib.module_name, held)) for part, held in parts.items()}
    # A plain start runs on this one alone, so it repeats the others' share of the standard library.
    parts["stdlib"] = standard
    index = f"PARTS = {listed!r}\nINDEX = {json.dumps(club.catalogue.index(games))!r}\n"
    parts["site"] = finder | {"roundshot_index.py": index.encode()}
    return {part: stored(held) for part, held in parts.items()}


def own_game_modules(catalogue: Catalogue) -> dict[str, str]:
    return {module_of_game(id): f"GAME = {json.dumps(data)!r}\n" for id, data in catalogue.own_games.items()}


def our_sources() -> dict[str, bytes]:
    # The rest of segno draws pictures, with modules that the browser lacks.
    encoder = {f"segno/{name}": (files("segno") / name).read_bytes() for name in ("consts.py", "encoder.py")}
    top_level = {path.name: path.read_bytes() for path in Path(shipped.__file__).parent.glob("[!_]*.py")}
    return _sources(LIBRARY) | encoder | {"segno/__init__.py": b""} | top_level


def _sources(package: Path) -> dict[str, bytes]:
    found = {path.parts[len(package.parts) - 1 :]: path.read_bytes() for path in python_files(package)}
    # Python imports a folder from a zip only if it is a package.
    packages = {(*parts[:depth], "__init__.py"): b"" for parts in found for depth in range(1, len(parts))}
    return {"/".join(parts): source for parts, source in (packages | found).items()}
