"""The requests that are not a widget's answer: comparisons, and dice to roll."""

from fractions import Fraction
from random import SystemRandom
from typing import Any

from roundshot.answers.aids import Roller
from roundshot.browser.answers import calculator_for, read_inputs
from roundshot.browser.shelves import Shelves
from roundshot.calculating.comparison import against_targets, sweep, targets_csv, targets_table
from roundshot.render.charts import line_chart
from roundshot.render.drawing import roll_html
from roundshot.render.markup import element, table


def compare(shelves: Shelves, request: dict[str, Any]) -> dict[str, Any]:
    calculator = calculator_for(shelves, request)
    values, errors = read_inputs(calculator, request["inputs"])
    if errors:
        raise errors[0]
    report = calculator.run(values)
    if name := request.get("sweep"):
        swept = request["result"] if request.get("result") in report.results else report.main_name
        result, found = report.results[swept], sweep(calculator, values, name, swept)
        title = f"{result.label}, by {calculator.fields[name].label}"
        note = "Only the nearest values are shown, as these inputs are slow to work out." * found.cut_short
        chart = line_chart(title, result, found.points, Fraction(values[name]))
        return {"html": element("p", title, "rs-chart-title") + chart + element("p", note, "rs-caption")}
    rows = against_targets(calculator, values)
    return {"html": table(targets_table(rows, report)), "csv": targets_csv(rows, report)}


def roll(shelves: Shelves, request: dict[str, Any]) -> dict[str, Any]:
    # The system's source has no seed for a memory snapshot to freeze.
    dice = SystemRandom()
    return {"html": roll_html(shelves.find(Roller, request["roller"]).roll(lambda sides: dice.randint(1, sides)))}
