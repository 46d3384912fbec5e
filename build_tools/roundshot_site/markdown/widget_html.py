"""A widget as the built page holds it: its starting answer, and a form that works before Python starts."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from roundshot.answers.report import Report
from roundshot.calculating.calculator import Calculator
from roundshot.inputs.fields import Numeric
from roundshot.inputs.presets import Picker, Preset
from roundshot.render.answer import answer_parts
from roundshot.render.in_play import Site
from roundshot.rules import Unit


@cache
def _template() -> Template:
    loader = PackageLoader("roundshot_site")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("widget.html")


def widget_html(
    calculator: Calculator,
    report: Report,
    site: Site,
    *,
    id: str,
    question: str,
    shown: Sequence[str],
    given: Mapping[str, str],
    repeated: bool,
) -> str:
    """`given` is what the page set, and `repeated` whether the page has this calculator further up."""
    first = list(dict.fromkeys(shown or calculator.show))
    picker = calculator.target_picker
    fixed = [calculator.field_called(name) for name in given]
    html = _template().render(
        id=id,
        calculator=calculator,
        question=question,
        repeated=repeated,
        first=first,
        more=[name for name in calculator.fields if name not in first],
        report=report,
        parts=answer_parts(calculator, report, site=site),
        usual=calculator.write(calculator.defaults) | {name: report.inputs[name] for name in fixed},
        presets={
            name: {id: _filling(calculator, name, each) for id, each in field.presets.items()}
            for name, field in calculator.fields.items()
            if isinstance(field, Picker)
        },
        figures={
            name: _fields_by_figure(calculator, name, field)
            for name, field in calculator.fields.items()
            if isinstance(field, Picker) and field.edition
        },
        numbers=[name for name, field in calculator.fields.items() if isinstance(field, Numeric)],
        data={
            "edition": picker[1].edition if picker else calculator.edition and calculator.edition.id,
            "picker": picker and picker[0],
            "fixed": " ".join(fixed),
            "carried": json.dumps(_carried(calculator)),
            "rulings": site.rulings,
            "rules": json.dumps(report.rules),
        },
    )
    return re.sub(r"\n\s+", "\n", html)


def _filling(calculator: Calculator, menu: str, preset: Preset) -> dict[str, dict[str, str]]:
    """A unit's size is as much its own as its profile. A weapon only suggests how many shots there are."""
    filled = calculator.write(calculator.filled_by(preset, menu))
    firm = filled if isinstance(preset, Unit) else calculator.fixed_by(menu, preset)
    suggests = {name: text for name, text in filled.items() if name not in firm}
    return {"fills": {name: filled[name] for name in filled if name in firm}} | (
        {"suggests": suggests} if suggests else {}
    )


def _fields_by_figure(calculator: Calculator, menu: str, picker: Picker) -> dict[str, tuple[str, bool]]:
    """The field that each of a saved target's figures goes in when picked from this menu, and whether it is a size."""
    figures = {figure: value for unit in picker.presets.values() for figure, value in unit.fills.items()}
    sizes = {figure for unit in picker.presets.values() for figure in unit.suggests}
    return {
        figure: (name, figure in sizes)
        for figure, value in figures.items()
        for name in calculator.filled_by(Preset("", "", "", {figure: value}), menu)
    }


def _carried(calculator: Calculator) -> dict[str, str]:
    edition, picker = calculator.edition, calculator.target_picker
    kinds: dict[str, str] = {}
    if edition and picker:
        kinds = dict.fromkeys(edition.profile, "figure") | dict.fromkeys(edition.size, "size") | {picker[0]: "target"}
    return {name: kinds.get(name, "own") for name in calculator.carried}
