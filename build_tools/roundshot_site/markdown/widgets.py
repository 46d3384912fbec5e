"""The block that places a widget on a page."""

import re

from roundshot.calculating.calculator import Calculator
from roundshot.errors import InputError, quoted
from roundshot.render.in_play import Site
from roundshot_site.markdown.blocks import Block
from roundshot_site.markdown.figures import first_answer
from roundshot_site.markdown.rule_page import Placed, RulePage
from roundshot_site.markdown.widget_html import widget_html


def widget(block: Block, page: RulePage) -> str:
    calculator, given = page.catalogue.calculator(block.name), dict(block.options)
    id = _id(given.pop("id", ""), calculator, page)
    question = given.pop("title", calculator.question)
    shown = [calculator.field_called(name.strip()) for name in given.pop("show", "").split(",") if name.strip()]
    report = first_answer(calculator, given)
    rulings = page.site.get("rulings.md")
    site = Site(page.root, page.catalogue.house_rules, rulings.url if rulings else "")
    repeated = any(each.calculator == calculator.id for each in page.widgets.values())
    page.widgets[id] = Placed(calculator.id, question, plain=not given)
    return page.slot(
        widget_html(calculator, report, site, id=id, question=question, shown=shown, given=given, repeated=repeated)
    )


def _id(wanted: str, calculator: Calculator, page: RulePage) -> str:
    if not wanted:
        ids = (calculator.id if copy == 1 else f"{calculator.id}-{copy}" for copy in range(1, len(page.widgets) + 2))
        return next(id for id in ids if id not in page.widgets)
    if not re.fullmatch(r"[a-z][a-z0-9-]*", wanted):
        raise InputError("id", f"{quoted(wanted)} cannot go in a link. Use lower-case letters, digits and hyphens.")
    if wanted in page.widgets:
        raise InputError("id", f"This page already has a widget called {quoted(wanted)}. Give this one another id.")
    return wanted
