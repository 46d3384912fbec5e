"""Flat geometry: where a template must land to reach a base, and how much of a ring or a base lies in a zone."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from math import acos, asin, atan2, cos, dist, hypot, pi, sin, sqrt, tau
from typing import Protocol

Point = tuple[float, float]
Arc = tuple[float, float]
# Where it starts, and how far across and up it goes.
Side = tuple[float, float, float, float]

# Touching counts, so a float's last digit must not decide a tie.
SLACK = 1e-9
# Straight sides to a quarter turn. With these a curve's radius is out by under 0.06%.
_SIDES = 24
_RUN = 5


class Zone(Protocol):
    """The places, measured from a base's centre, where a template's centre has some effect on that base."""

    def holds(self, x: float, y: float) -> bool: ...

    def arcs(self, centre: Point, ring: float) -> list[Arc]:
        """The angles, from 0 to a full turn, at which a ring round the origin is in this zone moved to `centre`."""
        ...


class Disc:
    def __init__(self, radius: float) -> None:
        self.radius = radius

    def holds(self, x: float, y: float) -> bool:
        return hypot(x, y) <= self.radius + SLACK

    def arcs(self, centre: Point, ring: float) -> list[Arc]:
        away = hypot(*centre)
        if away + ring <= self.radius + SLACK:
            return [(0, tau)]
        if abs(away - ring) >= self.radius:
            return []
        spread = acos(max(-1, min(1, (away**2 + ring**2 - self.radius**2) / (2 * away * ring))))
        return _arc_from(atan2(centre[1], centre[0]) - spread, 2 * spread)


def _arc_from(start: float, length: float) -> list[Arc]:
    """In two parts, if it passes a full turn."""
    start %= tau
    return [(start, start + length)] if start + length <= tau else [(start, tau), (0, start + length - tau)]


class Convex:
    """A convex zone that is the same in all four quarters. `quarter` runs anticlockwise from the x axis."""

    def __init__(self, quarter: Sequence[Point], holds: Callable[[float, float], bool]) -> None:
        self._holds = holds
        self._quarter = list(pairwise(quarter))
        half = [*quarter, *[(-x, y) for x, y in reversed(quarter)]]
        corners = [*half, *[(-x, -y) for x, y in half]]
        sides = [(x, y, u - x, v - y) for (x, y), (u, v) in pairwise(corners) if hypot(u - x, v - y) > SLACK]
        self._runs = [_run(sides[at : at + _RUN]) for at in range(0, len(sides), _RUN)]
        self._reach = max((hypot(*corner) for corner in quarter), default=0)
        self._core = min((abs(x * dy - y * dx) / hypot(dx, dy) for x, y, dx, dy in sides), default=0)
        self._known_arcs = cache(self._arcs)

    def holds(self, x: float, y: float) -> bool:
        return hypot(x, y) <= self._reach + 0.01 and self._holds(abs(x), abs(y))

    def arcs(self, centre: Point, ring: float) -> list[Arc]:
        if abs(hypot(*centre) - ring) >= self._reach:
            return []
        # A block's models mirror one another about the middle one, so a quarter of them give all the arcs.
        x, y = centre
        arcs = self._known_arcs((abs(x), abs(y)), ring)
        if x < 0:
            arcs = [part for start, end in arcs for part in _arc_from(pi - end, end - start)]
        return [(tau - end, tau - start) for start, end in arcs] if y < 0 else arcs

    def _arcs(self, centre: Point, ring: float) -> list[Arc]:
        cuts = [0.0, *sorted(self._crossings(centre, ring)), tau]
        # Each arc is probed off its middle, where by symmetry a ring may just graze the outline.
        probes = ((start, end, start + 0.382 * (end - start)) for start, end in pairwise(cuts) if end - start > SLACK)
        return [
            (start, end)
            for start, end, angle in probes
            if self._encloses(abs(ring * cos(angle) - centre[0]), abs(ring * sin(angle) - centre[1]))
        ]

    def _crossings(self, centre: Point, ring: float) -> list[float]:
        angles = []
        across, up = centre
        runs = [sides for x, y, size, sides in self._runs if abs(hypot(x + across, y + up) - ring) <= size]
        for x, y, dx, dy in chain(*runs):
            x, y = x + across, y + up
            length, along = dx * dx + dy * dy, x * dx + y * dy
            room = along * along - length * (x * x + y * y - ring * ring)
            if room >= 0:
                root = sqrt(room)
                for part in ((-along - root) / length, (-along + root) / length):
                    if -SLACK <= part <= 1 + SLACK:
                        angles.append(atan2(y + part * dy, x + part * dx) % tau)
        return angles

    def _encloses(self, x: float, y: float) -> bool:
        if not self._core - SLACK <= (away := hypot(x, y)) <= self._reach:
            return away < self._core
        return all((u - a) * (y - b) >= (v - b) * (x - a) for (a, b), (u, v) in self._quarter)


def _run(sides: Sequence[Side]) -> tuple[float, float, float, Sequence[Side]]:
    """Some sides, after the centre and radius of a circle round them. A ring that misses it misses them all."""
    ends = [end for x, y, dx, dy in sides for end in ((x, y), (x + dx, y + dy))]
    middle = (ends[0][0] + ends[-1][0]) / 2, (ends[0][1] + ends[-1][1]) / 2
    return *middle, max(dist(middle, end) for end in ends) + 1000 * SLACK, sides


def _bearings() -> list[Point]:
    return [(cos(pi / 2 * side / _SIDES), sin(pi / 2 * side / _SIDES)) for side in range(_SIDES + 1)]


@lru_cache(maxsize=128)
def touching(width: float, depth: float, radius: float) -> Convex:
    """Where a round template touches a rectangle. With no radius, this is where its centre is over it."""
    right, back = width / 2, depth / 2
    corner = [(right + radius * x, back + radius * y) for x, y in _bearings()] if radius else [(right, back)]
    return Convex(
        [(right + radius, 0), *corner, (0, back + radius)],
        lambda x, y: hypot(max(0, x - right), max(0, y - back)) <= radius + SLACK,
    )


@lru_cache(maxsize=16)
def half_covering(width: float, depth: float, radius: float) -> Convex:
    """Where a round template covers at least half of a rectangle."""

    def covers(x: float, y: float) -> bool:
        return _shared_area(x, y, width, depth, radius) >= width * depth / 2 - SLACK

    def furthest(x: float, y: float) -> Point:
        # A base whose centre is outside the template is less than half covered.
        near, far = 0.0, radius / hypot(x, y)
        for _ in range(16):
            middle = (near + far) / 2
            near, far = (middle, far) if covers(middle * x, middle * y) else (near, middle)
        return far * x, far * y

    if not covers(0, 0):
        return Convex([], covers)
    wide, deep = furthest(1, 0)[0], furthest(0, 1)[1]
    return Convex([furthest(wide * x, deep * y) for x, y in _bearings()], covers)


def _shared_area(x: float, y: float, width: float, depth: float, radius: float) -> float:
    """The area shared by a circle on the origin and a rectangle centred on (x, y)."""
    left, right, front, back = x - width / 2, x + width / 2, y - depth / 2, y + depth / 2
    return (
        _to_corner(right, back, radius)
        - _to_corner(left, back, radius)
        - _to_corner(right, front, radius)
        + _to_corner(left, front, radius)
    )


def _to_corner(x: float, y: float, radius: float) -> float:
    """The signed area of the circle that lies in the rectangle from its centre to (x, y)."""
    sign = 1 if (x < 0) == (y < 0) else -1
    x, y, square = min(abs(x), radius), min(abs(y), radius), radius * radius
    if x * x + y * y <= square:
        return sign * x * y
    triangles = x * sqrt(square - x * x) + y * sqrt(square - y * y)
    return sign * (triangles + square * (asin(x / radius) - acos(y / radius))) / 2


def area(polygon: Sequence[Point]) -> float:
    return abs(sum([x * v - u * y for (x, y), (u, v) in pairwise([*polygon, polygon[0]])])) / 2


def clipped(polygon: Sequence[Point], left: float, right: float, front: float, back: float) -> Sequence[Point]:
    """The part of a convex polygon that is inside a rectangle."""
    for axis, limit, sign in ((0, left, 1), (0, right, -1), (1, front, 1), (1, back, -1)):
        room = [sign * (corner[axis] - limit) for corner in polygon]
        if max(room) < 0:
            return []
        if min(room) >= 0:
            continue
        kept = []
        for index, (x, y) in enumerate(polygon):
            (u, v), here, before = polygon[index - 1], room[index], room[index - 1]
            if (here < 0) != (before < 0):
                part = before / (before - here)
                kept.append((u + part * (x - u), v + part * (y - v)))
            if here >= 0:
                kept.append((x, y))
        polygon = kept
    return polygon


def overlap(one: Sequence[Point], other: Sequence[Point]) -> bool:
    """Whether two rectangles, turned any way, share more than an edge. They do not if some side parts them."""
    for (x, y), (u, v) in [*pairwise(one[:3]), *pairwise(other[:3])]:
        mine, theirs = ([a * (u - x) + b * (v - y) for a, b in corners] for corners in (one, other))
        if min(max(mine), max(theirs)) - max(min(mine), min(theirs)) <= SLACK:
            return False
    return True
