"""Sums of many dice. A series is a list of weights, one for each outcome from 0 up."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import accumulate, chain, islice, repeat, zip_longest
from math import gcd
from operator import add, lshift, mul, or_, sub

Series = list[int]
# A transform pays from a few outcomes, and from very few if the weights are long.
_VERY_FEW, _FEW, _LONG_WEIGHT = 8, 40, 2**1000
# For more outcomes than this, it would need longer numbers than the weights do.
_MANY = 1024
_BINARY_PLACES = 128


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


def roughly_compounded(counts: Series, die: Series) -> Series:
    """As `compounded`, but with each chance right to some thirty decimal places. What can happen keeps some weight.

    A series is packed into one long number, so that one multiplication adds up two rolls. Neighbouring counts are
    joined in pairs, then those in pairs, and so on.
    """
    size, slot = (len(counts) - 1) * (len(die) - 1) + 1, 2 * _BINARY_PLACES // 8 + 1
    kept = int.from_bytes(((2 << _BINARY_PLACES) - 1).to_bytes(slot, "little") * size, "little")

    def shares(series: Series) -> Series:
        total = sum(series)
        return [(weight << _BINARY_PLACES) // total for weight in series]

    def times(one: int, other: int) -> int:
        return one * other >> _BINARY_PLACES & kept

    parts, rolls = shares(counts), sum(share << 8 * slot * face for face, share in enumerate(shares(die)))
    while len(parts) > 1:
        parts = [few + times(more, rolls) for few, more in zip_longest(parts[::2], parts[1::2], fillvalue=0)]
        rolls = times(rolls, rolls) if len(parts) > 1 else 0
    packed, possible = parts[0].to_bytes(slot * size, "little"), 0
    for count in reversed(counts):
        possible = reduce(or_, [possible << face for face, weight in enumerate(die) if weight]) | bool(count)
    return [int.from_bytes(packed[slot * at : slot * (at + 1)], "little") or possible >> at & 1 for at in range(size)]


def convolved(one: Series, other: Series) -> Series:
    """Two separate rolls added up."""
    short, long = sorted((one, other), key=len)
    size, half = len(short) + len(long) - 1, len(long) // 2
    if len(short) < (_VERY_FEW if min(max(short), max(long)) > _LONG_WEIGHT else _FEW):
        parts = ((outcome, [weight * each for each in long]) for outcome, weight in enumerate(short))
    elif len(short) <= half or size > _MANY:
        parts = ((start, convolved(short, part)) for start, part in ((0, long[:half]), (half, long[half:])))
    else:
        return _by_transform(short, long)[:size]
    sums = [0] * size
    for start, part in parts:
        span = slice(start, start + len(part))
        sums[span] = map(add, sums[span], part)
    return sums


def _by_transform(one: Series, other: Series) -> Series:
    """Schönhage and Strassen's way: one product for each outcome, in place of one for each pair of them.

    It is a Fourier transform modulo 2**bits + 1, where a root of unity is a power of 2, and so nothing is rounded.
    """
    levels = (len(one) + len(other) - 2).bit_length()
    size, needed = 1 << levels, (sum(one) * max(other)).bit_length() + levels
    bits = needed + -needed % (size // 2)
    low = (1 << bits) - 1

    def transformed(series: Series) -> Series:
        if len(series) == 2:
            return [series[0] + series[1], series[0] - series[1]]
        even, odd = transformed(series[::2]), transformed(series[1::2])
        odd[1:] = wrapped(map(lshift, odd[1:], range(0, bits, bits // len(odd))[1:]))
        return [*map(add, even, odd), *map(sub, even, odd)]

    def wrapped(numbers: Iterator[int]) -> Series:
        return [(number & low) - (number >> bits) for number in numbers]

    spectra = (transformed(series + [0] * (size - len(series))) for series in (one, other))
    backwards = transformed(wrapped(map(mul, *spectra)))
    return [backwards[-outcome] % (low + 2) >> levels for outcome in range(size)]
