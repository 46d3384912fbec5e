"""Worked figures and odds tables, which come from the calculators at build time and so cannot go out of date."""

import re
import shlex
from collections.abc import Mapping
from html import escape
from pathlib import Path

from roundshot.answers.report import Count, Report, Result, Table
from roundshot.calculating.calculator import Calculator
from roundshot.errors import InputError, quoted, suggestion
from roundshot.render.markup import table
from roundshot.words import listed, percent
from roundshot_site.markdown.blocks import Block
from roundshot_site.markdown.rule_page import RulePage
from roundshot_site.project.blame import blamed

_SIGNS = {">=": "≥", "<=": "≤", "==": "="}
_TEST = re.compile(rf"({'|'.join(_SIGNS)})(?=\d{{1,6}}$)")


def run(calculator: Calculator, given: Mapping[str, str]) -> Report:
    """Bad input is the page's mistake, and is raised as it is. Any other failure is the calculator's."""
    file = Path(calculator.function.__code__.co_filename)
    try:
        return calculator(**given)
    except InputError:
        raise
    except Exception:
        with blamed(file, file.parents[1], f"{calculator.id} fails with these values: "):
            raise


def _result(report: Report, name: str) -> Result:
    if name not in report.results:
        hint = suggestion(name, report.results) or f" It has {listed(list(report.results), 'and')}."
        raise InputError("", f"{report.calculator} has no result called {quoted(name)}.{hint}")
    return report.results[name]


def _figure(report: Report, wanted: str) -> str:
    """`casualties` is that result; `casualties>=3`, `casualties<=3` and `casualties==3` are chances."""
    name, *test = _TEST.split(wanted)
    result = _result(report, name)
    if not test:
        return result.text
    if not isinstance(result, Count):
        raise InputError("", f"{quoted(name)} is not a count, so it takes no {quoted(test[0])}.")
    chance = {">=": result.die.at_least, "<=": result.die.at_most, "==": result.die.exactly}[test[0]]
    return percent(chance(int(test[1])))


def inline_figure(text: str, page: RulePage) -> str:
    try:
        wanted, *settings = shlex.split(re.sub("[“‘](.*?)[”’]", r'"\1"', text))
    except ValueError as error:
        raise InputError("", "A quotation mark in this figure is not closed. Leave inch marks off.") from error
    id, dot, result = wanted.partition(".")
    calculator = page.catalogue.calculator(id)
    if not dot or not all("=" in setting for setting in settings):
        raise InputError("", "Write a figure as {{ odds calculator.result field=value }}.")
    report = run(calculator, dict(setting.split("=", 1) for setting in settings))
    return f'<span class="rs-worked">{escape(_figure(report, result))}</span>'


def odds_table(block: Block, page: RulePage) -> str:
    id, _, wanted = block.name.partition(".")
    calculator, fixed = page.catalogue.calculator(id), dict(block.options)
    title = fixed.pop("title", calculator.question)
    corner, rows = _axis(calculator, "rows", fixed.pop("rows", ""))
    if "columns" in fixed:
        across, columns = _axis(calculator, "columns", fixed.pop("columns"))
        header = [f"{corner} \\ {across}", *columns]
        cells = [[run(calculator, fixed | row | column) for column in columns.values()] for row in rows.values()]
        body = [[_figure(report, wanted or report.main_name) for report in reports] for reports in cells]
    else:
        named = [name.strip() for name in fixed.pop("results", wanted).split(",") if name.strip()]
        reports = [run(calculator, fixed | row) for row in rows.values()]
        named = named or list(reports[0].results)
        header = [corner, *(_heading(reports[0], name) for name in named)]
        body = [[_figure(report, name) for name in named] for report in reports]
    return page.slot(table(Table(title, header, [[label, *row] for label, row in zip(rows, body, strict=True)])))


def _heading(report: Report, wanted: str) -> str:
    name, *test = _TEST.split(wanted)
    return _result(report, name).label + (f" {_SIGNS[test[0]]}{test[1]}" if test else "")


def _axis(calculator: Calculator, option: str, text: str) -> tuple[str, dict[str, dict[str, str]]]:
    """`target = orc, goblin` gives the field's label, and each value's label with the input that sets it."""
    typed, equals, values = text.partition("=")
    if not equals:
        raise InputError(option, "Write it as 'field = one value, another value'.")
    name = calculator.field_called(typed.strip())
    field = calculator.fields[name]
    return field.label, {field.show(field.read(name, value)): {name: value} for value in values.split(",")}
