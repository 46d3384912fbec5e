"""What Roundshot knows of one page: its edition and standing, and what its blocks have placed on it."""

import re
from difflib import get_close_matches
from html import escape, unescape
from typing import Any, NamedTuple

from markdown.extensions.toc import slugify
from mkdocs.structure.files import File
from mkdocs.utils.meta import get_data

from roundshot.calculating.catalogue import Catalogue
from roundshot.errors import InputError, quoted
from roundshot_site.errors import BuildError
from roundshot_site.project.editions import edition_called

_KEYS = ("edition", "standing", "replaces", "sheet")
_SLOT = re.compile(r'(?:<p>)?<div data-slot="(\d+)"[^>]*></div>(?:</p>)?')
_MARKDOWN_HEADING = re.compile(r"^(#{1,6} +([^{\n]*?)) *(?:\{([^}\n]*)\})? *$", re.MULTILINE)
HEADING = re.compile(
    r'<h(?P<level>[1-6])\b(?P<attributes>(?:"[^"]*"|[^">])*?\sid="(?P<id>[^"]+)"(?:"[^"]*"|[^">])*)>(?P<text>.*?)</h\1>',
    re.DOTALL,
)


class Note(NamedTuple):
    """A ruling, an assumption or a lost piece, with the heading that it stands under."""

    kind: str
    title: str
    text: str
    anchor: str
    section: str


class Placed(NamedTuple):
    """A widget. A `plain` one starts from its calculator's own defaults."""

    calculator: str
    question: str
    plain: bool


def plain_text(html: str) -> str:
    return " ".join(unescape(re.sub(r'<a class="headerlink".*?</a>|<[^>]+>', "", html)).split())


def _front_matter(file: File) -> dict[str, Any]:
    """MkDocs prints front matter that it cannot read as text, and passes over a misspelt key. Both are refused here."""
    meta = get_data(file.content_string)[1]
    if not meta and re.match(r"---\s*\n\w+ ?:", file.content_string):
        raise BuildError(
            f"{file.src_uri}: the front matter cannot be read. Write each line as 'name: value', with a space after "
            "the colon and quotes round a value that has one, and end with a line of '---'."
        )
    for key in meta.keys() - set(_KEYS):
        for meant in get_close_matches(str(key).lower(), _KEYS, n=1, cutoff=0.8):
            raise BuildError(f"{file.src_uri}, front matter: {quoted(key)} has no effect. Did you mean '{meant}'?")
    return meta


class RulePage:
    def __init__(self, file: File, catalogue: Catalogue, site_url: str | None, site: dict[str, "RulePage"]) -> None:
        self.file, self.catalogue, self.site_url, self.site = file, catalogue, site_url, site
        self.meta = _front_matter(file)
        try:
            self.editions = [edition_called(text, catalogue.editions) for text in self.listed("edition")]
        except InputError as error:
            raise BuildError(f"{file.src_uri}, front matter: {error.problem}") from error
        self.widgets: dict[str, Placed] = {}
        self.notes: list[Note] = []
        self._slots: list[str] = []

    def listed(self, key: str) -> list[str]:
        """A front-matter value that may be one item or several."""
        value = self.meta.get(key) or []
        return [str(each) for each in (value if isinstance(value, list) else [value])]

    @property
    def title(self) -> str:
        """The title as the page itself gives it, which may be fuller than the one in the navigation."""
        heading = HEADING.search(self.html)
        return plain_text(heading["text"]) if heading else str(self.file.page and self.file.page.title)

    @property
    def html(self) -> str:
        return (self.file.page and self.file.page.content) or ""

    @html.setter
    def html(self, html: str) -> None:
        if self.file.page:
            self.file.page.content = html

    def link_to(self, other: "RulePage", anchor: str = "") -> str:
        return escape(other.file.url_relative_to(self.file) + (f"#{anchor}" if anchor else ""))

    def slot(self, html: str, id: str = "") -> str:
        """A mark that holds a place for some HTML, which Markdown would otherwise rewrite."""
        self._slots.append(html)
        anchor = f' id="{id}"' if id else ""
        return f'<div data-slot="{len(self._slots) - 1}"{anchor}></div>'

    def fill(self, html: str) -> str:
        return _SLOT.sub(lambda mark: self._slots[int(mark[1])], html)

    def clear_of_widgets(self, markdown: str) -> str:
        """A widget's id is fixed, so a heading that would take the same one gets `-rule` added."""

        def renamed(heading: re.Match[str]) -> str:
            id, attributes = slugify(heading[2], "-"), heading[3] or ""
            clashes = id in self.widgets and not re.search(r"(^|\s)#", attributes)
            return f"{heading[1]} {{ #{id}-rule {attributes} }}" if clashes else heading[0]

        return _MARKDOWN_HEADING.sub(renamed, markdown)

    @property
    def game_and_edition(self) -> list[str]:
        games = dict.fromkeys(edition.game for edition in self.editions)
        names = " and ".join(dict.fromkeys(edition.name for edition in self.editions))
        return [*games, names] if names else []

    def masthead(self) -> str:
        labels = "".join(f"<span>{escape(text)}</span>" for text in (*self.game_and_edition, *self.listed("standing")))
        style = "rs-masthead rs-sheet" if self.meta.get("sheet") else "rs-masthead"
        return f'<header class="{style}" data-search-exclude>{labels}</header>\n' if labels else ""
