"""The frame of the battle page, with what only the build knows: the site's editions, and where each rule is."""

import json
from collections.abc import Sequence
from html import escape

from roundshot_site.markdown.links import heading_above
from roundshot_site.markdown.rule_page import RulePage


def battle_frame(page: RulePage, site: Sequence[RulePage]) -> str:
    named = {edition.id for each in site for edition in each.editions}
    editions = {each.id: each.title for each in page.catalogue.editions_played(named)}
    data = {
        "editions": json.dumps(editions),
        "places": json.dumps(_places(site)),
        "address": page.address,
        "rulings": page.rulings,
    }
    attributes = "".join([f' data-{name}="{escape(text)}"' for name, text in data.items()])
    return (
        f'<roundshot-battle data-state="static"{attributes} data-search-exclude><div data-part="screen">'
        '<p class="rs-hint"><label class="rs-starting">Starting the calculator…<progress value="0"></progress></label>'
        "</p><noscript><p>This page needs JavaScript.</p></noscript></div>"
        "</roundshot-battle>"
    )


def _places(site: Sequence[RulePage]) -> dict[str, tuple[str, str]]:
    """For each calculator, the address of its rule and the id of its widget there. Its plainest copy is the best."""
    copies = [(each, id, widget) for each in site for id, widget in each.widgets.items()]
    copies.sort(key=lambda copy: (not copy[0].is_sheet, copy[2].plain, copy[1] == copy[2].calculator))
    best = {widget.calculator: (each, id) for each, id, widget in copies}
    return {
        calculator: (f"{each.url}#{heading['id'] if (heading := heading_above(each, id)) else id}", id)
        for calculator, (each, id) in best.items()
    }
