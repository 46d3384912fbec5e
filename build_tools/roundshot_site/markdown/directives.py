"""Each kind of block, and the Markdown that takes its place."""

from html import escape

import segno

from roundshot.calculating.catalogue import find
from roundshot.errors import InputError
from roundshot.render.markup import table
from roundshot_site.markdown.blocks import Block, Directive
from roundshot_site.markdown.figures import odds_table
from roundshot_site.markdown.lists import listing
from roundshot_site.markdown.manual import reference
from roundshot_site.markdown.rule_page import RulePage
from roundshot_site.markdown.widgets import widget


def _chart(block: Block, page: RulePage) -> str:
    return page.slot(table(find("chart", block.name, page.catalogue.charts).make()))


def _assumed(block: Block, page: RulePage) -> str:
    assumption = find("assumption", block.name, page.catalogue.assumptions)
    return f'!!! assumed "{escape(assumption.title)}"\n\n    {escape(assumption.text, quote=False)}'


def _roll(block: Block, page: RulePage) -> str:
    roller = find("roller", block.name, page.catalogue.rollers)
    return page.slot(
        f'<roundshot-roll data-roller="{roller.id}" data-search-exclude>'
        f'<button type="button">{escape(roller.label)}</button><output></output></roundshot-roll>'
    )


def _qr(block: Block, page: RulePage) -> str:
    if not page.site_url:
        return ""
    address = page.site_url.rstrip("/") + "/" + page.file.url.removeprefix("./")
    code = segno.make_qr(address, error="m").svg_inline(omitsize=True, dark="#000", light="#fff")
    code = code.replace("<svg ", '<svg role="img" aria-label="QR code for this page" ', 1)
    return page.slot(
        f'<figure class="rs-qr" data-search-exclude>{code}<figcaption>{escape(address)}</figcaption></figure>'
    )


def _bare(directive: Directive) -> Directive:
    def checked(block: Block, page: RulePage) -> str:
        for option in block.options:
            raise InputError(option, "This kind of block takes no values. Remove the line.")
        return directive(block, page)

    return checked


DIRECTIVES: dict[str, Directive] = {
    "odds": widget,
    "odds-table": odds_table,
    "chart": _bare(_chart),
    "assumed": _bare(_assumed),
    "roll": _bare(_roll),
    "qr": _bare(_qr),
    "list": _bare(listing),
    "reference": _bare(reference),
}
