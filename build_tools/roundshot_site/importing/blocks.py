"""Finds the blocks, figures and table ids that are typed in a document. They work only if its importer asks."""

import re
from collections.abc import Sequence
from copy import copy

from bs4 import BeautifulSoup, Tag

from roundshot.errors import quoted

# The tag for what is written to the page as it stands. No document's own tag of this name outlasts tidying.
LIVE = "live"
_OPENING = re.compile(r"(?i)::: ?([a-z-]+)((?: [\w.-]+)*)")
_FIGURE = re.compile(r"(\{\{ ?(?:odds|setting) (?:[\w .,=+\"'“”″/-]|[<>]=)+\}\})", re.IGNORECASE)
_TABLE_ID = re.compile(r"\{((?: ?(?:#[\w-]+|\.plain))+) ?\}")
_VALUE = re.compile(r"[^\W\d][\w-]* ?:")
_STEP = re.compile(r"(?i)\w+ ?=|#|(?:question|show|answer|(?:label|help) \w+) ?:")
_ROLL = re.compile(r"(?i)(?:\d*d\d+|\w+\().*(?<![.:])")


def mark(soup: BeautifulSoup, live: bool, notes: list[str]) -> None:
    typed = [line for each in soup.find_all(["p", "pre", "td", "li"]) for line in _lines(each)]
    if not live:
        if first := next((line for line in typed if _OPENING.fullmatch(line) or _FIGURE.search(line)), ""):
            shown = found[0] if (found := _FIGURE.search(first)) else first
            notes.append(f"{quoted(shown)} stays as text. To make such lines work, delete the page and add --rules.")
        return
    for paragraph in soup.find_all(["p", "pre"], recursive=False):
        if any(_OPENING.fullmatch(line) for line in _lines(paragraph)):
            _split(soup, paragraph)
    for paragraph in soup.find_all("p", recursive=False):
        if not paragraph.parent or not (lines := _lines(paragraph)):
            continue
        if opening := _OPENING.fullmatch(lines[0]):
            kind = opening[1].lower()
            body = "".join(f"\n    {line}".rstrip(" ") for line in _take_body(paragraph, kind == "rule"))
            paragraph.replace_with(soup.new_tag(LIVE, string=f"\n\n::: {kind}{opening[2]}{body}\n\n"))
        elif (marks := _TABLE_ID.fullmatch(" ".join(lines))) and _follows_a_table(paragraph):
            paragraph.replace_with(soup.new_tag(LIVE, string=f"\n\n{{ {marks[1].strip()} }}\n\n"))
    for text in soup.find_all(string=_FIGURE):
        if not text.find_parent([LIVE, "code", "pre"]):
            pieces = enumerate(_FIGURE.split(text))
            text.replace_with(*(soup.new_tag(LIVE, string=piece) if at % 2 else piece for at, piece in pieces))
    for text in soup.find_all(string=re.compile(r"^ *::: ?\w|\{\{ ?(?:odds|setting) ")):
        if not text.find_parent([LIVE, "code", "pre"]):
            notes.append(
                f"{quoted(text)} stays as text. A block goes outside lists and tables, and a figure in one style."
            )


def _lines(tag: Tag) -> list[str]:
    plain = copy(tag)
    for line_break in plain.find_all("br"):
        line_break.replace_with("\n")
    return [" ".join(line.split()) for line in plain.get_text().strip().splitlines()]


def _split(soup: BeautifulSoup, paragraph: Tag) -> None:
    """A paragraph for each line."""
    if len(lines := _lines(paragraph)) > 1:
        paragraph.replace_with(*(soup.new_tag("p", string=line) for line in lines))


def _follows_a_table(paragraph: Tag) -> bool:
    before = (each for each in paragraph.find_previous_siblings(True) if each.get_text().strip())
    return next((each.name for each in before), "") == "table"


def _take_body(opening: Tag, is_rule: bool) -> list[str]:
    """Word keeps no indent, so a block runs to a line of `:::`, or else for as long as its lines look like its own."""
    following = []
    for each in opening.find_next_siblings(True):
        if each.name != "p" or any(_OPENING.fullmatch(line) for line in _lines(each)):
            break
        following.append(each)
    closed = next((at + 1 for at, each in enumerate(following) if ":::" in _lines(each)[-1:]), 0)
    body: list[str] = []
    for paragraph in following[: closed or None]:
        lines = _lines(paragraph)
        if not (closed and is_rule) and not (_belongs(lines, body, is_rule) or lines == [":::"]):
            break
        body += [line for line in lines if line != ":::"] or [""] * bool(body and body[-1])
        paragraph.extract()
    return "\n".join(body).rstrip().splitlines()


def _belongs(lines: Sequence[str], body: Sequence[str], is_rule: bool) -> bool:
    if not is_rule:
        return bool(lines) and all(_VALUE.match(line) or line == ":::" for line in lines)
    # Its fields come first. After a step, "Example: ten men fire" is prose again.
    past_fields = any(re.match(r"\w+ ?=", line) for line in body)
    return all(
        not line or _STEP.match(line) or _ROLL.fullmatch(line) or (_VALUE.match(line) and not past_fields)
        for line in lines
    )
