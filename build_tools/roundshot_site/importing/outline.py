"""Gives a page one title, with its other headings under it."""

from bs4 import BeautifulSoup, Tag

from roundshot.errors import quoted
from roundshot.words import counted
from roundshot_site.importing.tidying import HEADINGS, words

_LONGEST_HEADING = 60


def own_title(soup: BeautifulSoup) -> str:
    """A web page's."""
    return words(title) if (title := soup.select_one("head > title")) else ""


def give_headings(soup: BeautifulSoup, title: str, notes: list[str]) -> None:
    """`title` is for a document that does not open with its own."""
    for empty in (each for each in soup.find_all(HEADINGS) if not words(each)):
        empty.name = "p"
    if not soup.select(f":is({', '.join(HEADINGS)}):not(.title)"):
        bold = [each for each in soup.find_all("p", recursive=False) if _is_bold_line(each)]
        for each in bold:
            each.name = "h2"
        if bold:
            notes.append(
                f"It has no heading styles, so headings were made of {counted(len(bold), 'short bold line')}, "
                f"from {quoted(words(bold[0]))} on."
            )
            if bold[0] is _opening(soup):
                bold[0].name = "h1"
    headings = list(soup.find_all(HEADINGS))
    first = headings[0] if headings else None
    alone = first and all(each.name > first.name for each in headings[1:])
    if first and ("title" in first.get_attribute_list("class") or (alone and first is _opening(soup))):
        top, headings = first.extract(), headings[1:]
    else:
        top = soup.new_tag("h1", string=title)
    top.name = "h1"
    soup.insert(0, top)
    levels = sorted({each.name for each in headings})
    for each in headings:
        each.name = HEADINGS[min(levels.index(each.name) + 1, len(HEADINGS) - 1)]
    for each in (top, *headings):
        for bold_part in each.find_all("strong"):
            bold_part.unwrap()


def _opening(soup: BeautifulSoup) -> Tag | None:
    return next((each for each in soup.find_all(True, recursive=False) if words(each)), None)


def _is_bold_line(paragraph: Tag) -> bool:
    text, bold = words(paragraph), "".join(each.get_text() for each in paragraph.find_all("strong"))
    return 0 < len(text) <= _LONGEST_HEADING and text[-1] not in ".!," and bold.split() == text.split()
