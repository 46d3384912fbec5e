"""Turns a site's Markdown into rule pages: blocks first, then each page's HTML, then the links between pages."""

from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from roundshot.calculating.catalogue import Catalogue
from roundshot_site.markdown import lists, notes, replacing
from roundshot_site.markdown.blocks import expand_blocks
from roundshot_site.markdown.directives import DIRECTIVES
from roundshot_site.markdown.figures import inline_figure
from roundshot_site.markdown.glossary import Glossary
from roundshot_site.markdown.rule_page import RulePage


class Pages:
    def __init__(self, catalogue: Catalogue, files: Files, site_url: str | None) -> None:
        self.catalogue, self.glossary = catalogue, Glossary(files)
        self.by_path: dict[str, RulePage] = {}
        for file in files.documentation_pages():
            self.by_path[file.src_uri] = RulePage(file, catalogue, site_url, self.by_path)

    def expand(self, markdown: str, page: Page) -> str:
        rules = self.by_path[page.file.src_uri]
        first_line = page.file.content_string.count("\n") - markdown.count("\n") + 1
        return rules.clear_of_widgets(expand_blocks(markdown, rules, first_line, DIRECTIVES, inline_figure))

    def finish(self, html: str, page: Page) -> str:
        rules = self.by_path[page.file.src_uri]
        rules.notes = notes.gather(html)
        return rules.masthead() + rules.fill(self.glossary.link_terms(notes.labelled(html), rules))

    def join_up(self) -> None:
        built = [rules for rules in self.by_path.values() if rules.file.page and rules.file.page.content is not None]
        for rules in built:
            replacing.link_both_ways(rules)
            lists.fill(rules, built)
