"""The worked figures, odds tables and charts on a page. The build makes them, and the browser makes them again."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from roundshot.answers.aids import Chart
from roundshot.answers.report import Count, Outcomes, Report, Result, Table
from roundshot.calculating.calculator import Calculator
from roundshot.errors import InputError, quoted, suggestion
from roundshot.inputs.reading import slug
from roundshot.render.markup import element, escape, table
from roundshot.rules import Setting, playing
from roundshot.words import listed, percent

Run = Callable[[Calculator, Mapping[str, str]], Report]

_SIGNS = {">=": "≥", "<=": "≤", "==": "="}
_TEST = rf"({'|'.join(_SIGNS)})(?=-?\d{{1,6}}$|(?<===)[^<>=]+$)"


class Worked(NamedTuple):
    """What a page asked for. `kind` is `odds`, `odds-table`, `chart` or `setting`."""

    kind: str
    name: str
    options: Mapping[str, str]

    @property
    def is_inline(self) -> bool:
        return self.kind in ("odds", "setting")

    def html(self, find: Callable[[type, str], Any], run: Run) -> str:
        """Under the readings that are being played. `find` gives the calculator, chart or setting with an id."""
        id, _, wanted = self.name.partition(".")
        if self.kind == "setting":
            setting = find(Setting, self.name)
            shown = setting.readings.get(setting.field.write(setting.value)) or setting.field.show(setting.value)
            return element("span", shown, "rs-changed" * (setting.value != setting.default))
        with playing({}) as consulted:
            if self.kind == "odds":
                text = _cell(_report(run, find(Calculator, id), self.options), wanted, "n/a")
            elif self.kind == "chart":
                content = find(Chart, self.name).make()
            else:
                content = _odds_table(find(Calculator, id), wanted, dict(self.options), run)
        changed = [setting.clause(value) for setting, value in consulted.items() if value != setting.default]
        if self.kind == "odds":
            return element("span", text, "rs-worked" + " rs-changed" * bool(changed))
        return table(content) + f'<p class="rs-changed">As played: {escape("; ".join(changed))}.</p>' * bool(changed)


def _report(run: Run, calculator: Calculator, given: Mapping[str, str]) -> Report | None:
    """None for a shot that the usual rules allow, but those being played do not."""
    try:
        return run(calculator, given)
    except InputError:
        with playing({}, afresh=True):
            run(calculator, given)
        return None


def _result(report: Report, name: str) -> Result:
    if name not in report.results:
        hint = suggestion(name, report.results) or f" It has {listed(list(report.results), 'and')}."
        raise InputError("", f"{report.calculator} has no result called {quoted(name)}.{hint}")
    return report.results[name]


def _cell(report: Report | None, wanted: str, forbidden: str = "–") -> str:
    """`casualties` is that result; `casualties>=3`, `casualties<=3` and `casualties==3` are chances.

    So is `fate==jammed`, for a result in words.
    """
    if report is None:
        return forbidden
    name, *test = re.split(_TEST, wanted or report.main_name)
    result = _result(report, name)
    if not test:
        return result.text
    if isinstance(result, Outcomes) and test[0] == "==":
        chances = {slug(text): chance for text, chance in result.apart(every=True).items()}
        if slug(test[1]) not in chances:
            raise InputError("", f"{quoted(name)} is never {quoted(test[1])}. It can be {listed(list(chances))}.")
        return chances[slug(test[1])].text
    if isinstance(result, Count) and not re.fullmatch(r"-?\d{1,6}", test[1]):
        raise InputError("", f"{quoted(name)} is a count, so compare it with a number, not {quoted(test[1])}.")
    if not isinstance(result, Count):
        raise InputError("", f"{quoted(name)} is not a count, so it takes no {quoted(test[0])}.")
    chance = {">=": result.die.at_least, "<=": result.die.at_most, "==": result.die.exactly}[test[0]]
    return percent(chance(int(test[1])))


def _odds_table(calculator: Calculator, wanted: str, fixed: dict[str, str], run: Run) -> Table:
    title = fixed.pop("title", calculator.question)
    corner, rows = _axis(calculator, "rows", fixed.pop("rows", ""))
    if "columns" in fixed:
        across, columns = _axis(calculator, "columns", fixed.pop("columns"))
        header = [f"{corner} \\ {across}", *columns]
        body = [
            [_cell(_report(run, calculator, fixed | row | column), wanted) for column in columns.values()]
            for row in rows.values()
        ]
    else:
        named = [name.strip() for name in fixed.pop("results", wanted).split(",") if name.strip()]
        reports = [_report(run, calculator, fixed | row) for row in rows.values()]
        with playing({}, afresh=True):
            first = reports[0] or run(calculator, fixed | next(iter(rows.values())))
        named = named or list(first.results)
        header = [corner, *(_heading(first, name) for name in named)]
        body = [[_cell(report, name) for name in named] for report in reports]
    return Table(title, header, [[label, *row] for label, row in zip(rows, body, strict=True)])


def _heading(report: Report, wanted: str) -> str:
    name, *test = re.split(_TEST, wanted)
    return _result(report, name).label + (f" {_SIGNS[test[0]]}{test[1]}" if test else "")


def _axis(calculator: Calculator, option: str, text: str) -> tuple[str, dict[str, dict[str, str]]]:
    """`target = orc, goblin` gives the field's label, and each value's label with the input that sets it."""
    typed, equals, values = text.partition("=")
    if not equals:
        raise InputError(option, "Write it as 'field = one value, another value'.")
    name = calculator.field_called(typed.strip())
    field = calculator.fields[name]
    return field.label, {field.show(field.read(name, value)): {name: value} for value in values.split(",")}
