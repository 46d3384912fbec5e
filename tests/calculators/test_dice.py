"""The Die class against brute force and icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracles.checking import QUICK
from roundshot import D6, Die, d, roll_of, successes

WEIGHTS = st.dictionaries(st.integers(-4, 8), st.integers(1, 9), min_size=1, max_size=4)
COUNTS = st.dictionaries(st.integers(0, 6), st.integers(1, 9), min_size=1, max_size=4)
CHANCES = st.fractions(0, 1, max_denominator=36)


def chances(die):
    total = sum(weight for _, weight in die.items())
    return {outcome: Fraction(weight, total) for outcome, weight in die.items() if weight}


def coin(chance):
    return icepool.Die({1: chance.numerator, 0: chance.denominator - chance.numerator})


@QUICK
@given(WEIGHTS, WEIGHTS, st.integers(-3, 3))
def test_adding_dice_counts_every_pair_of_faces(first, second, bonus):
    faces = (Counter(weights).elements() for weights in (first, second))
    assert chances(bonus + Die(first) + Die(second)) == chances(Counter(sum(pair) + bonus for pair in product(*faces)))


@QUICK
@given(WEIGHTS, st.integers(0, 7))
def test_repeat_is_that_many_dice(weights, count):
    assert chances(Die(weights).repeat(count)) == chances(count @ icepool.Die(weights))


@QUICK
@given(COUNTS, WEIGHTS | COUNTS)
def test_each_rolls_a_rolled_number_of_dice(counts, weights):
    assert chances(Die(counts).each(Die(weights))) == chances(icepool.Die(counts) @ icepool.Die(weights))


@QUICK
@given(COUNTS, st.integers(0, 12), CHANCES)
def test_dice_that_pass_a_test(counts, dice, chance):
    assert chances(successes(dice, chance)) == chances(dice @ coin(chance))
    assert chances(Die(counts).each_passing(chance)) == chances(icepool.Die(counts) @ coin(chance))
    assert chances(Die(counts).only_if(chance)) == chances(icepool.Die(counts) * coin(chance))


@QUICK
@given(WEIGHTS, st.integers(1, 5))
def test_reading_a_roll_another_way(weights, size):
    die, peer = Die(weights), icepool.Die(weights)
    assert chances(die.capped(size)) == chances(peer.map(lambda roll: min(roll, size)))
    assert chances(die.groups_of(size)) == chances(peer // size)
    assert chances(die.then(lambda roll: d(abs(roll) + 1))) == chances(peer.map(lambda roll: icepool.d(abs(roll) + 1)))


@QUICK
@given(WEIGHTS, st.integers(-5, 9))
def test_a_dies_figures(weights, mark):
    die, faces = Die(weights), list(Counter(weights).elements())
    assert (die.lowest, die.highest, die.mean()) == (min(faces), max(faces), Fraction(sum(faces), len(faces)))
    assert die.exactly(mark) == Fraction(faces.count(mark), len(faces))
    assert die.at_least(mark) == Fraction(sum(face >= mark for face in faces), len(faces)) == 1 - die.at_most(mark - 1)


@QUICK
@given(WEIGHTS, WEIGHTS, CHANCES)
def test_a_mix_picks_each_die_by_its_share(first, second, share):
    mixed = Die.mix([(share, Die(first)), (1 - share, Die(second))])
    for outcome in first | second:
        assert mixed.exactly(outcome) == share * Die(first).exactly(outcome) + (1 - share) * Die(second).exactly(
            outcome
        )


@QUICK
@given(WEIGHTS, st.integers(2, 9))
def test_dice_with_the_same_chances_are_equal(weights, scale):
    scaled = Die({outcome: weight * scale for outcome, weight in weights.items()})
    assert scaled == Die(weights) != Die(weights) + 1
    assert hash(scaled) == hash(Die(weights))


def test_the_chance_of_each_score():
    assert [6 * roll_of(score) for score in (None, 0, 1, 2, 6, 7, 9)] == [0, 6, 6, 5, 1, 0, 0]


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: Die({}), ValueError),
        (lambda: Die({1: 0}), ValueError),
        (lambda: Die({1: -1, 2: 3}), ValueError),
        (lambda: Die({1: 0.5}), TypeError),
        (lambda: D6.repeat(-1), ValueError),
        (lambda: successes(2, 0.5), TypeError),
        (lambda: successes(2, Fraction(7, 6)), ValueError),
    ],
)
def test_impossible_dice_are_refused(make, error):
    with pytest.raises(error):
        make()


@QUICK
@given(WEIGHTS, WEIGHTS, st.integers(-3, 3))
def test_subtracting_and_multiplying_match_icepool(first, second, number):
    for work in (
        lambda a, b: a - b - number,
        lambda a, b: number - a * b,
        lambda a, b: -a * number + number * b,
    ):
        assert chances(work(Die(first), Die(second))) == chances(work(icepool.Die(first), icepool.Die(second)))


@QUICK
@given(WEIGHTS, st.sets(st.integers(-4, 8)), st.integers(0, 4))
def test_rerolling_and_exploding_match_icepool(weights, faces, depth):
    weights |= {9: 1}  # icepool needs a face that is not rolled again
    ours, theirs = Die(weights), icepool.Die(weights)
    for which in (faces, faces.__contains__):
        assert chances(ours.reroll(which)) == chances(theirs.reroll(faces, depth=1))
        assert chances(ours.explode(which, depth)) == chances(theirs.explode(faces, depth=depth, end=0))
    assert chances(ours.explode()) == chances(theirs.explode(depth=10, end=0))


@QUICK
@given(WEIGHTS, st.integers(1, 7), st.integers(0, 8))
def test_keeping_the_highest_or_lowest_matches_icepool(weights, rolls, keep):
    ours, theirs = Die(weights), icepool.Die(weights)
    assert chances(ours.keep_highest(rolls, keep)) == chances(theirs.pool(rolls).highest(keep).sum())
    assert chances(ours.keep_lowest(rolls, keep)) == chances(theirs.pool(rolls).lowest(keep).sum())


@pytest.mark.parametrize("faces", [[1, 2], [1, 2, 3], range(1, 21), [2, 4, 6, 8], [0, 1, 1000], [-7, 0, 0, 30, 31]])
@pytest.mark.parametrize("count", [2, 3, 8])
def test_fair_dice_and_dice_with_wide_gaps_repeat_like_any_other(faces, count):
    assert chances(Die(Counter(faces)).repeat(count)) == chances(count @ icepool.Die(faces))
