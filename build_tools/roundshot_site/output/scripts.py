"""Joins the browser's ES modules into classic scripts, which also run from `file://`. It needs no Node."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from roundshot_site.errors import BuildError

BROWSER = Path(__file__).parents[1] / "browser"

_JAVASCRIPT = Language(tree_sitter_javascript.language())


def script(entry: str, folder: Path = BROWSER / "js") -> str:
    """A module and all that it imports. Each becomes a function that is called once, and returns its exports."""
    modules: dict[Path, _Module] = {}
    _Module((folder / entry).resolve(), modules, ())
    return _enclosed([module.code for module in modules.values()])


def script_and_extras(entry: str, extras: Iterable[str], folder: Path = BROWSER / "js") -> list[str]:
    """A script, and then one for each extra, which runs after it and shares its modules instead of repeating them."""
    shared: dict[Path, _Module] = {}
    _Module((folder / entry).resolve(), shared, ())
    names = f"{{ {', '.join(module.name for module in shared.values())} }}"
    joined = [_enclosed([*(module.code for module in shared.values()), f"globalThis.roundshotModules = {names};\n"])]
    for extra in extras:
        _Module((folder / extra).resolve(), modules := dict(shared), ())
        own = [module.code for path, module in modules.items() if path not in shared]
        joined.append(_enclosed([f"const {names} = globalThis.roundshotModules;\n", *own]))
    return joined


def _enclosed(code: Iterable[str]) -> str:
    return f'(() => {{\n"use strict";\n{"".join(code)}}})();\n'


def stylesheet() -> str:
    """Every stylesheet as one. Later rules win, so the theme's come first and those for print last."""
    order = ["theme", "pages", "controls", "widget", "figures", "offline", "", "print"]

    def place(path: Path) -> tuple[int, Path]:
        name = path.relative_to(BROWSER / "css").parts[0].removesuffix(".css")
        return order.index(name if name in order else ""), path

    return "\n".join(path.read_text(encoding="utf-8") for path in sorted((BROWSER / "css").rglob("*.css"), key=place))


class _Module:
    """Adds itself to `joined`, after the modules that it imports. What would change its meaning is refused."""

    def __init__(self, path: Path, joined: dict[Path, "_Module"], importers: tuple[Path, ...]) -> None:
        self.path, self.joined, self.importers = path, joined, (*importers, path)
        self.exports: list[str] = []
        self.imports = ""
        source = path.read_bytes()
        for start, end, text in reversed(list(self._edits(Parser(_JAVASCRIPT).parse(source).root_node))):
            source = source[:start] + text + source[end:]
        self.name = f"$module{len(joined)}"
        body = f"{self.imports}{source.decode()}\nreturn {{ {', '.join(self.exports)} }};"
        self.code = f"const {self.name} = (() => {{\n{body}\n}})();\n"
        joined[path] = self

    def _edits(self, node: Node, in_function: bool = False) -> Iterator[tuple[int, int, bytes]]:
        children = node.children
        if node.is_error or node.is_missing:
            raise self._refusal(node, "a syntax error")
        if node.type == "comment":
            # A line break inside a comment can end a statement.
            yield node.start_byte, node.end_byte, b"\n" if "\n" in _text(node) else b" "
        elif node.type == "import_statement" and not node.has_error:
            self._import(node)
            yield node.start_byte, node.end_byte, b";"
            children = []
        elif node.type == "export_statement":
            children = self._export(node)
            yield node.start_byte, children[0].start_byte if children else node.end_byte, b";"
        elif node.type == "import":
            # An address that is worked out as the script runs is a file of the built site, and none of these modules.
            given = node.next_named_sibling
            if not given or given.type != "arguments" or _within(given, "string"):
                raise self._refusal(node, "import() or import.meta")
            children = []
        elif node.type == "await" and not in_function:
            raise self._refusal(node, "an await outside a function")
        for child in children:
            yield from self._edits(child, in_function or "function" in node.type or node.type == "method_definition")

    def _import(self, node: Node) -> None:
        path = (self.path.parent / _text(node.child_by_field_name("source"))[1:-1]).resolve()
        if path in self.importers or not path.is_file():
            raise self._refusal(node, "a circle of imports" if path.is_file() else "an import of a missing file")
        other = self.joined.get(path) or _Module(path, self.joined, self.importers)
        for form in (each for clause in _within(node, "import_clause") for each in clause.named_children):
            if form.type == "identifier":
                raise self._refusal(node, "a default import")
            if form.type == "namespace_import":
                self.imports += f"const {_text(form.named_children[-1])} = {other.name};\n"
            for each in _within(form, "import_specifier"):
                name, alias = _text(each.children[0]), _text(each.children[-1])
                if name not in other.exports:
                    raise self._refusal(each, f"an import of '{name}', which {path.name} does not export,")
                self.imports += f"const {alias} = {other.name}.{name};\n"

    def _export(self, node: Node) -> list[Node]:
        """The declaration that follows the word. `export {}` has none, and only marks a file as a module."""
        if _text(node).rstrip(";") == "export {}":
            return []
        if (declared := node.child_by_field_name("declaration")) and not _within(node, "default"):
            names = [
                each.child_by_field_name("name") for each in _within(declared, "variable_declarator") or [declared]
            ]
            # Importers get a copy, so they would never see a variable change.
            if declared.children[0].type not in ("let", "var") and all(_text(each).isidentifier() for each in names):
                self.exports += map(_text, names)
                return [declared]
        raise self._refusal(node, "an export that is not 'export function', 'export class' or 'export const name'")

    def _refusal(self, node: Node, what: str) -> BuildError:
        return BuildError(f"{self.path}:{node.start_point.row + 1}: {what} cannot be joined into one script.")


def _within(node: Node, kind: str) -> list[Node]:
    return [child for child in node.children if child.type == kind]


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""
