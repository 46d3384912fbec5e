"""Sets one answer beside others: a pinned one, a run of values for one field, or every preset target."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil
from time import monotonic
from typing import NamedTuple

from roundshot.answers.report import Chance, Report, Result, Table
from roundshot.calculating.calculator import Calculator, Values
from roundshot.errors import InputError
from roundshot.inputs.fields import Numeric, Whole
from roundshot.words import approximate, listed, opening, percent

MOST_POINTS = 24
# At the largest inputs one answer can take a second, and a player should not wait for two dozen.
SECONDS_ALLOWED = 4


class Sweep(NamedTuple):
    """`points` are a field's value, that value as a player reads it, and the result there."""

    points: list[tuple[Fraction, str, Fraction]]
    cut_short: bool
    # For advice: what it chose over each run of the points, as in "6″ to 9″: grapeshot".
    choices: Sequence[str] = ()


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


def sweep(calculator: Calculator, values: Values, name: str, result: str) -> Sweep:
    """One result as one numeric field runs through the values round its own. Those that a rule forbids are left out."""
    field = calculator.fields[name]
    if not isinstance(field, Numeric):
        raise InputError(name, "Only a number can be swept.")
    points: list[tuple[Fraction, str, Fraction]] = []
    chosen, deadline = {}, monotonic() + SECONDS_ALLOWED
    for at in sorted(_run_of(field, Fraction(values[name])), key=lambda at: abs(at - values[name])):
        if cut_short := monotonic() > deadline:
            break
        value = field.read(name, at)
        try:
            tried = calculator.switched(values, name, value)
            report = calculator.run(tried if tried == values else calculator.settled(tried, name))
        except InputError:
            continue
        if (found := report.in_numbers().results.get(result)) and found.as_read is not None:
            points.append((at, field.show(value), found.as_read))
            chosen[at] = report.choice
    points.sort()
    runs = [(choice, [text for _, text, _ in run]) for choice, run in groupby(points, lambda point: chosen[point[0]])]
    choices = [f"{' to '.join(dict.fromkeys((run[0], run[-1])))}: {choice}" for choice, run in runs if choice]
    return Sweep(points, cut_short, choices)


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


def against_targets(calculator: Calculator, values: Values) -> list[TargetRow]:
    if not calculator.target_picker:
        return []
    rows, deadline = [], monotonic() + 2 * SECONDS_ALLOWED
    name, picker = calculator.target_picker
    for target in picker.presets.values():
        if monotonic() > deadline:
            rows.append(TargetRow(target.name, None, "Left out, as these inputs are slow to work out."))
            continue
        tried = values if target == values[name] else calculator.switched(values, name, target)
        resized = ", ".join(
            f"{field.label} {field.show(tried[each])}"
            for each, field in calculator.fields.items()
            if each != name and each not in calculator.fixed_by(name, target) and tried[each] != values[each]
        )
        try:
            rows.append(TargetRow(target.name, calculator.run(tried).in_numbers(), resized=resized))
        except InputError as error:
            rows.append(TargetRow(target.name, None, error.problem))
    return rows


def targets_table(rows: list[TargetRow], now: Report) -> Table:
    """The results that depend on the target, as many as fit a phone."""
    now = now.in_numbers()
    reports = [row.report for row in rows if row.report]
    shared = [name for name in now.results if all(name in report.results for report in reports)]
    varying = [name for name in shared if len({report.results[name].value for report in reports}) > 1]
    shown = sorted(varying or shared, key=lambda name: name != now.main_name)[: 2 if now.choice else 3]

    def cells(report: Report) -> list[str]:
        return [*[report.choice] * bool(now.choice), *(report.results[name].text for name in shown)]

    return Table(
        " ".join(["This attack against each target.", *_sizes(rows)]),
        ["Target", *["Best"] * bool(now.choice), *(now.results[name].label for name in shown)],
        [[row.name, *(cells(row.report) if row.report else [row.refusal])] for row in rows],
    )


def _sizes(rows: list[TargetRow]) -> Iterator[str]:
    for resized in dict.fromkeys(row.resized for row in rows if row.resized):
        names = [row.name for row in rows if row.resized == resized]
        yield f"{listed(names, 'and') if len(names) <= 3 else 'Other units'}: {resized}."


def targets_csv(rows: list[TargetRow], now: Report) -> str:
    """Every result and input for each target. Chances run from 0 to 1, and counts are averages."""
    from csv import writer
    from io import StringIO

    now = now.in_numbers()
    inputs = [name for name in now.inputs if name != "target"]
    text = StringIO()
    sheet = writer(text)
    sheet.writerow(
        ["target", *now.results, *(f"input {name}" for name in inputs), "note", *["best"] * bool(now.choice)]
    )
    for name, report, refusal, _ in rows:
        found = [report and report.results.get(each) for each in now.results]
        figures = [_plain_number(result.value) if result else "" for result in found]
        given = [as_text(report.inputs[each]) if report else "" for each in inputs]
        best = [as_text(report.choice if report else "")] * bool(now.choice)
        sheet.writerow([as_text(name), *figures, *given, as_text(refusal), *best])
    # The byte-order mark tells Excel that this is UTF-8.
    return "\ufeff" + text.getvalue()


def _plain_number(number: Fraction) -> str:
    return approximate(number.numerator, number.denominator)


def as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
