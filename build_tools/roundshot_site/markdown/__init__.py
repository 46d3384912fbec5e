"""Turns a site's Markdown into rule pages. None of it needs MkDocs.

A host `add`s every page and calls `read_rules`. It converts each with `Blocks` among its extensions, has it `finish`ed,
and then calls `join_up`.
"""

from collections.abc import Mapping

from roundshot.calculating.catalogue import Catalogue
from roundshot_site.markdown import choices, links, lists, notes
from roundshot_site.markdown.glossary import link_terms
from roundshot_site.markdown.rule_page import RulePage
from roundshot_site.markdown.rules import add_rules
from roundshot_site.project.house_rules import add_house_rules
from roundshot_site.project.source import tidied


class Pages:
    def __init__(self, catalogue: Catalogue, site_url: str | None) -> None:
        self.catalogue, self.site_url = catalogue, site_url
        catalogue.house_rules.clear()
        self._setters: dict[str, str] = {}
        self.by_path: dict[str, RulePage] = {}

    def add(self, path: str, url: str, text: str) -> None:
        page = self.by_path[path] = RulePage(path, url, tidied(text), self.catalogue, self.site_url, self.by_path)
        page.sets = add_house_rules(self.catalogue, path, page.url, page.text, self._setters)

    def read_rules(self, building: bool = True) -> None:
        add_rules(self.catalogue, self.by_path, building)

    def finish(self, page: RulePage, html: str) -> str:
        page.notes = notes.gather(html)
        return page.masthead() + link_terms(notes.labelled(html), page) + page.colophon()

    def join_up(self, html: Mapping[str, str]) -> dict[str, str]:
        """Each page's HTML, by its path, with the lists and links that need every page to have been read."""
        built = [page for page in self.by_path.values() if page.path in html]
        for page in built:
            page.html = html[page.path]
        by_url, boxes = {page.url: page for page in built}, choices.boxes_in(built)
        for page in built:
            links.land_on_rules(page, by_url)
            choices.link_to_boxes(page, boxes)
            lists.fill(page, built)
        for page in built:
            links.link_both_ways(page)
        return {page.path: page.html for page in built}
