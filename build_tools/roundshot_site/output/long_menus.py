"""The targets that long menus leave out of each page's HTML. The site's one script holds them, once."""

import json

from roundshot.calculating.catalogue import Catalogue
from roundshot.inputs.presets import Preset
from roundshot.render.form import is_long


def long_menus(catalogue: Catalogue) -> str:
    """JSON of each long menu's figures, and its armies, each with a row of id, name and those figures for a target."""
    menus = {}
    for menu, presets in catalogue.club_targets.items():
        if is_long(presets):
            edition = catalogue.editions.get(menu)
            written = [edition.written(each) if edition else _written(each) for each in presets]
            armies: dict[str, list[list[str]]] = {}
            for each, figures in zip(presets, written, strict=True):
                armies.setdefault(each.army, []).append([each.id, each.name, *figures.values()])
            menus[menu] = {"figures": list(written[0]), "armies": list(armies.items())}
    return json.dumps(menus, separators=(",", ":"))


def _written(face: Preset) -> dict[str, str]:
    """A vehicle's face, which has only numbers and ticks."""
    return {
        figure: ("yes" if value else "no") if isinstance(value, bool) else "none" if value is None else str(value)
        for figure, value in face.values.items()
    }
