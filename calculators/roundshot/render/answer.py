"""The parts of a widget that change with its answer."""

from fractions import Fraction

from roundshot.answers.report import Chance, Count, Report, Result, Table
from roundshot.calculating.calculator import Calculator
from roundshot.render.bars import charted
from roundshot.render.charts import bar_charts, chance_bars
from roundshot.render.drawing import diagram_html
from roundshot.render.markup import element, escape, items, table
from roundshot.words import exact, share

# A longer fraction tells a player nothing. The command line's --json has every digit.
_LONGEST_FRACTION = 10**12


def answer_parts(calculator: Calculator, report: Report, chart: str = "", with_table: bool = True) -> dict[str, str]:
    """HTML for each part, by name. `chart` names the distribution that the player chose to see."""
    name = charted(report, chart)
    count = report.results.get(name)
    # A diagram says more than a bar for each chance would.
    chances = [result for result in report.results.values() if isinstance(result, Chance) and not report.diagram]
    assumptions = report.assumption_texts
    notices = [element("p", warning, "rs-warning") for warning in report.warnings]
    return {
        "headline": f'<span style="--rs-letters:{len(report.headline)}">{escape(report.headline)}</span>',
        "given": escape(_given(calculator, report)),
        "diagram": diagram_html(report.diagram(calculator.fields)) if report.diagram else "",
        "notices": "".join(notices) + (element("p", report.advice, "rs-advice") if report.advice else ""),
        "table": table(report.table) if report.table else "",
        "figures": "".join([_figure(each, result, each == name) for each, result in report.results.items()]),
        "chart-title": escape(count.label if count else "Chances"),
        "chart": bar_charts(count) if isinstance(count, Count) else chance_bars(chances) if chances else "",
        "working": items("ol", report.steps),
        "exact": _exact_tables(report, count) if with_table else "",
        "assumed": f" ({len(assumptions)})" if assumptions else "",
        "assumptions": items("ul", assumptions) or "<p>This answer rests on no assumed rule.</p>",
    }


def _given(calculator: Calculator, report: Report) -> str:
    """The inputs in a line, which stands in for the form on paper."""
    used = ((calculator.fields[name], text) for name, text in report.inputs.items() if name not in report.unused)
    return " · ".join([f"{field.label}: {field.options.get(text, text)}{field.mark_after}" for field, text in used])


def _figure(name: str, result: Result, is_charted: bool) -> str:
    label = escape(result.label) + (", average" if isinstance(result, Count) else "")
    shown = "≈" * result.approximate + escape(result.text)
    inside = f'<b data-result="{escape(name)}" data-exact="{result.exact}">{shown}</b> <span>{label}</span>'
    if not isinstance(result, Count):
        return f"<li><div>{inside}</div></li>"
    return (
        f'<li><button type="button" data-chart="{escape(name)}" data-key="chart-{escape(name)}" '
        f'aria-pressed="{str(is_charted).lower()}" title="Chart this">{inside}</button></li>'
    )


def _fraction(number: Fraction, approximate: bool) -> str:
    return "–" if approximate or number.denominator > _LONGEST_FRACTION else exact(number)


def _exact_tables(report: Report, count: Result | None) -> str:
    chances = [
        [each.label, share(each.value.numerator, each.value.denominator, 4), _fraction(each.value, each.approximate)]
        for each in report.results.values()
        if isinstance(each, Chance)
    ]
    tables = [Table("Chances", ["Event", "Chance", "Fraction"], chances)] if chances else []
    if isinstance(count, Count):
        rows, left, total = [], count.die.total, count.die.total
        short = not count.approximate and total < _LONGEST_FRACTION**4
        for outcome, weight in count.die.items():
            fraction = _fraction(Fraction(weight, total), False) if short else "–"
            rows.append([f"{outcome}{count.unit}", share(weight, total, 4), share(left, total, 4), fraction])
            left -= weight
        columns = 4 if any(row[3] != "–" for row in rows) else 3
        header = ["Result", "Exactly", "At least", "Fraction"][:columns]
        tables.insert(0, Table(count.label, header, [row[:columns] for row in rows]))
    rough = any(result.approximate for result in report.results.values())
    note = "<p>A result marked ≈ depends on a random direction, and is good to 0.2 percentage points.</p>" * rough
    return "".join(map(table, tables)) + note
