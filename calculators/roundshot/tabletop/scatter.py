"""A template that scatters in a random direction over a block of models. Integrated ring by ring, never sampled."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from math import tau
from typing import NamedTuple

from roundshot.dice import Die
from roundshot.dice.hand import Face, Throw
from roundshot.tabletop.geometry import SLACK, Point, Zone

SCATTER_DIE_HITS = 2
SCATTERS = Fraction(6 - SCATTER_DIE_HITS, 6)
# Shares of a ring become whole weights out of this, so that exact dice can take over.
_FULL_TURN = 2**32


class Block(NamedTuple):
    """Models in a grid, `across` and `back` inches from centre to centre."""

    files: int
    ranks: int
    across: float
    back: float

    def centres(self) -> list[Point]:
        """Each model's centre, measured from the middle model's."""
        file, rank = (self.files - 1) // 2, (self.ranks - 1) // 2
        return [
            ((x - file) * self.across, (y - rank) * self.back) for y in range(self.ranks) for x in range(self.files)
        ]


def landings(distance: Die, centres: Sequence[Point], zones: Sequence[Zone]) -> dict[int, int]:
    """A weight for each set of models that the template can reach, when it scatters by `distance` inches.

    A set is a bit mask, with one bit for each centre in the first zone, then one for each in the next.
    """
    places = [(zone, centre) for zone in zones for centre in centres]
    weights: dict[int, int] = {}
    for ring, ring_weight in distance.items():
        for models, part in _round_the_ring(ring, places):
            weights[models] = weights.get(models, 0) + ring_weight * part
    return weights


def _round_the_ring(ring: int, places: Sequence[tuple[Zone, Point]]) -> Iterator[tuple[int, int]]:
    if ring == 0:
        yield sum(1 << bit for bit, (zone, centre) in enumerate(places) if zone.holds(*centre)), _FULL_TURN
        return
    edges = [
        (angle, bit) for bit, (zone, centre) in enumerate(places) for arc in zone.arcs(centre, ring) for angle in arc
    ]
    models, last, given = 0, 0.0, 0
    for angle, bit in sorted(edges):
        # Neighbouring bases share an edge, and the sliver between two roundings of it is not a real place.
        if angle - last > 100 * SLACK:
            reached = _FULL_TURN if tau - angle <= 100 * SLACK else round(angle / tau * _FULL_TURN)
            yield models, reached - given
            last, given = angle, reached
        models ^= 1 << bit
    if given < _FULL_TURN:
        yield 0, _FULL_TURN - given


def chance_by_model(weights: Collection[tuple[int, int]], models: int) -> list[float]:
    """For each model, the share of the weight whose mask holds it."""
    # Each mask is much like the last, so only the models that come or go are visited.
    reached, total, last = [0] * models, 0, 0
    for mask, weight in [*weights, (0, 0)]:
        changed, last = mask ^ last, mask
        while changed:
            model = changed.bit_length() - 1
            reached[model] += -total if mask >> model & 1 else total
            changed ^= 1 << model
        total += weight
    return [weight / total for weight in reached]


def throw_scatter_die(throw: Throw) -> tuple[Face, str]:
    """The face shown, and for an arrow its direction as an hour on a clock."""
    if throw(6) <= SCATTER_DIE_HITS:
        return Face("Hit"), ""
    degrees = throw(360) - 1
    return Face("Arrow", degrees), f"{round(degrees / 30) % 12 or 12} o'clock"
