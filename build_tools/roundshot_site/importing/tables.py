"""Makes each table a plain grid under one row of headings, which is all that Markdown has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain, takewhile

from bs4 import BeautifulSoup, Tag

from roundshot.errors import quoted
from roundshot_site.importing.tidying import BLOCKS, words
from roundshot_site.markdown.dice_tables.reading import NotRollable, dice_unnamed, read_chart, roll_in

_WIDEST = 100
# Each place holds a cell, and a merged cell is in every place that it covers.
Grid = list[list[Tag]]


def square_up(soup: BeautifulSoup, notes: list[str]) -> None:
    for table in soup.find_all("table"):
        for caption in table.find_all("caption", recursive=False):
            table.insert_before(_paragraphs(soup, caption.extract()))
        grid = _grid(soup, table)
        # A frame round some text, or round other tables, is only layout.
        if table.find("table") or len(grid) < 2 or len(grid[0]) < 2:
            table.replace_with(*(_paragraphs(soup, cell) for cell in _each_once(chain(*grid))), "")
            continue
        # Rows that run right across, above or below the rest, are a title and its notes.
        above = list(takewhile(_runs_across, grid[:-2]))
        below = list(takewhile(_runs_across, reversed(grid[len(above) + 2 :])))[::-1]
        grid = _upright(grid[len(above) : len(grid) - len(below)])
        plain = _plain_table(soup, grid)
        before, after = ([_paragraphs(soup, row[0]) for row in rows] for rows in (above, below))
        table.replace_with(*before, plain, *after)
        notes += _remarks(plain, grid)


def _paragraphs(soup: BeautifulSoup, cell: Tag) -> Tag:
    holder = soup.new_tag("div")
    holder.extend(list(cell.contents))
    return holder


def _grid(soup: BeautifulSoup, table: Tag) -> Grid:
    rows = table.find_all("tr", recursive=False)
    places: list[dict[int, Tag]] = [{} for _ in rows]
    numbered = Counter[int]()
    for at, row in enumerate(rows):
        for cell in row.find_all(["td", "th"], recursive=False):
            left = next(column for column in range(len(places[at]) + 1) if column not in places[at])
            for covered in places[at : at + _count(cell, "rowspan")]:
                covered |= dict.fromkeys(range(left, left + min(_count(cell, "colspan"), _WIDEST)), cell)
            # Word numbers a column by making each cell an empty item of one list.
            if not words(cell) and cell.select("ol > li"):
                numbered[left] += 1
                cell.string = str(numbered[left])
    width = max((column + 1 for row in places for column in row), default=0)
    grid = [[row[column] if column in row else soup.new_tag("td") for column in range(width)] for row in places]
    grid = [row for row in grid if any(map(_is_filled, row))]
    # Word leaves a sliver of a column wherever two rows' borders do not quite meet.
    real = [
        at for at in range(width) if any(_is_filled(row[at]) and (not at or row[at] is not row[at - 1]) for row in grid)
    ]
    return [[row[at] for at in real] for row in grid]


def _count(cell: Tag, name: str) -> int:
    text = str(cell.get(name, "")).strip()
    return max(1, int(text)) if text.isdecimal() and len(text) < 6 else 1


def _is_filled(cell: Tag) -> bool:
    return bool(words(cell) or cell.find("img"))


def _each_once(cells: Iterable[Tag]) -> list[Tag]:
    # Two tags are equal if they read alike.
    return list({id(cell): cell for cell in cells}.values())


def _runs_across(row: Sequence[Tag]) -> bool:
    return len(_each_once(row)) == 1


def _problem(rows: Sequence[Sequence[str]]) -> str | None:
    """Why it would gain no chances. Empty if it would, and None if it is not headed by a roll."""
    if not (roll := roll_in(rows[0][0])):
        return None
    try:
        read_chart(roll, rows[1:])
    except NotRollable as error:
        return error.problem
    return ""


def _upright(grid: Grid) -> Grid:
    """A dice table may have its rolls along the top."""
    turned = [list(column) for column in zip(*grid, strict=True)]
    as_it_is, as_turned = (_problem([[words(cell) for cell in row] for row in each]) for each in (grid, turned))
    return turned if as_it_is and as_turned == "" else grid


def _plain_table(soup: BeautifulSoup, grid: Grid) -> Tag:
    """A merged cell is repeated in each place, but rows that share a first heading or a roll become one."""
    is_dice = bool(roll_in(words(grid[0][0])))
    groups: list[Grid] = []
    for row in grid:
        carries_on = groups and (row[0] is groups[-1][0][0] or (is_dice and not _is_filled(row[0])))
        if carries_on and (is_dice or len(groups) == 1):
            groups[-1].append(row)
        else:
            groups.append([row])
    table = soup.new_tag("table")
    for group in groups:
        is_head, line = group is groups[0], table.append(soup.new_tag("tr"))
        assert isinstance(line, Tag)
        for at, column in enumerate(zip(*group, strict=True)):
            cell = soup.new_tag("th" if is_head else "td")
            for part in () if at and _runs_across(group[0]) else filter(_is_filled, _each_once(column)):
                cell.extend([soup.new_tag("br"), *copy(part).contents])
            _on_one_line(soup, cell, is_head)
            line.append(cell)
    return table


def _on_one_line(soup: BeautifulSoup, cell: Tag, is_head: bool) -> None:
    for item in cell.find_all("li"):
        place = len(item.find_previous_siblings("li")) + (_count(item.parent, "start") if item.parent else 1)
        (item.find("p") or item).insert(0, f"{place}. " if item.parent and item.parent.name == "ol" else "• ")
    for block in cell.find_all(BLOCKS):
        block.insert_before(soup.new_tag("br"))
        block.insert_after(soup.new_tag("br"))
        block.unwrap()
    for tag in cell.find_all(["strong", "br"]) if is_head else ():
        tag.replace_with(*tag.contents, " " * (tag.name == "br"))


def _remarks(table: Tag, grid: Grid) -> list[str]:
    rows = [[words(cell) for cell in row.find_all(["th", "td"])] for row in table.find_all("tr")]
    called, remarks = f"The table headed {quoted(', '.join(filter(None, rows[0])))}", []
    if len(_each_once(chain(*grid))) < len(grid) * len(grid[0]):
        remarks.append(f"{called} had merged cells, which a page cannot have. Their words are in each cell.")
    if problem := _problem(rows) or dice_unnamed(rows[0][0]):
        remarks.append(f"{called} will have no chances, as {problem}")
    return remarks
