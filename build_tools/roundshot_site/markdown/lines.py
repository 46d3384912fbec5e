"""A page's source, line by line, for what must be known before any page is converted."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from roundshot_site.project.source import ODD_SPACES

_HIDDEN = re.compile(
    r"^[ >]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)^[ >]*(?P=fence) *$|(?P<span>`[^`\n]+`)|<!--(?s:.*?)-->",
    re.MULTILINE,
)
_HOLDS_BLOCKS = re.compile(r"(?:!!!|\?\?\?\+?|===|[-*+:]|\d+\.|\[\^.+\]:) |<")


class Line(NamedTuple):
    """`margin` is its indent, with the marks of any quotation that it stands in."""

    margin: str
    text: str


# Several readers go through each page in turn, and again after an edit to any other.
@lru_cache(2048)
def lines_of(source: str) -> list[Line]:
    """Fenced code and comments are left blank."""
    plain = source.translate(ODD_SPACES).expandtabs(4)
    shown = _HIDDEN.sub(lambda found: found["span"] or "\n" * found[0].count("\n"), plain)
    return [Line(line[: len(line) - len(text := line.lstrip(" >"))], text.rstrip()) for line in shown.split("\n")]


def is_code(lines: Sequence[Line], at: int) -> bool:
    """Whether a line is indented as an example, and not as part of a list or a box."""
    depth = len(lines[at].margin)
    if len(lines[at].margin.rpartition("> ")[2]) < 4:
        return False
    above = next((line for line in reversed(lines[:at]) if line.text and len(line.margin) <= depth - 4), None)
    return not (above and _HOLDS_BLOCKS.match(above.text) and depth - len(above.margin) < 8)
