"""Finds `::: kind name` blocks and `{{ odds … }}` figures in Markdown, and says where one is wrong."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from textwrap import indent
from typing import NamedTuple

from roundshot.errors import InputError, quoted, suggestion
from roundshot.inputs.reading import field_name
from roundshot.words import listed
from roundshot_site.errors import BuildError
from roundshot_site.markdown.rule_page import RulePage

_OPENING = re.compile(r"( *)::: *(\S*) *(.*?) *")
_FENCE = re.compile(r" *(`{3,}|~{3,})")
_CODE_OR_FIGURE = re.compile(
    r"(`+).*?\1|\{\{ *odds +(?P<figure>.*?) *\}\}|(?P<unclosed>\{\{ *odds\b)|\{\{ *(?P<bare>[\w-]+)\."
)


class Block(NamedTuple):
    name: str
    options: dict[str, str]


Directive = Callable[[Block, RulePage], str]


def expand_blocks(
    markdown: str,
    page: RulePage,
    first_line: int,
    directives: Mapping[str, Directive],
    figure: Callable[[str, RulePage], str],
) -> str:
    def written(found: re.Match[str]) -> str:
        if found["unclosed"]:
            raise InputError("", "This figure is not closed. End it with '}}' on the same line.")
        if found["bare"] in page.catalogue.calculators:
            raise InputError("", f"Put 'odds' first, as in {{{{ odds {found['bare']}.result }}}}.")
        return figure(found["figure"], page) if found["figure"] else found[0]

    lines, done, at, fence = markdown.split("\n"), [], 0, ""
    while at < len(lines):
        line, number = lines[at], first_line + at
        at += 1
        if mark := _FENCE.match(line):
            fence = "" if fence and mark[1].startswith(fence) else fence or mark[1]
        opening = _OPENING.fullmatch(line.expandtabs(4))
        if fence or mark:
            done.append(line)
        elif opening and opening[2]:
            margin, kind, name = opening.groups()
            end = at
            while end < len(lines) and lines[end].strip():
                end += 1
            places: dict[str, int] = {}
            with _located(page, number, places):
                if kind not in directives:
                    hint = suggestion(kind, directives) or f" Use {listed(list(directives))}."
                    raise InputError("", f"There is no block called {quoted(kind)}.{hint}")
                options, used = _options(lines[at:end], len(margin), number, places)
                done += ["", indent(directives[kind](Block(name, options), page), margin), ""]
            at += used
        else:
            with _located(page, number, {}):
                done.append(_CODE_OR_FIGURE.sub(written, line))
    return "\n".join(done)


def _options(lines: list[str], margin: int, opening_line: int, places: dict[str, int]) -> tuple[dict[str, str], int]:
    """The `name: value` lines under a block, and their number. Values stay text: YAML would read `no` as false."""
    options: dict[str, str] = {}
    for line in lines:
        text = line.expandtabs(4)
        name, colon, value = (part.strip() for part in text.partition(":"))
        indented = text.startswith(" " * (margin + 1))
        if not indented and not (colon and name.replace("-", "_").isidentifier()):
            break
        places[name] = places[field_name(name)] = opening_line + len(options) + 1
        if not indented or not colon or not name:
            raise InputError(name, "Write each value on its own indented line, as 'name: value'.")
        if name in options:
            raise InputError(name, "This is given twice. Keep one.")
        options[name] = value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value
    return options, len(options)


@contextmanager
def _located(page: RulePage, line: int, places: Mapping[str, int]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        text = error.problem if error.field in ("", "calculator") else str(error)
        raise BuildError(f"{page.file.src_uri}:{places.get(error.field, line)}: {text}") from error
    except BuildError as error:
        raise BuildError(f"{page.file.src_uri}:{line}: {error}") from error
