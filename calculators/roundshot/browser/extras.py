"""The requests that are not a widget's answer: comparisons, what its rulings are worth, and dice to roll."""

from collections.abc import Mapping
from fractions import Fraction
from random import SystemRandom
from typing import Any

from roundshot.answers.aids import Roller
from roundshot.answers.report import Report
from roundshot.browser.shelves import Shelves
from roundshot.browser.shots import calculator_for, in_words, site_of, values_of
from roundshot.calculating.calculator import Calculator, Values
from roundshot.calculating.comparison import against_targets, sweep, targets_csv, targets_table
from roundshot.calculating.rolling import roll_it
from roundshot.calculating.together import attacks_needed
from roundshot.calculating.what_matters import what_matters
from roundshot.errors import InputError
from roundshot.inputs.presets import Picker
from roundshot.render.charts import line_chart
from roundshot.render.dice import roll_html, rolled_html
from roundshot.render.in_play import matters_html
from roundshot.render.markup import element, table


def _answered(shelves: Shelves, request: Mapping[str, Any]) -> tuple[Calculator, Values, Report]:
    calculator = calculator_for(shelves, request)
    try:
        values = values_of(calculator, request)
        return calculator, values, calculator.run(values)
    except InputError as error:
        raise InputError(error.field, in_words(calculator, error)) from error


def compare(shelves: Shelves, request: dict[str, Any]) -> dict[str, Any]:
    calculator, values, report = _answered(shelves, request)
    report, name = report.in_numbers(), request["across"]
    if isinstance(calculator.fields[name], Picker):
        rows = against_targets(calculator, values)
        return {"html": table(targets_table(rows, report)), "csv": targets_csv(rows, report)}
    swept = request["result"] if request.get("result") in report.results else report.main_name
    result, found = report.results[swept], sweep(calculator, values, name, swept)
    title = f"{result.label}, by {calculator.fields[name].label}"
    notes = [f"Best at {each}." for each in found.choices]
    notes += ["Only the nearest values are shown, as these inputs are slow to work out."] * found.cut_short
    chart = line_chart(title, result, found.points, Fraction(values[name]))
    return {
        "html": element("p", title, "rs-chart-title") + chart + element("p", " ".join(notes), "rs-caption"),
        "results": {each: result.label for each, result in report.results.items()},
        "result": swept,
    }


def weigh(shelves: Shelves, request: dict[str, Any]) -> dict[str, Any]:
    return {"html": matters_html(what_matters(*_answered(shelves, request)), site_of(shelves, request))}


def how_many(shelves: Shelves, request: dict[str, Any]) -> dict[str, Any]:
    sentence = attacks_needed(_answered(shelves, request)[2])
    return {"html": sentence and element("p", sentence, "rs-advice")}


def throw(sides: int) -> int:
    # The system's source has no seed for a memory snapshot to freeze.
    return SystemRandom().randint(1, sides)


def roll(shelves: Shelves, request: dict[str, Any]) -> dict[str, Any]:
    return {"html": roll_html(shelves.find(Roller, request["roller"]).roll(throw))}


def roll_attack(shelves: Shelves, request: dict[str, Any]) -> dict[str, Any]:
    return {"html": rolled_html(roll_it(_answered(shelves, request)[2], throw))}
