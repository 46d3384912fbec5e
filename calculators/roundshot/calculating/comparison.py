"""Sets one answer beside others: a pinned one, a run of values for one field, or every preset target."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import NamedTuple

from roundshot.answers.report import Chance, Report, Result, Table
from roundshot.calculating.calculator import Calculator, Values
from roundshot.errors import InputError
from roundshot.inputs.fields import Numeric, Whole
from roundshot.inputs.presets import Preset
from roundshot.words import approximate, listed, opening, percent

MOST_POINTS = 24


def against_pinned(calculator: Calculator, pinned: Values, before: Report, values: Values, now: Report) -> Table:
    before, now = before.in_numbers(), now.in_numbers()
    rows = [
        [result.label, before.results[name].text, result.text, _change(before.results[name], result)]
        for name, result in now.results.items()
        if name in before.results
    ]
    if before.choice or now.choice:
        rows.insert(0, ["Best", before.choice, now.choice, "same" if before.choice == now.choice else "changed"])
    changed = [name for name in calculator.fields if pinned[name] != values[name]]
    # A new preset accounts for the fields that it filled.
    filled = {field for name in changed for field in calculator.fixed_by(name, values[name])}
    changes = [
        f"{field.label} {field.show(pinned[name])} → {field.show(values[name])}"
        for name, field in calculator.fields.items()
        if name in changed and name not in filled
    ]
    changes += [
        opening(setting.clause(value))
        for setting, value in now.settings.items()
        if before.settings.get(setting, value) != value
    ]
    return Table("; ".join(changes) or "Pinned. Now change a field.", ["Result", "Pinned", "Now", "Change"], rows)


def _change(before: Result, now: Result) -> str:
    if before.as_read is None or now.as_read is None:
        return "–"
    if not (by := now.as_read - before.as_read):
        return "same"
    size = percent(abs(by)).replace("%", " pts") if isinstance(now, Chance) else now.write(abs(by))
    if size.startswith("<"):
        return "a shade more" if by > 0 else "a shade less"
    return ("+" if by > 0 else "−") + size


class Sweep:
    """One result as one numeric field runs through the values round its own. Those that a rule forbids are left out.

    `points` are a field's value, that value as a player reads it, and the result there.
    """

    def __init__(self, calculator: Calculator, values: Values, name: str, result: str) -> None:
        if not isinstance(field := calculator.fields[name], Numeric):
            raise InputError(name, "Only a number can be swept.")
        self._calculator, self._values, self._name, self._field, self._result = calculator, values, name, field, result
        self.points: list[tuple[Fraction, str, Fraction]] = []
        self._chosen: dict[Fraction, str] = {}

    def steps(self) -> Iterator[float]:
        """Works out one point at a time, the nearest first, and yields the share that is done."""
        calculator, values, name = self._calculator, self._values, self._name
        run = sorted(_run_of(self._field, Fraction(values[name])), key=lambda at: abs(at - values[name]))
        for done, at in enumerate(run):
            yield done / len(run)
            value = self._field.read(name, at)
            try:
                tried = calculator.switched(values, name, value)
                report = calculator.run(tried if tried == values else calculator.settled(tried, name))
            except InputError:
                continue
            if (found := report.in_numbers().results.get(self._result)) and found.as_read is not None:
                self.points = sorted([*self.points, (at, self._field.show(value), found.as_read)])
                self._chosen[at] = report.choice

    @property
    def choices(self) -> list[str]:
        """For advice: what it chose over each run of the points, as in "6″ to 9″: grapeshot"."""
        grouped = groupby(self.points, lambda point: self._chosen[point[0]])
        runs = [(choice, [text for _, text, _ in run]) for choice, run in grouped]
        return [f"{' to '.join(dict.fromkeys((run[0], run[-1])))}: {choice}" for choice, run in runs if choice]


def _run_of(field: Numeric, now: Fraction) -> Iterator[Fraction]:
    reach = max(now, Fraction(10 * field.step)) if isinstance(field, Whole) else Fraction(MOST_POINTS * field.step, 2)
    low, high = max(Fraction(field.low), now - reach), min(Fraction(field.high), now + reach)
    step = field.step * max(1, ceil((high - low) / field.step / MOST_POINTS))
    return (now + step * index for index in range(-((now - low) // step), (high - now) // step + 1))


class TargetRow(NamedTuple):
    """`resized` tells of each field, outside its profile, that was changed to suit this target."""

    name: str
    report: Report | None
    refusal: str = ""
    resized: str = ""


def against_target(calculator: Calculator, values: Values, name: str, target: Preset) -> TargetRow:
    """`name` is the field that offers it."""
    tried = values if target == values[name] else calculator.switched(values, name, target)
    its_own = {name, *calculator.fixed_by(name, target)}
    resized = ", ".join(
        f"{field.label} {field.show(tried[each])}"
        for each, field in calculator.fields.items()
        if each not in its_own and tried[each] != values[each]
    )
    try:
        return TargetRow(target.name, calculator.run(tried).in_numbers(), resized=resized)
    except InputError as error:
        return TargetRow(target.name, None, error.problem)


def telling_results(rows: list[TargetRow], now: Report) -> list[str]:
    """Those that depend on the target, as many as fit a phone."""
    reports = [row.report for row in rows if row.report]
    shared = [name for name in now.results if all(name in report.results for report in reports)]
    varying = [name for name in shared if len({report.results[name].value for report in reports}) > 1]
    return sorted(varying or shared, key=lambda name: name != now.main_name)[: 2 if now.choice else 3]


def targets_table(rows: list[TargetRow], now: Report, shown: Sequence[str] = (), title: str = "") -> Table:
    now = now.in_numbers()
    shown = shown or telling_results(rows, now)

    def cells(report: Report) -> list[str]:
        texts = (report.results[name].text if name in report.results else "–" for name in shown)
        return [*[report.choice] * bool(now.choice), *texts]

    return Table(
        " ".join([title or "This attack against each target.", *_sizes(rows)]),
        ["Target", *["Best"] * bool(now.choice), *(now.results[name].label for name in shown)],
        [[row.name, *(cells(row.report) if row.report else [row.refusal])] for row in rows],
    )


def _sizes(rows: list[TargetRow]) -> Iterator[str]:
    for resized in dict.fromkeys(row.resized for row in rows if row.resized):
        names = [row.name for row in rows if row.resized == resized]
        yield f"{listed(names, 'and') if len(names) <= 3 else 'Other units'}: {resized}."


def targets_csv(rows: list[TargetRow], now: Report, heading: bool = True) -> str:
    """Every result and input for each target. Chances run from 0 to 1, and counts are averages."""
    now = now.in_numbers()
    inputs = [name for name in now.inputs if name != "target"]
    sheet = [["target", *now.results, *(f"input {name}" for name in inputs), "note", *["best"] * bool(now.choice)]]
    for name, report, refusal, _ in rows:
        found = [report and report.results.get(each) for each in now.results]
        figures = [approximate(*result.value.as_integer_ratio()) if result else "" for result in found]
        given = [as_text(report.inputs[each]) if report else "" for each in inputs]
        best = [as_text(report.choice if report else "")] * bool(now.choice)
        sheet.append([as_text(name), *figures, *given, as_text(refusal), *best])
    return as_csv(sheet) if heading else as_csv(sheet[1:], opening="")


def as_csv(rows: Sequence[Sequence[str]], opening: str = "\ufeff") -> str:
    """A file opens with a byte-order mark, which tells Excel that it is UTF-8."""
    from csv import writer
    from io import StringIO

    writer(text := StringIO()).writerows(rows)
    return opening + text.getvalue()


def as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
