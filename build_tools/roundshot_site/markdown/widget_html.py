"""A widget as the built page holds it: its starting answer, and a form that works before Python starts."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from roundshot.answers.report import Report
from roundshot.calculating.calculator import Calculator
from roundshot.inputs.fields import Numeric
from roundshot.render.answer import answer_parts
from roundshot.render.form import field_html, help_html
from roundshot.render.in_play import Site


@cache
def template(name: str) -> Template:
    loader = PackageLoader("roundshot_site")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template(name)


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
    usual = calculator.write(calculator.defaults) | {name: report.inputs[name] for name in fixed}
    html = template("widget.html").render(
        id=id,
        calculator=calculator,
        question=question,
        repeated=repeated,
        first=first,
        more=[name for name in calculator.fields if name not in first],
        report=report,
        parts=answer_parts(calculator, report, site=site),
        controls={
            name: field_html(
                calculator, name, id, value, usual[name], report.labels.get(name, ""), name in report.unused
            )
            for name, value in report.inputs.items()
        },
        helps={name: help_html(calculator, name, id) for name in calculator.fields},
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


def _carried(calculator: Calculator) -> dict[str, str]:
    edition, picker = calculator.edition, calculator.target_picker
    kinds: dict[str, str] = {}
    if edition and picker:
        kinds = dict.fromkeys(edition.profile, "figure") | dict.fromkeys(edition.size, "size") | {picker[0]: "target"}
    return {name: kinds.get(name, "own") for name in calculator.carried}
