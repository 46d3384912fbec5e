"""A report as plain text with bars, for the command line."""

from collections.abc import Sequence

from roundshot.answers.report import Count, Outcomes, Report
from roundshot.render.bars import bars, charted
from roundshot.words import opening, share

_MOST_BARS = 30
_BAR_WIDTH = 30


def report_text(report: Report, block: str = "█") -> str:
    figures = [
        [each.label + (", average" if isinstance(each, Count) else ""), each.marked]
        for result in report.results.values()
        for each in (result.apart().values() if isinstance(result, Outcomes) else [result])
    ]
    parts = [
        report.headline,
        report.roll and f"Roll: {report.roll}",
        *report.warnings,
        report.advice,
        _columns(figures),
    ]
    if table := report.table:
        parts.append(f"{table.caption}\n{_columns([table.header, *table.rows])}")
    if isinstance(count := report.results.get(charted(report)), Count):
        parts.append(_distribution(count, block))
    if report.steps:
        parts.append("\n".join(["Working", *(f"{number:3}. {step}" for number, step in enumerate(report.steps, 1))]))
    if report.assumptions:
        parts.append("\n".join(["Assumptions", *(f"   - {text}" for text in report.assumption_texts)]))
    if changed := [each.clause(value) for each, value in report.settings.items() if value != each.default]:
        parts.append("\n".join(["Played differently", *(f"   - {opening(clause)}." for clause in changed)]))
    if report.inputs:
        parts.append("Inputs: " + ", ".join(f"{name}={value}" for name, value in report.inputs.items()))
    return "\n\n".join(part for part in parts if part)


def _distribution(count: Count, block: str) -> str:
    made, total = bars(count.die, _MOST_BARS), count.die.total
    tallest = max(bar.exactly for bar in made)
    rows = [[bar.label, share(bar.exactly, total), share(bar.at_least, total)] for bar in made]
    header, *lines = _columns([[count.label, "Exactly", "At least"], *rows]).splitlines()
    drawn = (
        f"{line}  {block * round(_BAR_WIDTH * bar.exactly / tallest)}" for line, bar in zip(lines, made, strict=True)
    )
    return "\n".join([header, *map(str.rstrip, drawn)])


def _columns(rows: Sequence[Sequence[str]]) -> str:
    """The first column to the left and the rest to the right. A short row's last cell runs on."""
    full = [row for row in rows if len(row) == len(rows[0])]
    first = max(len(row[0]) for row in rows)
    _, *widths = (max(map(len, column)) for column in zip(*full, strict=True))
    return "\n".join("  ".join([label.ljust(first), *map(str.rjust, cells, widths)]) for label, *cells in rows)
