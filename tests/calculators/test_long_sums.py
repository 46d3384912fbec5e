"""The quick ways with long weights agree with the plain ones."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from random import Random

import pytest

from roundshot.dice import D6, Die, successes
from roundshot.dice.die import added_up
from roundshot.warmaster.drive_back import driven_back
from roundshot.words import exact_shares


def plain_sum(one, other):
    sums = Counter()
    for first, weight in one.items():
        for second, other_weight in other.items():
            sums[first + second] += weight * other_weight
    return Die(sums)


@pytest.mark.parametrize("bits", [3, 1100])
@pytest.mark.parametrize("sizes", [(9, 9), (25, 90), (40, 40), (64, 65), (65, 65), (41, 300), (600, 60)])
def test_adding_dice_with_many_outcomes(sizes, bits):
    random = Random(str(sizes))
    one, other = (Die({at - 5: (random.getrandbits(bits) + 1) * (at % 9 != 4) for at in range(size)}) for size in sizes)
    assert one + other == plain_sum(one, other)


@pytest.mark.parametrize("weights", [[1, 1, 1, 1, 3], [200, 0, 0, 0, 0, 0, 1], [0, 0, 1, 2, 3, 2, 1]])
def test_a_long_rough_sum_is_close_and_loses_no_outcome(weights):
    counts, die = Die.mix([(2, successes(130, Fraction(1, 2))), (1, Die.always(3))]), Die(dict(enumerate(weights)))
    exact = counts.then(die.repeat)
    for rough in (counts.roughly_each(die), exact.rounded()):
        assert [outcome for outcome, _ in rough.items()] == [outcome for outcome, _ in exact.items()]
        assert max(abs(weight / rough.total - exact.exactly(outcome)) for outcome, weight in rough.items()) < 1e-15
        assert abs(rough.mean() - exact.mean()) < 1e-25


@pytest.mark.parametrize(
    "weights", [[5], [0, 2], [3, 1], [0, 1, 1, 1, 1], [1, 1, 1, 1], [8, 2, 2, 2, 6], [4, 0, 1, 1, 1], [0, 0, 3, 0, 5]]
)
def test_a_die_for_each_of_a_roll(weights):
    counts, die = Die({0: 3, 1: 1, 2: 4, 5: 9, 6: 2}), Die(dict(enumerate(weights)))
    sums = [Die.always(0)]
    for _ in range(counts.highest):
        sums.append(plain_sum(sums[-1], die))
    assert counts.each(die) == counts.then(sums.__getitem__)


@pytest.mark.parametrize("most", [0, 9, 500])
def test_adding_up_like_and_unlike_handfuls(most):
    handfuls = [successes(dice, Fraction(passes, 6)) for dice in (0, 4, 7) for passes in (0, 1, 3, 6)]
    dice = [*handfuls, D6.repeat(2), D6, D6.repeat(3), D6.repeat(2).capped(7), successes(4, Fraction(1, 2)) * 2]
    assert added_up(dice, most) == reduce(plain_sum, dice).capped(most)


@pytest.mark.parametrize("spared", [0, 1, 6])
@pytest.mark.parametrize("fatal", [1, 2, 3, 7, 8, 11, 12, 13, 60])
def test_drive_back_from_one_handful(spared, fatal):
    dice = successes(12, Fraction(5, 18)).map(lambda hits: max(0, hits - spared) * (hits < fatal))
    assert driven_back(12, Fraction(5, 18), spared, fatal) == dice.then(D6.repeat)


@pytest.mark.parametrize("total", [1, 6**200, 30**90, 7 * 6**100, 7**40, 30**900])
def test_shares_are_in_their_lowest_terms(total):
    weights = [each for each in (1, 14, 2**31 * 11, 3**30, 3**95 * 7, 5**70, 7**30, total) if each <= total]
    weights += [total // 3 or 1, total // 10 or 1, max(1, total - 1)]
    assert list(exact_shares(weights, total)) == [str(Fraction(each, total)) for each in weights]
