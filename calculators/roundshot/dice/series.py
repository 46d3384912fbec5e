"""Sums of many dice. A series is a list of weights, one for each outcome from 0 up."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import accumulate, chain, islice, repeat, zip_longest
from math import gcd
from operator import add, mul, sub

Series = list[int]
# Below this many bits, multiplying two weights costs little more than adding them.
_LONG_WEIGHT = 600


def compounded(counts: Series, die: Series) -> Series:
    """The total of as many of a die as a roll of `counts` says."""
    die = [weight // gcd(*die) for weight in die]
    counts = list(map(mul, counts, reversed(_powers(sum(die), len(counts)))))
    if die[0]:
        # Many do nothing. Counting the others first leaves a plainer die, with smaller weights.
        common = gcd(*die[1:])
        counts, die = _passing(counts, die[0], common), [0, *(weight // common for weight in die[1:])]
    return counts if die == [0, 1] else _each(counts, die)


def _powers(base: int, many: int) -> Series:
    return list(accumulate(repeat(base, many - 1), mul, initial=1))


def _passing(counts: Series, fails: int, passes: int) -> Series:
    """How many pass a test. Running totals, taken again and again, multiply by Pascal's triangle."""
    failing, passing = _powers(fails, len(counts)), _powers(passes, len(counts))
    left, weights = list(map(mul, counts, failing))[::-1], []
    for failed, passed in zip(failing, passing, strict=True):
        left = list(accumulate(left))
        weights.append(left.pop() // failed * passed)
    return weights


def _each(counts: Series, die: Series) -> Series:
    """For a die with no 0. Horner's rule takes one pass for each count, where a sum for each would take many."""
    # Adding a fair die sums a run of the old weights, which a running total does at once. A capped one is nearly fair.
    fair = die.count(1) > 2 and all(die[1:])
    others = [(face, weight - fair) for face, weight in enumerate(die) if weight > fair]
    weights = counts[-1:]
    for count in reversed(counts[:-1]):
        parts = [_moved(weights, face, weight) for face, weight in others]
        if fair:
            parts.append(accumulate(map(sub, _moved(weights, 1), _moved(weights, len(die)))))
        weights = [count, *islice(reduce(partial(map, add), parts), 1, len(weights) + len(die) - 1)]
    return weights


def _moved(series: Series, by: int, times: int = 1) -> Iterator[int]:
    """Each outcome so much higher, and so many times as likely. It goes on with 0s for ever."""
    return chain(repeat(0, by), series if times == 1 else map(mul, series, repeat(times)), repeat(0))


def convolved(one: Series, other: Series) -> Series:
    """Two separate rolls added up. For long weights, Karatsuba's rule makes three products of halves do for four."""
    short, long = sorted((one, other), key=len)
    sums, half = [0] * (len(short) + len(long) - 1), len(long) // 2

    def put(start: int, part: Series, times: int = 1) -> None:
        span = slice(start, start + len(part))
        sums[span] = map(add, sums[span], _moved(part, 0, times))

    if len(short) < 4 or min(max(short), max(long)).bit_length() < _LONG_WEIGHT:
        for outcome, weight in enumerate(short):
            put(outcome, long, weight)
    elif len(short) <= half:
        put(0, convolved(short, long[:half]))
        put(half, convolved(short, long[half:]))
    else:
        low, high = convolved(short[:half], long[:half]), convolved(short[half:], long[half:])
        put(0, low)
        put(2 * half, high)
        put(half, convolved(_folded(short, half), _folded(long, half)))
        put(half, low, -1)
        put(half, high, -1)
    return sums


def _folded(series: Series, at: int) -> Series:
    return [*map(sum, zip_longest(series[:at], series[at:], fillvalue=0))]
