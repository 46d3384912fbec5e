"""Rolls that more than one game makes, as icepool dice. A test is a die that shows 1 for a pass."""

from fractions import Fraction
from functools import cache
from math import lcm

from icepool import Die, d6

NOTHING = Die([0])
ALWAYS = Die([1])
TWO_D6 = 2 @ d6


@cache
def passes(score):
    return NOTHING if score is None else d6.map(lambda roll: int(roll >= score))


@cache
def fails(score):
    return 1 - passes(score)


def wounds_on(strength, toughness, six_always_wounds=False):
    gap = toughness - strength
    if gap > 3:
        return passes(6 if six_always_wounds else None)
    return passes({-1: 3, 0: 4, 1: 5, 2: 6, 3: 6}.get(gap, 2))


def chance(die, happens=bool):
    return Fraction(sum(weight for outcome, weight in die.items() if happens(outcome)), die.denominator())


def at_most(die, most):
    return die.map(lambda outcome: min(outcome, most))


def weighted(chances):
    """A die from each outcome's exact chance."""
    common = lcm(*(Fraction(each).denominator for each in chances.values()))
    assert sum(chances.values()) == 1
    return Die({outcome: int(each * common) for outcome, each in chances.items() if each})


def leadership_fails(leadership):
    return chance(TWO_D6, lambda roll: roll > leadership)
