"""Combines rolls that are apart from one another."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import log2
from operator import add, eq, ge, gt, le, lt, ne, sub

from roundshot.dice import Die
from roundshot.dice.weights import Spend, Weights, added, bits, mixed, repeated

_COMPARISONS = (eq, ne, lt, le, gt, ge)


def combined(function: Callable[..., int], args: Sequence[Weights], spend: Spend) -> Weights:
    """A function of one roll, of two, or of any number of values that are certain."""
    weights: Weights = {}
    if len(args) != 2:
        spend(4 * len(args[0]) + len(args), bits(args[0]), 0)
        rest = [min(arg) for arg in args[1:]]
        for value, weight in args[0].items():
            outcome = function(value, *rest)
            weights[outcome] = weights.get(outcome, 0) + weight
        return weights
    one, other = args
    if len(one) == 1 or len(other) == 1:
        rolled = other if len(one) == 1 else one
        spend(2 * len(rolled), bits(rolled), 0)
        certain = [min(one if rolled is other else other)] * len(rolled)
        outcomes = map(function, certain, rolled) if rolled is other else map(function, rolled, certain)
        for outcome, weight in zip(outcomes, rolled.values(), strict=True):
            weights[outcome] = weights.get(outcome, 0) + weight
        return weights
    if function is add or function is sub:
        return added(one, other if function is add else {-value: weight for value, weight in other.items()}, spend)
    if function in _COMPARISONS or function is min or function is max:
        spend(5 * (len(one) + len(other)), bits(one) // 2, bits(other) // 2)
        found = _compared(function, one, other) if function in _COMPARISONS else _extreme(one, other, function is min)
        return {outcome: weight for outcome, weight in found.items() if weight}
    spend(2 * len(one) * len(other), bits(one), bits(other) // 2)
    for first, weight in one.items():
        for second, other_weight in other.items():
            outcome = function(first, second)
            weights[outcome] = weights.get(outcome, 0) + weight * other_weight
    return weights


def _compared(test: Callable[[int, int], int], one: Weights, other: Weights) -> Weights:
    values = sorted(other)
    below = [0, *accumulate([other[value] for value in values])]
    above = sum([weight * below[bisect_left(values, value)] for value, weight in one.items()])
    level = sum([weight * below[bisect_right(values, value)] for value, weight in one.items()]) - above
    every = sum(one.values()) * below[-1]
    passes = above * test(1, 0) + level * test(0, 0) + (every - above - level) * test(0, 1)
    return {0: every - passes, 1: passes}


def _extreme(one: Weights, other: Weights, lowest: bool) -> Weights:
    weights, first, second, before = {}, 0, 0, 0
    for value in sorted(one.keys() | other.keys(), reverse=lowest):
        first, second = first + one.get(value, 0), second + other.get(value, 0)
        weights[value] = first * second - before
        before += weights[value]
    return weights


def for_each(sizes: Weights, die: Weights, spend: Spend) -> Weights:
    """The total of a rolled number of dice."""
    most, high = max(sizes), max(die)
    if min(die) < 0 or high > 4 * len(die) or most > 4 * len(sizes):
        return mixed([(weight, repeated(die, size, spend)) for size, weight in sizes.items()], spend)
    size = int(most * log2(sum(die.values())))
    each = Die(die)
    spend((most * high // 3 + 20) * most * (2 if each.is_fair else len(die)), bits(sizes) + size // 2, bits(die))
    return dict(Die(sizes).each(each).items())
