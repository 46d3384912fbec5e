"""Groups a distribution into few enough bars to label on a phone."""

from bisect import bisect_right
from itertools import accumulate, groupby
from typing import NamedTuple

from roundshot.answers.report import Count, Report
from roundshot.dice import Die
from roundshot.words import decimal

# Where bars are short, the outcomes at each end join up while together they are rarer than one in so many.
_TAILS = (1000, 200, 50)


class Bar(NamedTuple):
    """Weights out of the die's total. `floor` is the least outcome that the bar holds."""

    label: str
    floor: int
    exactly: int
    at_least: int


def charted(report: Report, wanted: str = "") -> str:
    """The name of the distribution to chart: the one wanted, else the main result, else the first. May be empty."""
    names = (wanted, report.main_name, *report.results)
    return next((name for name in names if isinstance(report.results.get(name), Count)), "")


def bars(die: Die, most: int) -> list[Bar]:
    outcomes = list(die.items())
    floors = _floors(outcomes, die.total, most)
    groups = [list(group) for _, group in groupby(outcomes, lambda each: bisect_right(floors, each[0], 1))]

    made, left = [], die.total
    for group in groups:
        first, last, weight = group[0][0], group[-1][0], sum([weight for _, weight in group])
        low, high = decimal(first), decimal(last)
        if first == last:
            label = low
        elif group is groups[-1]:
            label = f"{low}+"
        else:
            label = f"≤{high}" if group is groups[0] else f"{low} to {high}" if first < 0 else f"{low}–{high}"
        made.append(Bar(label, first, weight, left))
        left -= weight
    return made


def _floors(outcomes: list[tuple[int, int]], total: int, most: int) -> list[int]:
    """The outcome at which each bar starts."""
    if len(outcomes) <= most:
        return [outcome for outcome, _ in outcomes]
    for tail in _TAILS:
        low, high = _past(outcomes, total // tail), _past(outcomes[::-1], total // tail)
        if len(floors := [outcome for outcome, _ in outcomes if low <= outcome <= high]) <= most:
            return floors
    # A range's label is wider than a number's, so fewer fit.
    fitting = 2 * most // 3 if low >= 0 and high < 100 else most // 2
    return list(range(low, high + 1, -(-(high - low + 1) // fitting)))


def _past(outcomes: list[tuple[int, int]], tail: int) -> int:
    gathered = accumulate(weight for _, weight in outcomes)
    return next(outcome for (outcome, _), so_far in zip(outcomes, gathered, strict=True) if so_far > tail)
