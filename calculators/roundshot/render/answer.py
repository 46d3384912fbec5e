"""The parts of a widget that change with its answer."""

import json
from collections.abc import Mapping
from fractions import Fraction

from roundshot.answers.report import Chance, Count, Outcomes, Report, Result, Shot, Table, repeated_counts
from roundshot.calculating.calculator import Calculator
from roundshot.render.bars import charted
from roundshot.render.charts import bar_charts, chance_bars, outcome_bars
from roundshot.render.drawing import diagram_html
from roundshot.render.in_play import Site, readings_html
from roundshot.render.markup import button, element, escape, items, table
from roundshot.words import decimal, exact, share

# A longer fraction tells a player nothing. The command line's --json has every digit.
_LONGEST_FRACTION = 10**12
_FIGURES_IN_A_ROW = 5


def answer_parts(
    calculator: Calculator,
    report: Report,
    chart: str = "",
    with_table: bool = True,
    *,
    site: Site | None = None,
    mine: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """HTML for each part, by name. `chart` names the distribution that the player chose to see."""
    name = charted(report, chart)
    count = report.results.get(name)
    assumptions = items("ul", report.assumption_texts)
    return {
        "headline": fitted(report.headline),
        "roll": report.roll and fitted(report.roll),
        "given": element("p", _given(calculator, report)) + assumptions,
        "notices": readings_html(report, site or Site(), mine) + _notices(report),
        "diagram": diagram_html(report.diagram(calculator.fields)) if report.diagram else "",
        "table": table(report.table) if report.table else "",
        "figures": figures_html(report, name),
        "chart": _outcomes(report) + bar_charts(count)
        if isinstance(count, Count)
        else _outcomes(report) or _chances(report),
        "opens": _opener(report.opens) if report.opens else "",
        "working": items("ol", report.steps),
        "exact": _exact_tables(report, count) if with_table else "",
        "assumptions": assumptions or "<p>This answer rests on no assumed rule.</p>",
    }


def fitted(text: str) -> str:
    """With its length, from which the page picks a size that fits the room."""
    return f'<span style="--rs-letters:{len(text)}">{escape(text)}</span>'


def _notices(report: Report) -> str:
    warnings = "".join([element("p", warning, "rs-warning") for warning in report.warnings])
    return warnings + (report.advice and element("p", report.advice, "rs-advice"))


def _opener(shot: Shot) -> str:
    opens = f'data-opens="{escape(shot.calculator)}" data-inputs="{escape(json.dumps(dict(shot.inputs)))}"'
    return button(shot.label, f'data-do="shot" data-key="shot" {opens}')


def _outcomes(report: Report) -> str:
    shown = ((name, each) for name, each in report.results.items() if name not in report.unused)
    return "".join([outcome_bars(name, each) for name, each in shown if isinstance(each, Outcomes)])


def _chances(report: Report) -> str:
    # A diagram says more than a bar for each chance would.
    chances = [each for name, each in report.results.items() if isinstance(each, Chance) and name not in report.unused]
    return chance_bars(chances) if chances and not report.diagram else ""


def _given(calculator: Calculator, report: Report) -> str:
    """The inputs in a line, which stands in for the form on paper."""
    used = ((name, calculator.fields[name], text) for name, text in report.inputs.items() if name not in report.unused)
    return " · ".join(
        [
            f"{report.labels.get(name, field.label)}: {field.options.get(text, text)}{field.mark_after}"
            for name, field, text in used
        ]
    )


def figures_html(report: Report, charted: str | None, every: bool = False) -> str:
    """A tap on a count charts it, unless `charted` is None. One that tells nothing new is hidden, but for `every`."""
    hidden = {*report.unused, *repeated_counts(report, charted or report.main_name)}
    if len(report.results.keys() - hidden) > _FIGURES_IN_A_ROW:
        hidden |= {name for name, each in report.results.items() if isinstance(each, Chance) and not each.value}
    return "".join(
        [
            f"<li{' hidden' * (name in hidden and not every)}>{_figure(name, result, charted)}</li>"
            for name, result in report.results.items()
        ]
    )


def _figure(name: str, result: Result, charted: str | None) -> str:
    key, label, text = escape(name), escape(result.label), escape(result.marked)
    if isinstance(result, Outcomes):
        label, text = escape(f"{result.label}: {result.likeliest}"), escape(result.write(result.value))
    inside = f'<b data-result="{key}" data-exact="{result.exact}">{text}</b> <span>{label}</span>'
    if charted is None or not isinstance(result, Count):
        return f"<div>{inside}</div>"
    return (
        f'<button type="button" data-do="chart" data-chart="{key}" data-key="chart-{key}" title="Chart this average" '
        f'aria-label="{text} {label}, average" aria-pressed="{str(name == charted).lower()}">{inside}</button>'
    )


def _fraction(number: Fraction, approximate: bool) -> str:
    return "–" if approximate or number.denominator > _LONGEST_FRACTION else exact(number)


def chance_table(report: Report) -> Table:
    chances = [
        [each.label, share(each.value.numerator, each.value.denominator, 4), _fraction(each.value, each.approximate)]
        for result in report.results.values()
        for each in (result.apart().values() if isinstance(result, Outcomes) else [result])
        if isinstance(each, Chance)
    ]
    return Table("Chances", ["Event", "Chance", "Fraction"], chances)


def count_table(count: Count) -> Table:
    rows, left, total = [], count.die.total, count.die.total
    short = not count.approximate and total < _LONGEST_FRACTION**4
    for outcome, weight in count.die.items():
        fraction = _fraction(Fraction(weight, total), False) if short else "–"
        rows.append([decimal(outcome) + count.unit, share(weight, total, 4), share(left, total, 4), fraction])
        left -= weight
    columns = 4 if any(row[3] != "–" for row in rows) else 3
    return Table(count.label, ["Result", "Exactly", "At least", "Fraction"][:columns], [row[:columns] for row in rows])


def _exact_tables(report: Report, count: Result | None) -> str:
    tables = [count_table(count)] if isinstance(count, Count) else []
    tables += [chances] if (chances := chance_table(report)).rows else []
    rough = any(result.approximate for result in report.results.values())
    note = "<p>A result marked ≈ depends on a random direction, and is good to 0.2 percentage points.</p>" * rough
    return "".join(map(table, tables)) + note
