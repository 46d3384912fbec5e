"""The block that places a widget on a page: its starting answer, and a form that works before Python starts."""

import json
import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from roundshot.calculating.calculator import Calculator
from roundshot.errors import InputError, quoted
from roundshot.inputs.fields import Numeric
from roundshot.render.answer import answer_parts
from roundshot.render.form import field_html, help_html
from roundshot.render.in_play import Site
from roundshot_site.markdown.blocks import Block
from roundshot_site.markdown.figures import first_answer
from roundshot_site.markdown.rule_page import Placed, RulePage

TEMPLATES = Environment(
    loader=PackageLoader("roundshot_site"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def widget(block: Block, page: RulePage) -> str:
    calculator, given = page.catalogue.calculator(block.name), dict(block.options)
    id = _id(given.pop("id", ""), calculator, page)
    question = given.pop("title", calculator.question)
    shown = [calculator.field_called(name.strip()) for name in given.pop("show", "").split(",") if name.strip()]
    report = first_answer(calculator, given)
    repeated = any(each.calculator == calculator.id for each in page.widgets.values())
    page.widgets[id] = Placed(calculator.id, question, plain=not given)

    first, picker = list(dict.fromkeys(shown or calculator.show)), calculator.target_picker
    fixed = [calculator.field_called(name) for name in given]
    usual = calculator.write(calculator.usual) | {name: report.inputs[name] for name in fixed}
    controls = {
        name: field_html(calculator, name, id, value, usual[name], report.labels.get(name, ""), name in report.unused)
        for name, value in report.inputs.items()
    }
    html = TEMPLATES.get_template("widget.html").render(
        id=id,
        calculator=calculator,
        question=question,
        repeated=repeated,
        first=first,
        more=[name for name in calculator.fields if name not in first],
        report=report,
        parts=answer_parts(calculator, report, site=Site(page.root, page.catalogue.house_rules, page.rulings)),
        controls=controls,
        helps={name: help_html(calculator, name, id) for name in calculator.fields},
        numbers=[name for name, field in calculator.fields.items() if isinstance(field, Numeric)],
        data={
            "edition": picker[1].edition if picker else calculator.edition and calculator.edition.id,
            "picker": picker and picker[0],
            "fixed": " ".join(fixed),
            "carried": json.dumps(_carried(calculator)),
            "rulings": page.rulings,
            "rules": json.dumps(report.rules),
        },
    )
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


def _carried(calculator: Calculator) -> dict[str, str]:
    edition, picker = calculator.edition, calculator.target_picker
    kinds: dict[str, str] = {}
    if edition and picker:
        kinds = dict.fromkeys(edition.profile, "figure") | dict.fromkeys(edition.size, "size") | {picker[0]: "target"}
    return {name: kinds.get(name, "own") for name in calculator.carried}
