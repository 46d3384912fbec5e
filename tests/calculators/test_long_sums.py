"""The quick ways with long weights agree with the plain ones."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from roundshot.dice import D6, Die, successes
from roundshot.warmaster.drive_back import driven_back
from roundshot.words import exact_shares


def plain_sum(one, other):
    sums = Counter()
    for first, weight in one.items():
        for second, other_weight in other.items():
            sums[first + second] += weight * other_weight
    return Die(sums)


@pytest.mark.parametrize("sizes", [(9, 9), (10, 37), (21, 40), (33, 32)])
def test_adding_dice_with_long_weights(sizes):
    random = Random(str(sizes))
    one, other = (Die({at - 5: random.getrandbits(900) * (at % 7 != 3) for at in range(size + 3)}) for size in sizes)
    assert one + other == plain_sum(one, other)


@pytest.mark.parametrize(
    "weights", [[5], [0, 2], [3, 1], [0, 1, 1, 1, 1], [1, 1, 1, 1], [8, 2, 2, 2, 6], [4, 0, 1, 1, 1], [0, 0, 3, 0, 5]]
)
def test_a_die_for_each_of_a_roll(weights):
    counts, die = Die({0: 3, 1: 1, 2: 4, 5: 9, 6: 2}), Die(dict(enumerate(weights)))
    sums = [Die.always(0)]
    for _ in range(counts.highest):
        sums.append(plain_sum(sums[-1], die))
    assert counts.each(die) == counts.then(sums.__getitem__)


@pytest.mark.parametrize("spared", [0, 1, 6])
@pytest.mark.parametrize("fatal", [1, 2, 3, 7, 8, 11, 12, 13, 60])
def test_drive_back_from_one_handful(spared, fatal):
    dice = successes(12, Fraction(5, 18)).map(lambda hits: max(0, hits - spared) * (hits < fatal))
    assert driven_back(12, Fraction(5, 18), spared, fatal) == dice.then(D6.repeat)


@pytest.mark.parametrize("total", [1, 6**200, 30**90, 7 * 6**100, 7**40])
def test_shares_are_in_their_lowest_terms(total):
    weights = [each for each in (1, 14, 2**31 * 11, 3**30, 3**95 * 7, 5**70, 7**30, total) if each <= total]
    assert list(exact_shares(weights, total)) == [str(Fraction(each, total)) for each in weights]
