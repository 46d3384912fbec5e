"""Sums of dice on bare weights. Each tells `spend` its work before doing it, so that a caller can refuse too much."""

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from math import comb, gcd, lcm, log2

Weights = dict[int, int]
# Takes a number of multiplications, and the bits in the two numbers that each multiplies.
Spend = Callable[[int, int, int], None]


def unlimited(count: int, bits: int, other_bits: int) -> None:
    """Work that nobody counts."""


def bits(weights: Weights) -> int:
    return max(weights.values(), default=0).bit_length()


def reduced(weights: Weights) -> Weights:
    common = gcd(*weights.values())
    return weights if common == 1 else {outcome: weight // common for outcome, weight in weights.items()}


def added(one: Weights, other: Weights, spend: Spend, into: Weights | None = None) -> Weights:
    """Two separate rolls added up."""
    spend(3 * len(one) * len(other) // 2 + 10, bits(one), bits(other))
    sums = {} if into is None else into
    get, (short, long) = sums.get, sorted((one, other), key=len)
    for first, weight in short.items():
        for second, other_weight in long.items():
            sums[first + second] = get(first + second, 0) + weight * other_weight
    return sums


def mixed(parts: Iterable[tuple[int, Weights]], spend: Spend) -> Weights:
    """One of several rolls, each picked in proportion to the weight beside it."""
    scaled = [(weight, sum(part.values()), part) for weight, part in parts]
    common = lcm(*{total for _, total, _ in scaled})
    weights: Weights = {}
    get = weights.get
    for weight, total, part in scaled:
        factor = weight * (common // total)
        spend(len(part) + 4, factor.bit_length(), total.bit_length())
        for outcome, each in part.items():
            weights[outcome] = get(outcome, 0) + factor * each
    return weights


def repeated(die: Weights, count: int, spend: Spend) -> Weights:
    """The total of so many separate rolls, by Miller's recurrence: each weight follows from a few before it."""
    if count < 2 or not die:
        return die if count else {0: 1}
    (low, first), *rest = sorted(die.items())
    size = int(count * log2(sum(die.values())))
    if not rest:
        spend(1, size, size)
        return {low * count: first**count}
    stride = gcd(*[outcome - low for outcome, _ in rest])
    steps = [((outcome - low) // stride, weight) for outcome, weight in rest]
    span = steps[-1][0]
    if span > 3 * len(steps):
        found = _sparse_power(first, steps, count, lambda work: spend(work, size, first.bit_length()))
        return {low * count + stride * index: weight for index, weight in found}
    if span == len(steps) > 1 and max(die.values()) == 1:
        spend(3 * count * span, size, 0)
        weights = _fair_power(span + 1, count)
    else:
        spend(count * span * (len(steps) + 4), size, bits(die))
        weights = [first**count]
        for index in range(1, count * span + 1):
            total = 0
            for step, weight in steps:
                if step > index:
                    break
                total += (step * (count + 1) - index) * weight * weights[index - step]
            weights.append(total // (index * first))
    outcomes = range(low * count, low * count + stride * len(weights), stride)
    return {outcome: weight for outcome, weight in zip(outcomes, weights, strict=True) if weight}


def _fair_power(sides: int, count: int) -> list[int]:
    """For a fair die three terms do, however many sides it has, and the second half mirrors the first."""
    last, weights = count * (sides - 1), [0] * sides + [1]
    for index in range(1, last // 2 + 1):
        total = (index - 1 + count) * weights[-1] + (index - sides - count * sides) * weights[-sides]
        weights.append((total + (last - index + sides + 1) * weights[-sides - 1]) // index)
    half = weights[sides:]
    return half + half[: (last + 1) // 2][::-1]


def _sparse_power(
    first: int, steps: Sequence[tuple[int, int]], count: int, spend: Callable[[int], None]
) -> list[tuple[int, int]]:
    """The same recurrence, visiting only the totals that can be rolled."""
    found: list[tuple[int, int]] = []
    waiting, sums = [0], {0: 0}
    while waiting:
        if not len(found) % 64:
            spend(64 * (3 * len(steps) + 6))
        index = heappop(waiting)
        if weight := sums.pop(index) // (index * first) if index else first**count:
            found.append((index, weight))
            for step, each in steps:
                if index + step not in sums:
                    sums[index + step] = 0
                    heappush(waiting, index + step)
                sums[index + step] += (step * count - index) * each * weight
    return found


def ranked(faces: Sequence[tuple[int, Sequence[int]]], ends: Sequence[int], spend: Spend) -> Weights:
    """The total of a sorted handful in which what a die is worth depends on its rank.

    The ranks fall into runs, which finish at `ends`; the last end is the number of dice. `faces` are in the order of
    sorting, each as its weight and its worth in each run. Only the dice before the last run are told apart, so the
    work follows how many are kept, not how many are rolled.
    """
    dice, told = ends[-1], ends[-2] if len(ends) > 1 else 0
    # What a die is worth in the last run, given that it shows this face or a later one.
    tails: list[Weights] = [{}]
    for weight, worths in reversed(faces):
        spend(len(tails[0]) // 8 + 5, 0, 0)
        tails.insert(0, tails[0] | {worths[-1]: tails[0].get(worths[-1], 0) + weight})
    if not told:
        return repeated(tails[0], dice, spend)
    size = int(dice * log2(sum(tails[0].values())))
    totals: Weights = {}
    placed: dict[int, Weights] = {0: {0: 1}}
    from_here = [repeated(tails[0], dice, spend)]
    for (weight, worths), later in zip(faces, tails[1:], strict=True):
        spend(10 * told, 0, 0)
        by_rank = [worth for worth, (a, b) in zip(worths, pairwise([0, *ends[:-1]]), strict=False) for _ in range(a, b)]
        before, tail = [0, *accumulate(by_rank)], worths[-1]
        after = [repeated(later, dice - used, spend) for used in range(told)]
        moved: dict[int, Weights] = {}
        for used, sums in placed.items():
            # Every way for the rest to fall, less those in which too few show this face to reach the last run.
            enough = dict(from_here[used])
            for more in range(told - used if later else 0):
                ways, shift = comb(dice - used, more) * weight**more, before[used + more] - before[used]
                spend(2 * (len(sums) + len(after[used + more])) + 12, size // 2, ways.bit_length())
                into = moved.setdefault(used + more, {})
                for total, each in sums.items():
                    into[total + shift] = into.get(total + shift, 0) + ways * each
                for total, each in after[used + more].items():
                    enough[total + more * tail] -= ways * each
            shift = before[told] - before[used] - (told - used) * tail
            added(sums, {total + shift: each for total, each in enough.items() if each}, spend, totals)
        placed, from_here = moved, after
    return totals


def exploded(die: Weights, passing: Iterable[int], depth: int, spend: Spend) -> Weights:
    """One die, rolled again and added while its newest roll is one of those `passing`, up to `depth` times."""
    again = {outcome: die[outcome] for outcome in passing}
    weights = die
    for _ in range(depth if again else 0):
        scale = sum(weights.values())
        stopped = {outcome: weight * scale for outcome, weight in die.items() if outcome not in again}
        weights = added(again, weights, spend, stopped)
    return weights
