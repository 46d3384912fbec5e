"""Adds to each section of a page what a player searches by: games, other names, questions and table rows."""

import re
from collections.abc import Iterator, Sequence
from html import escape, unescape
from pathlib import Path
from typing import Any

from roundshot.rules import Edition
from roundshot_site.markdown.glossary import GLOSSARY
from roundshot_site.markdown.rule_page import HEADING, RulePage, plain_text

Entry = dict[str, Any]

_GAMELESS = {"rule": [], "summary": ["All games"], "guide": ["Guide"]}
_NO_RULE = re.compile(r'<ul class="rs-(?:calculators|rulings)"|<roundshot-dice')


def described(entries: Sequence[Entry], page: RulePage) -> Iterator[Entry]:
    """The host's entries, each a `location`, a `title` and some `text`, say what may be found. Their words are HTML."""
    sections = _sections(page.html)
    opening = next(iter(sections), "")
    kind = _kind_of(page)
    games = {name for edition in page.catalogue.editions.values() for name in (edition.game, edition.title)}
    for entry in entries:
        url, _, anchor = entry["location"].partition("#")
        attributes, html = sections.get(anchor or opening, ("", ""))
        # The masthead leaves an empty entry above the page's own heading.
        masthead = not anchor and not entry["text"] and any(each["location"] == f"{url}#{opening}" for each in entries)
        signpost = anchor and kind != "rule" and not page.editions and unescape(entry["title"]) in games
        if masthead or signpost:
            continue
        editions = page.editions or _editions_named(attributes, page)
        tags = [*(_game_and_edition(editions) or _GAMELESS[kind]), *entry.get("tags", [])]
        whole_page = not anchor or (anchor == opening and f"<h1{attributes}>" in page.html)
        widgets = {id: each.question for id, each in page.widgets.items() if f' id="{id}"' in html}
        yield entry | {
            "location": url if whole_page else entry["location"],
            "text": _with_rows(entry["text"], html),
            "page": escape(page.title),
            "tags": [escape(tag) for tag in tags],
            "also": [escape(name.strip()) for name in _attribute("also", attributes).split(",") if name.strip()],
            "questions": [escape(question) for question in widgets.values()],
            "calculator": next(iter(widgets), ""),
            "kind": kind,
            "games": list(dict.fromkeys(edition.game for edition in editions)),
            "editions": [edition.id for edition in editions],
        }


def _sections(html: str) -> dict[str, tuple[str, str]]:
    """By its id, each heading's attributes and the HTML from there to the next heading."""
    headings = list(HEADING.finditer(html))
    ends = [*(heading.start() for heading in headings[1:]), len(html)]
    return {each["id"]: (each["attributes"], html[each.end() : end]) for each, end in zip(headings, ends, strict=False)}


def _attribute(name: str, attributes: str) -> str:
    found = re.search(rf'\bdata-{name}="([^"]*)"', attributes)
    return unescape(found[1]) if found else ""


def _kind_of(page: RulePage) -> str:
    """A `summary` only repeats the rules, or points to them. A `guide` is about the site."""
    if page.path.startswith("guide/") and not page.editions:
        return "guide"
    landing = Path(page.path).stem in ("index", "README")
    return "summary" if landing or page.path == GLOSSARY or page.is_sheet or _NO_RULE.search(page.html) else "rule"


def _editions_named(attributes: str, page: RulePage) -> list[Edition]:
    """A glossary entry names its own games."""
    games = _attribute("games", attributes).split()
    return [edition for edition in page.catalogue.editions.values() if page.catalogue.game_of(edition).id in games]


def _game_and_edition(editions: Sequence[Edition]) -> list[str]:
    games = list(dict.fromkeys(edition.game for edition in editions))
    if len(games) == 1:
        return list(filter(None, [*games, " and ".join(edition.name for edition in editions)]))
    return [edition.title for edition in editions]


def _with_rows(text: str, html: str) -> str:
    """A host runs a table's cells together. Each row becomes a line like "Range 48″ · S 5 · AP 4" instead."""
    for table in re.findall(r"<table\b.*?</table>", html, re.DOTALL):
        rows = [
            [plain_text(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row, re.DOTALL)]
            for row in re.findall(r"<tr\b.*?</tr>", table, re.DOTALL)
        ]
        if len(rows) < 2:
            continue
        lines = (" · ".join(_labelled(rows[0], row)) for row in rows[1:])
        if found := _place_of(escape("".join(cell for row in rows for cell in row), quote=False), text):
            text = text[: found.start] + "".join(f"<p>{escape(line)}</p>" for line in lines) + text[found.stop :]
    return text


def _place_of(words: str, text: str) -> range | None:
    """Where the text has these words, whatever spaces and tags stand among them."""
    blanked = re.sub(r"</?\w+>", lambda tag: " " * len(tag[0]), text)
    letters = "".join(words.split())
    if not letters or (start := "".join(blanked.split()).find(letters)) < 0:
        return None
    places = [at for at, letter in enumerate(blanked) if not letter.isspace()]
    return range(places[start], places[start + len(letters) - 1] + 1)


def _labelled(columns: Sequence[str], row: Sequence[str]) -> Iterator[str]:
    for at, (column, cell) in enumerate(zip(columns, row, strict=False)):
        names_the_row = at == 0 and cell[:1].isalpha()
        if cell and (names_the_row or not column):
            yield cell
        elif cell:
            yield f"{column} {cell}" if column[-1].isalpha() and not cell[0].isalpha() else f"{column}: {cell}"
