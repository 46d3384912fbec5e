"""`::: units`: an edition's profiles, with the club's own targets, as a table."""

from collections.abc import Sequence

from roundshot.answers.report import Table
from roundshot.errors import InputError
from roundshot.inputs.fields import Field
from roundshot.inputs.presets import Preset
from roundshot.render.markup import table
from roundshot.rules import Edition
from roundshot.rules.setting import as_played
from roundshot_site.markdown.blocks import Block
from roundshot_site.markdown.rule_page import RulePage


def units(block: Block, page: RulePage) -> str:
    if not block.name and len(page.editions) != 1:
        raise InputError("", "Say whose units, as in '::: units frontier-war'.")
    edition = page.catalogue.edition_called(block.name) if block.name else page.editions[0]
    listed = {each.id: each for each in (*edition.targets.values(), *page.catalogue.club_targets.get(edition.id, ()))}
    fields = _worth_showing(edition, list(listed.values()))
    rows = [[unit.name, *(_cell(field, unit, figure) for figure, field in fields.items())] for unit in listed.values()]
    content = Table(f"Units in {edition.title}", ["Unit", *(field.label for field in fields.values())], rows)
    return page.slot(table(content))


def _worth_showing(edition: Edition, some: Sequence[Preset]) -> dict[str, Field]:
    """A tick that no unit has is left out, and so is a size that is always one."""
    sizes = {
        figure: field
        for figure, field in list(edition.size.items())[:1]
        if any(each.fills.get(figure, 1) != 1 for each in some)
    }
    return {
        figure: field
        for figure, field in (sizes | edition.profile).items()
        if field.control != "tick" or any(as_played(each.fills.get(figure)) for each in some)
    }


def _cell(field: Field, unit: Preset, figure: str) -> str:
    value = as_played(unit.fills.get(figure))
    return "–" if value is None or value is False else field.show(value)
