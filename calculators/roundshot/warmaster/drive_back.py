"""How far a unit is driven back by one handful of dice, worked out quickly enough for 500 of them."""

from fractions import Fraction
from math import comb

from roundshot.dice import D6, Die

_SIDES = D6.highest


def driven_back(dice: int, chance: Fraction, spared: int, fatal: int) -> Die:
    """A D6 for each hit after the `spared` few, unless the hits reach the `fatal` number. The chance is not 0 or 1.

    Panjer's recursion gives each total from the six below it, where adding up die by die takes a pass for every hit.
    """
    hit, miss = chance.numerator, _SIDES * (chance.denominator - chance.numerator)
    # It starts at the fewest hits that count, and stops at the first that are too many.
    ends = [0] * (_SIDES * (dice + 1) + 1)
    for hits, sign in ((spared + 1, 1), (fatal, -1)):
        if hits <= dice and spared + 1 < fatal:
            ways = sign * comb(dice, hits) * hit**hits * miss ** (dice - hits)
            for total, weight in D6.repeat(hits).items():
                ends[total] += ways * weight
    weights = [0] * _SIDES
    for total in range(1, _SIDES * min(dice, fatal - 1) + 1):
        below = sum([(face * (dice + 1) - total) * weights[-face] for face in range(1, _SIDES + 1)])
        weights.append(ends[total] + hit * below // (total * miss))
    weights = weights[_SIDES - 1 :]
    for _ in range(spared):
        weights = _less_a_die(weights)
    return Die(dict(enumerate(weights)) | {0: (_SIDES * chance.denominator) ** dice - sum(weights)})


def _less_a_die(weights: list[int]) -> list[int]:
    """The weights as they were before one D6 was added, out of the same total."""
    before: list[int] = []
    for weight in weights[1:]:
        before.append(weight - sum(before[1 - _SIDES :]))
    return [_SIDES * weight for weight in before]
