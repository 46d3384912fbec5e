"""Keeps a large site's menu short on every page, by Material's own pruning and by splitting each long list.

A page then holds only the lists on the way to itself. Any other section is a link to its first page, whose menu opens
it, so every page can be reached with no script.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from math import ceil, log

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from roundshot_site.markdown.rule_page import plain_text

# A menu with no more entries than this is left whole.
MOST_UNPRUNED = 70
MOST_IN_A_LIST = 20
_LONGEST_END = 24
# Each of these opens sections that a page is not in.
_OPENING = ("navigation.sections", "navigation.expand")
_MENU = re.compile(r'<nav class="md-nav md-nav--primary.*?(?=<div class="md-content")', re.DOTALL)


class _Run(Section):
    """Part of a long list, named for its two ends as an encyclopaedia's volumes are."""

    def __init__(self, children: Sequence[StructureItem]) -> None:
        self.children, self.active = list(children), False
        for each in children:
            each.parent = self

    # A page has no title until it has been read, and an edit may change it.
    @property
    def title(self) -> str:  # type: ignore[override]
        return f"{self._end(0)} – {self._end(-1)}"

    def _end(self, at: int) -> str:
        if isinstance(end := self.children[at], _Run):
            return end._end(at)
        words = plain_text(end.title or "")
        return escape(words if len(words) <= _LONGEST_END else f"{words[: _LONGEST_END - 1].rstrip()}…")


def shorten(nav: Navigation, config: MkDocsConfig) -> None:
    if sum(1 for _ in _everything(nav.items)) <= MOST_UNPRUNED:
        return
    features = [each for each in config.theme["features"] if each not in _OPENING]
    config.theme["features"] = [*features, "navigation.prune"]
    nav.items = _split(nav.items, None)


def squeezed(html: str) -> str:
    """Two thirds of the menu, as the theme writes it, is the indentation of its templates."""
    return _MENU.sub(lambda menu: re.sub(r"\n\s+", "\n", menu[0]), html, 1)


def _everything(items: Sequence[StructureItem]) -> Iterator[StructureItem]:
    for item in items:
        yield item
        if isinstance(item, Section):
            yield from _everything(item.children)


def _split(items: list[StructureItem], parent: Section | None) -> list[StructureItem]:
    for section in (each for each in items if isinstance(each, Section)):
        section.children = _split(section.children, section)
    # The folder's own page, and a built-in game or tool, is never tucked into a run.
    front = next((each for each in items if isinstance(each, Page) and each.is_index), None)
    staying = {id(each) for each in items if each is front or _is_built_in(each)}
    # Loose pages are gathered first, so that a few folders among them stay in sight.
    for kept in (staying | {id(each) for each in items if isinstance(each, Section)}, staying):
        if len(items) - len(staying) > MOST_IN_A_LIST:
            runs = groupby(items, lambda item: id(item) in kept)  # noqa: B023
            items = [each for stays, run in runs for each in (run if stays else _in_runs(list(run)))]
    for item in items:
        item.parent = parent
    return _page_first(items) if parent else items


def _is_built_in(item: StructureItem) -> bool:
    if isinstance(item, Section):
        return all(map(_is_built_in, item.children))
    return isinstance(item, Page) and item.file.generated_by == "roundshot"


def _in_runs(items: list[StructureItem]) -> list[StructureItem]:
    """As few levels as will hold them, and about as many entries at each."""
    if len(items) <= MOST_IN_A_LIST:
        return items
    count = ceil(len(items) ** (1 / ceil(log(len(items), MOST_IN_A_LIST))))
    ends = [len(items) * at // count for at in range(count + 1)]
    return [_Run(_page_first(_in_runs(items[start:end]))) for start, end in pairwise(ends)]


def _page_first(items: list[StructureItem]) -> list[StructureItem]:
    """A section is opened by way of its first entry, so that cannot be a link to another site."""
    at = next((at for at, item in enumerate(items) if not isinstance(item, Link)), 0)
    return [*items[at : at + 1], *items[:at], *items[at + 1 :]]
