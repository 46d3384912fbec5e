"""Makes a page from a Word, HTML or text document. Each kind is read as HTML, tidied, and written as Markdown."""

import re
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from bs4 import BeautifulSoup

from roundshot_site.errors import BuildError
from roundshot_site.importing import blocks, formats, outline, tables
from roundshot_site.importing.markdown import as_markdown
from roundshot_site.importing.pictures import place_pictures
from roundshot_site.importing.tidying import give_paragraphs, tidy

# A page with one of these names would take the place of one that Roundshot adds.
_OURS = ("battle", "calculators", "dice", "rulings", "assets", "search", "templates", "404")
_LONGEST_NAME = 80


class Imported(NamedTuple):
    """`notes` say what could not be carried over, or needs a look."""

    page: Path
    pictures: list[Path]
    notes: list[str]


def page_name(text: str) -> str:
    name = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", normalize("NFC", text).lower())))[:_LONGEST_NAME]
    return f"{name}-rules" if name in _OURS else name or "page"


def import_document(file: Path, docs: Path, *, name: str = "", edition: str = "", live: bool = False) -> Imported:
    """`live` has the blocks and figures that are typed in the document work. Nothing is written unless all is well."""
    notes: list[str] = []
    try:
        soup = BeautifulSoup(formats.html_of(file, notes), "lxml")
        page = _free_page(docs, page_name(name.removesuffix(".md") or file.stem))
        title = outline.own_title(soup) or " ".join(re.sub(r"[-_]+", " ", file.stem).split()) or "Page"
        tidy(soup, notes)
        pictures = place_pictures(soup, file, page, notes)
        tables.square_up(soup, notes)
        give_paragraphs(soup)
        if not soup.get_text().strip() and not pictures:
            raise BuildError(" ".join([f"{file.name} has no text to make a page from.", *notes]))
        blocks.mark(soup, live, notes)
        outline.give_headings(soup, title[0].upper() + title[1:], notes)
        text = f"---\nedition: {edition}\n---\n\n" * bool(edition) + as_markdown(soup)
    except RecursionError as error:
        raise BuildError(f"{file.name} has parts nested too deeply. Save it as plain text, and import that.") from error
    for path, content in (pictures | {page: text.encode()}).items():
        if path is page or not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as new:
                new.write(content)
    return Imported(page, list(pictures), list(dict.fromkeys(notes)))


def _free_page(docs: Path, name: str) -> Path:
    """Two files may share one address, and some systems tell no capitals apart."""
    same = {f"{name}.md", f"{name}/index.md", f"{name}/readme.md"}
    if name in ("index", "readme"):
        same |= {"index.md", "readme.md"}
    for page in docs.rglob("*"):
        if page.relative_to(docs).as_posix().lower() in same:
            raise BuildError(
                f"{page} is already there, and is left as it is. "
                "Delete it to import afresh, or give the new page another name with --name."
            )
    return docs / f"{name}.md"
