"""Finds the headings, lists and tables in plain text, as a typist lays them out."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from roundshot_site.markdown.dice_tables.reading import roll_in

_ITEM = re.compile(r"( *)(?:[-*•◦▪·–]|(\d{1,3})[.)]) +(?=\S)")
_RULED = re.compile(r"[-=_+|: \t]*(?:---|===|___)[-=_+|: \t]*")
_TABS, _BARS, _SPACES = r" *\t\s*", r"\s*\|\s*", r"\s{2,}|\t"
# A few words by themselves, with no full stop.
_HEADING = re.compile(r"[\w'’-]+(?: [\w'’&-]+){0,4}")
# A line this long, before one that starts in lower case, was only wrapped.
_WRAPPED = 60
_LONGEST_TITLE = 70


def html_of(text: str) -> str:
    lines = [line.rstrip() for line in text.replace("\xa0", " ").lstrip("\ufeff").rstrip().splitlines()]
    html: list[str] = []
    blocks = [list(some) for _, some in groupby(lines, bool)]
    for block in blocks:
        filled, alone = block[0], len(block) == 1 and block is not blocks[-1]
        if filled and alone and not html and _is_title(block[0]):
            html.append(f"<h1>{escape(block[0])}</h1>")
        elif alone and block[0][:1].isupper() and _HEADING.fullmatch(block[0]):
            html.append(f"<h2>{escape(block[0])}</h2>")
        else:
            html += _parts(block) if filled else ["<p></p>"] * bool(html)
    return "".join(html)


def _is_title(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and line[0].isalnum() and line[-1] not in ".:;," and not _ITEM.match(line)


def _parts(lines: list[str]) -> Iterator[str]:
    """Some lines with no gap between them."""
    under = lines[1].strip() if lines[1:] else ""
    if re.fullmatch(r"={3,}|-{3,}", under) and not _cells(lines)[1] and any(map(str.isalnum, lines[0])):
        tag = "h1" if under[0] == "=" else "h2"
        yield f"<{tag}>{escape(lines[0])}</{tag}>"
        lines = lines[2:]
    start = at = 0
    while at < len(lines):
        rows, used = _cells(lines[at:])
        if not used and not _ITEM.match(lines[at]):
            at += 1
            continue
        yield _paragraph(lines[start:at])
        html, used = (_table(rows), used) if used else _list(lines[at:])
        yield html
        start = at = at + used
    yield _paragraph(lines[start:])


def _paragraph(lines: Sequence[str]) -> str:
    html = ""
    for before, line in zip(["", *lines], lines, strict=False):
        wrapped = len(before) >= _WRAPPED and line[0].islower() and not re.match(r"\w+ ?[=:]", line)
        html += (" " if wrapped else "<br>") * bool(before) + escape(line)
    return html and f"<p>{html}</p>"


def _cells(lines: Sequence[str]) -> tuple[list[list[str]], int]:
    """The rows of any table that these lines start with, and how many lines it takes."""
    for gap in (_BARS, _TABS, _SPACES):
        rows, used = list[list[str]](), 0
        for line in lines:
            cells = re.split(gap, line.strip().removeprefix("|").removesuffix("|").strip())
            if not _RULED.fullmatch(line):
                if len(cells) < 2:
                    break
                rows.append(cells)
            used += 1
        if len(rows) < 2 or all(re.fullmatch(r"[-*•]|\d+[.)]", row[0]) for row in rows):
            continue
        # Two spaces may only end a sentence.
        lined_up = len(rows) > 2 and len(set(map(len, rows))) == 1 and not rows[0][0].endswith((".", ":"))
        if gap != _SPACES or lined_up:
            return rows, used
        if roll_in(rows[0][0]):
            last = len(rows[0]) - 1
            return [[*row[:last], " ".join(row[last:])] for row in rows], used
    return [], 0


def _table(rows: Sequence[Sequence[str]]) -> str:
    return "<table>" + "".join("<tr>" + "".join(f"<td>{escape(cell)}" for cell in row) for row in rows) + "</table>"


def _list(lines: Sequence[str]) -> tuple[str, int]:
    html, used, opened = "", 0, list[tuple[int, str]]()
    for line in (each.expandtabs(4) for each in lines):
        if item := _ITEM.match(line):
            depth, tag = len(item[1]), "ol" if item[2] else "ul"
            while opened and (opened[-1][0] > depth or (opened[-1][0] == depth and opened[-1][1] != tag)):
                html += f"</{opened.pop()[1]}>"
            if not opened or opened[-1][0] < depth:
                opened.append((depth, tag))
                html += f'<{tag} start="{item[2] or 1}">'
            html += f"<li>{escape(line[item.end() :])}"
        elif line[0] == " " or line[0].islower():
            html += f" {escape(line)}"
        else:
            break
        used += 1
    return html + "".join(f"</{tag}>" for _, tag in reversed(opened)), used
