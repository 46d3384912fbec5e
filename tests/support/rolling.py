"""Holds an answer's rolls to its exact odds."""

import random
from collections import Counter
from math import sqrt

from roundshot import Count, Figure, Hand, Outcomes
from roundshot.calculating.rolling import roll_it


def check_rolls(report, tries=600, leaving_out=()):
    """Every result is rolled, nothing impossible is, and each share is within 4½ standard errors of its chance."""
    dice = random.Random(repr(report.inputs))

    def throw(sides):
        return int(dice.random() * sides) + 1

    rolled = roll_it(report, throw)
    assert report.roll
    assert rolled.outcome
    assert rolled.luck
    plays = [report.play(Hand(throw)) for _ in range(tries)]
    for name, result in report.results.items():
        if isinstance(result, Figure) or name in leaving_out:
            continue
        seen = Counter(int(play[name]) for play in plays)
        if isinstance(result, Count):
            chances = {outcome: weight / result.die.total for outcome, weight in result.die.items()}
        elif isinstance(result, Outcomes):
            chances = dict(enumerate(map(float, result.chances.values())))
        else:
            chances = {0: float(1 - result.value), 1: float(result.value)}
        assert result.approximate or all(chances.get(outcome) for outcome in seen), (name, seen, report.inputs)
        gap = below = 0
        for outcome in sorted({*seen, *chances}):
            below += chances.get(outcome, 0)
            gap += seen[outcome] - tries * chances.get(outcome, 0)
            assert abs(gap) <= 4.5 * sqrt(tries * abs(below * (1 - below))) + 2, (name, outcome, seen, report.inputs)
