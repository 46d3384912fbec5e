"""Cuts a document down to the few tags that a page keeps, and says what went."""

import re
from collections import Counter
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from roundshot.errors import quoted
from roundshot.words import counted, listed

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
BLOCKS = [*HEADINGS, "p", "ul", "ol", "li", "table", "blockquote", "pre", "hr"]
_OF_TABLES = ["tr", "td", "th", "caption"]
_KEPT = {*BLOCKS, *_OF_TABLES, "strong", "em", "del", "sub", "sup", "code", "a", "img", "br"}
_SAME = {"b": "strong", "i": "em", "s": "del", "strike": "del", "tt": "code", "kbd": "code", "menu": "ul"}
_PARAGRAPHS = "div section article main header footer aside figure figcaption address center dt dd summary details"
_UNSEEN = "head, style, template, noscript, noembed, noframes, [hidden]"
_LEFT_OUT = {
    "script": "script",
    "iframe, frame, object, embed, applet": "embedded page or object",
    "video, audio": "video or sound",
    "svg, canvas": "drawing",
    "math": "equation",
    "input, select, textarea, button": "form control",
    "nav": "menu",
}
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff]")
_STYLED = {"strong": r"font-weight: *(?:bold|[6-9]00)", "em": r"font-style: *italic", "del": "line-through"}


def words(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def tidy(soup: BeautifulSoup, notes: list[str]) -> None:
    _leave_out(soup, notes)
    for text in soup.find_all(string=True):
        # Comments and the like are kinds of string.
        clean = _INVISIBLE.sub("", text) if type(text) is NavigableString else ""
        text.replace_with(clean if text.find_parent("pre") else re.sub(r"\s+", " ", clean))
    _links(soup, notes)
    for tag in soup.find_all(True):
        style = str(tag.get("style", "")).lower()
        tag.name = _SAME.get(tag.name, tag.name)
        if tag.name == "span":
            tag.name = next((name for name, form in _STYLED.items() if re.search(form, style)), "span")
        if tag.name in _PARAGRAPHS.split():
            tag.name = "p"
        if tag.name not in _KEPT or (tag.name == "strong" and re.search("font-weight: *normal", style)):
            tag.unwrap()
    for tag in soup.find_all(["p", "strong", "em", "del", "sub", "sup", "code", "a", *HEADINGS]):
        if tag.find(BLOCKS) or (tag.name != "p" and tag.find_parent(tag.name)):
            if tag.find(BLOCKS):
                _in_paragraphs(soup, tag)
            tag.unwrap()
    # Some editors put a list straight inside another, and not in its item.
    for inner in soup.select(":is(ul, ol) > :is(ul, ol)"):
        if item := inner.find_previous_sibling("li"):
            item.append(inner)
    for numbered in soup.find_all("ol", start=re.compile(r"^(?!1$)\d{1,6}$")):
        if not numbered.find_parent("table"):
            _spell_out(soup, numbered)
    children = [each for part in soup.find_all(["table", "tr"]) for each in part.children]
    for stray in (each for each in children if getattr(each, "name", "") not in _OF_TABLES):
        if table := stray.find_parent("table"):
            table.insert_before(stray)
    for homeless in (each for each in soup.find_all(_OF_TABLES) if not each.find_parent("table")):
        homeless.name = "div"


def give_paragraphs(soup: BeautifulSoup) -> None:
    """Leaves no text outside a paragraph, a heading or a cell."""
    for holder in (soup, *soup.find_all(["div", "blockquote", "ul", "ol", "li"])):
        _in_paragraphs(soup, holder)
    for holder in soup.find_all("div"):
        holder.unwrap()
    soup.smooth()


def _spell_out(soup: BeautifulSoup, numbered: Tag) -> None:
    """A page's lists all start at 1, so one that carries on from another becomes numbered paragraphs."""
    for number, item in enumerate(numbered.find_all("li", recursive=False), int(str(numbered["start"]))):
        _in_paragraphs(soup, item)
        (item.find("p", recursive=False) or item).insert(0, f"{number}. ")
        item.unwrap()
    numbered.unwrap()


def _leave_out(soup: BeautifulSoup, notes: list[str]) -> None:
    for tag in soup.select(_UNSEEN):
        tag.extract()
    gone = Counter[str]()
    for selector, kind in _LEFT_OUT.items():
        for tag in soup.select(selector):
            tag.replace_with("[equation]" * (tag.name == "math"))
            gone[kind] += 1
    if gone:
        kinds = [f"{kind} ({many})" if many > 1 else kind for kind, many in gone.items()]
        notes.append(f"Left out what a page cannot hold: {listed(kinds, 'and')}.")
    if [tag.extract() for tag in soup.select("p.contents")]:
        notes.append("Left out its table of contents, as a page has its own.")


def _links(soup: BeautifulSoup, notes: list[str]) -> None:
    lost = []
    for link in soup.find_all("a"):
        address = str(link.get("href", "")).strip()
        if re.match(r"(?i)https?://[\w-]|mailto:\w", address):
            link.attrs = {"href": quote(address, safe="/:?#@!$&+,;=%")}
        elif words(link) in ("↑", "↩", "↩\ufe0e"):
            # The way back from a footnote.
            link.extract()
        else:
            lost += [words(link)] * bool(address and not address.startswith("#"))
            link.unwrap()
    if lost:
        notes.append(f"Kept only the words of {counted(len(lost), 'link')} to no web page, from {quoted(lost[0])} on.")


def _in_paragraphs(soup: BeautifulSoup, parent: Tag) -> None:
    """Text that stands loose between blocks."""
    paragraph = None
    for child in list(parent.children):
        if isinstance(child, Tag) and child.name in (*BLOCKS, "div"):
            paragraph = None
        elif paragraph:
            paragraph.append(child)
        elif isinstance(child, Tag) or child.get_text().strip():
            paragraph = child.wrap(soup.new_tag("p"))
