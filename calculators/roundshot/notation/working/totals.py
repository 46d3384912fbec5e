"""Several totals of one handful at once. They are packed into one number, so that adding dice adds them all."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from math import log2
from typing import NamedTuple

from roundshot.dice.weights import Spend, Weights, ranked

Joint = dict[tuple[int, ...], int]


class Asked(NamedTuple):
    """Adds up one of a die's values, by its place. Each cut keeps so many, highest or lowest by the value at `key`."""

    value: int
    key: int
    cuts: Sequence[tuple[bool, int]]

    def ranks(self, dice: int) -> range:
        """Those that are kept, counting from the highest."""
        ranks = range(dice)
        for highest, count in self.cuts:
            ranks = ranks[:count] if highest else ranks[max(0, len(ranks) - count) :]
        return ranks


def totals(die: Joint, dice: int, asked: Sequence[Asked], spend: Spend) -> Joint:
    spend(100 + 5 * len(die) * len(asked), 0, 0)
    kept = [each.ranks(dice) for each in asked]
    sorts = [(each, ranks) for each, ranks in zip(asked, kept, strict=True) if 0 < len(ranks) < dice]
    lows, widths, units = [], [], [1]
    for each, ranks in zip(asked, kept, strict=True):
        values = [face[each.value] for face in die]
        lows.append(len(ranks) * min(values))
        widths.append(len(ranks) * max(values) - lows[-1] + 1)
        units.append(units[-1] * widths[-1])
    inner = {end for _, ranks in sorts for end in (ranks.start, ranks.stop)} - {0, dice}
    from_top, from_bottom = max(inner, default=0), dice - min(inner, default=dice)
    at_the_ends = all(min(ranks.stop, dice - ranks.start) <= 2 for _, ranks in sorts)
    if len({each.key for each, _ in sorts}) > 1 or (at_the_ends and min(from_top, from_bottom) > 12):
        packed = _die_by_die(die, dice, list(zip(asked, kept, units, strict=False)), spend)
    else:
        runs = list(pairwise([0, *sorted(inner), dice]))
        spend(len(die) * len(runs) * len(asked), 0, 0)
        counted = [
            [(each.value, unit) for each, ranks, unit in zip(asked, kept, units, strict=False) if start in ranks]
            for start, _ in runs
        ]
        way, key = 1 if from_top <= from_bottom else -1, sorts[0][0].key if sorts else 0
        faces = [
            (die[face], [sum([face[place] * unit for place, unit in run]) for run in counted[::way]])
            for face in sorted(die, key=lambda face: -way * face[key])
        ]
        packed = ranked(faces, [stop if way == 1 else dice - start for start, stop in runs[::way]], spend)
    spend(2 * len(packed) * (1 + len(asked)), 0, 0)
    base = sum([low * unit for low, unit in zip(lows, units, strict=False)])
    columns = [
        [(total - base) // unit % width + low for total in packed]
        for low, width, unit in zip(lows, widths, units, strict=False)
    ]
    return dict(zip(zip(*columns, strict=True), packed.values(), strict=True))


_Best = tuple[tuple[int, int], ...]


def _die_by_die(die: Joint, dice: int, asked: Sequence[tuple[Asked, range, int]], spend: Spend) -> Weights:
    """For a handful that is sorted two ways, or read at both ends. Each total remembers only the dice it could keep."""
    whole = [(each.value, unit) for each, ranks, unit in asked if len(ranks) == dice]
    # Each is counted from whichever end is nearer.
    sorts = [
        (each, -1, ranks, unit)
        if ranks.stop <= dice - ranks.start
        else (each, 1, range(dice - ranks.stop, dice - ranks.start), unit)
        for each, ranks, unit in asked
        if 0 < len(ranks) < dice
    ]
    faces = [
        (
            sum([face[place] * unit for place, unit in whole]),
            [(way * face[each.key], face[each.value]) for each, way, _, _ in sorts],
            weight,
        )
        for face, weight in die.items()
    ]
    moves: dict[tuple[_Best, ...], list[tuple[tuple[_Best, ...], int, int]]] = {}

    def moves_from(bests: tuple[_Best, ...]) -> list[tuple[tuple[_Best, ...], int, int]]:
        spend(len(faces) * (10 + sum([10 + len(best) for best in bests])), 0, 0)
        found: dict[tuple[tuple[_Best, ...], int], int] = {}
        for worth, entries, weight in faces:
            after = tuple(
                (*best[: (at := bisect(best, entry))], entry, *best[at:])[: ranks.stop]
                for best, entry, (_, _, ranks, _) in zip(bests, entries, sorts, strict=True)
            )
            found[after, worth] = found.get((after, worth), 0) + weight
        return [(after, worth, weight) for (after, worth), weight in found.items()]

    states: dict[tuple[_Best, ...], Weights] = {((),) * len(sorts): {0: 1}}
    for rolled in range(dice):
        before, states = states, {}
        size = int(rolled * log2(sum(die.values())))
        for bests, sums in before.items():
            if bests not in moves:
                moves[bests] = moves_from(bests)
            spend(len(moves[bests]) * (len(sums) + 4 + sum(map(len, bests)) // 2), size, 0)
            for after, worth, weight in moves[bests]:
                into = states.setdefault(after, {})
                for total, each in sums.items():
                    into[total + worth] = into.get(total + worth, 0) + weight * each
    packed: Weights = {}
    for bests, sums in states.items():
        kept = sum(
            unit * value
            for best, (_, _, ranks, unit) in zip(bests, sorts, strict=True)
            for _, value in best[ranks.start :]
        )
        for total, each in sums.items():
            packed[total + kept] = packed.get(total + kept, 0) + each
    return packed
