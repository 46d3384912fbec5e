"""Each kind of block, and the Markdown that takes its place."""

from collections.abc import Callable
from html import escape

import segno

from roundshot.calculating.catalogue import find
from roundshot.errors import InputError, quoted, suggestion
from roundshot.render.markup import table
from roundshot.words import listed
from roundshot_site.markdown.blocks import Block
from roundshot_site.markdown.figures import inline_figure, odds_table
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
    address = page.site_url.rstrip("/") + "/" + page.url
    code = segno.make_qr(address, error="m").svg_inline(omitsize=True, dark="#000", light="#fff")
    code = code.replace("<svg ", '<svg role="img" aria-label="QR code for this page" ', 1)
    return page.slot(
        f'<figure class="rs-qr" data-search-exclude>{code}<figcaption>{escape(address)}</figcaption></figure>'
    )


_BLOCKS: dict[str, Callable[[Block, RulePage], str]] = {
    "odds": widget,
    "odds-table": odds_table,
    "chart": _chart,
    "assumed": _assumed,
    "roll": _roll,
    "qr": _qr,
    "list": listing,
    "reference": reference,
}


def directive(kind: str, block: Block, page: RulePage) -> str:
    if kind not in _BLOCKS:
        hint = suggestion(kind, _BLOCKS) or f" Use {listed(list(_BLOCKS))}."
        raise InputError("", f"There is no block called {quoted(kind)}.{hint}")
    if block.options and not kind.startswith("odds"):
        raise InputError(next(iter(block.options)), "This kind of block takes no values. Remove the line.")
    return _BLOCKS[kind](block, page)


def inline(text: str, closed: bool, page: RulePage) -> str | None:
    """What stands for `{{ text }}`, or None if that is not a figure."""
    kind, *rest = text.split(maxsplit=1) or [""]
    kind = kind.lower()
    if "." in kind and (id := kind.partition(".")[0]) in page.catalogue.calculators:
        raise InputError("", f"Put 'odds' first, as in {{{{ odds {id}.result }}}}.")
    if kind != "odds":
        if rest and "." in rest[0] and rest[0].partition(".")[0] in page.catalogue.calculators:
            raise InputError("", f"A figure starts with 'odds', not {quoted(kind)}.")
        return None
    if not closed or not rest:
        raise InputError("", "This figure is not closed. End it with '}}' on the same line.")
    return page.slot(inline_figure(rest[0], page))
