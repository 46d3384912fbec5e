"""A widget as the built page holds it: its form, and its starting answer."""

import json
import re
from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from roundshot.calculating.calculator import Calculator
from roundshot.errors import InputError, quoted
from roundshot.inputs.fields import Numeric
from roundshot.inputs.presets import Picker
from roundshot.render.answer import answer_parts
from roundshot_site.markdown.blocks import Block
from roundshot_site.markdown.figures import run
from roundshot_site.markdown.rule_page import Placed, RulePage


@cache
def _template() -> Template:
    loader = PackageLoader("roundshot_site")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("widget.html")


def widget(block: Block, page: RulePage) -> str:
    calculator, given = page.catalogue.calculator(block.name), dict(block.options)
    id = _id(given.pop("id", ""), calculator, page)
    question = given.pop("title", calculator.question)
    shown = [calculator.field_called(name.strip()) for name in given.pop("show", "").split(",") if name.strip()]
    report = run(calculator, given)
    first = list(dict.fromkeys(shown or calculator.show))
    picker = calculator.target_picker
    html = _template().render(
        id=id,
        calculator=calculator,
        question=question,
        first=first,
        more=[name for name in calculator.fields if name not in first],
        report=report,
        parts=answer_parts(calculator, report),
        fills=_fills(calculator),
        numbers={name: field for name, field in calculator.fields.items() if isinstance(field, Numeric)},
        picker=picker and picker[0],
        profile=_profile(calculator, page),
    )
    page.widgets[id] = Placed(calculator.id, question, plain=not given)
    return page.slot(re.sub(r"\n\s+", "\n", html))


def _id(wanted: str, calculator: Calculator, page: RulePage) -> str:
    if not wanted:
        ids = (calculator.id if copy == 1 else f"{calculator.id}-{copy}" for copy in range(1, len(page.widgets) + 2))
        return next(id for id in ids if id not in page.widgets)
    if not re.fullmatch(r"[a-z][a-z0-9-]*", wanted):
        raise InputError("id", f"{quoted(wanted)} cannot go in a link. Use lower-case letters, digits and hyphens.")
    if wanted in page.widgets:
        raise InputError("id", f"This page already has a widget called {quoted(wanted)}. Give this one another id.")
    return wanted


def _fills(calculator: Calculator) -> Mapping[str, Mapping[str, str]]:
    """The fields that each option of each picker fills, so that the form follows a pick before Python starts."""
    return {
        name: {id: json.dumps(calculator.write(calculator.filled_by(each))) for id, each in field.presets.items()}
        for name, field in calculator.fields.items()
        if isinstance(field, Picker)
    }


def _profile(calculator: Calculator, page: RulePage) -> str:
    """The form for saving a target of this calculator's edition."""
    picker = calculator.target_picker
    edition = picker and page.catalogue.editions.get(picker[1].edition)
    if not picker or not edition:
        return ""
    usual = edition.written(next(iter(edition.targets.values())))
    usual |= {name: edition.profile[name].write(value) for name, value in edition.defaults.items()}
    fields = [
        [
            name,
            field.label + (field.mark_after and f" ({field.mark_after.strip()})"),
            usual[name],
            field.control,
            field.options,
        ]
        for name, field in edition.profile.items()
    ]
    return json.dumps({"edition": edition.id, "title": edition.title, "fields": fields})
