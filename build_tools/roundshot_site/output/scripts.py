"""Joins the browser's ES modules into classic scripts, which also run from `file://`. It needs no Node."""

import re
from collections import Counter
from pathlib import Path

from roundshot_site.errors import BuildError

BROWSER = Path(__file__).parents[1] / "browser"

_IMPORT = re.compile(r'^import\s+(?:\{[^}]*\}\s+from\s+)?"([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:\{\};\n)?", re.MULTILINE)
_TOP_LEVEL_NAME = re.compile(r"^(?:async )?(?:function|class|const|let) (\w+)", re.MULTILINE)
_WHOLE_LINE_COMMENT = re.compile(r"^[ \t]*(?:/\*\*(?:(?!\*/).)*\*/|//[^\n]*)[ \t]*\n", re.MULTILINE | re.DOTALL)


def script(entry: str) -> str:
    """One module and all that it imports, in one scope."""
    bodies: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in bodies:
            source = path.read_text(encoding="utf-8")
            for imported in _IMPORT.findall(source):
                add((path.parent / imported).resolve())
            bodies[path] = _WHOLE_LINE_COMMENT.sub("", _EXPORT.sub("", _IMPORT.sub("", source)))

    add((BROWSER / "js" / entry).resolve())
    joined = "".join(bodies.values())
    if twice := [name for name, count in Counter(_TOP_LEVEL_NAME.findall(joined)).items() if count > 1]:
        raise BuildError(f"{entry}: two of its modules declare '{twice[0]}'. Rename one.")
    return f'(() => {{\n"use strict";\n{joined}}})();\n'


def stylesheet() -> str:
    """Every stylesheet as one. Later rules win, so the theme's come first and those for print last."""
    order = ["theme", "pages", "widget", "figures", "offline", "search"]
    order += sorted({path.stem for path in (BROWSER / "css").glob("*.css")} - {*order, "print"})
    return "\n".join((BROWSER / "css" / f"{name}.css").read_text(encoding="utf-8") for name in (*order, "print"))
