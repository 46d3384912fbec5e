"""Finds the dice tables in a page's source, so that a rule on any page can roll on them."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from roundshot.dice.tables import DiceTable
from roundshot_site.markdown.dice_tables.reading import MARKS, NotRollable, dice_unnamed, read_chart, roll_in
from roundshot_site.markdown.lines import is_code, lines_of

_RULED = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+")


class Found(NamedTuple):
    """Either the `table`, or the `problem` that keeps it plain. `line` is its heading's, or that of the problem."""

    id: str
    line: int
    table: DiceTable | None
    problem: str
    opted_out: bool


def marks_in(text: str) -> tuple[str, bool] | None:
    """The id that a line after a table gives it, and whether it keeps the table plain."""
    if not (found := MARKS.fullmatch(text.strip())):
        return None
    marks = re.findall(r"[#.][\w-]+", found[1])
    return next((each[1:] for each in marks if each[0] == "#"), ""), ".plain" in marks


def dice_tables_in(source: str) -> Iterator[Found]:
    lines = lines_of(source)
    for at, line in enumerate(lines[:-1]):
        if not _RULED.fullmatch(lines[at + 1].text):
            continue
        headings = _cells(line.text)
        if len(headings) < 2:
            continue
        roll, unnamed = roll_in(headings[0]), dice_unnamed(headings[0])
        if not (roll or unnamed) or is_code(lines, at):
            continue
        below = [each.text for each in lines[at + 2 :]]
        body = list(takewhile(lambda text: text and not marks_in(text), below))
        id, opted_out = marks_in(next(filter(None, below[len(body) :]), "")) or ("", False)
        if not roll:
            yield Found(id, at + 1, None, unnamed, opted_out)
            continue
        rows = [(_cells(text) + [""] * len(headings))[: len(headings)] for text in body]
        try:
            yield Found(id, at + 1, read_chart(roll, rows).as_table(id, headings, rows), "", opted_out)
        except NotRollable as fault:
            yield Found(id, at + 1 if fault.row < 0 else at + 3 + fault.row, None, fault.problem, opted_out)


def ids_in(source: str) -> Iterator[tuple[str, int]]:
    """Each id that has a line to itself, under a table or not, with that line."""
    lines = lines_of(source)
    for at, line in enumerate(lines):
        if (marks := marks_in(line.text)) and marks[0] and not is_code(lines, at):
            yield marks[0], at + 1


def _cells(text: str) -> list[str]:
    inside = re.sub(r"^\||(?<!\\)\|$", "", text)
    return [cell.strip() for cell in re.findall(r"((?:\\.|`[^`]*`|[^|])*)\|", f"{inside} |")]
