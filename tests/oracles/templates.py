"""Round templates and scatter, by trying many evenly spaced directions."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import cos, hypot, sin, sqrt, tau

from icepool import Die

from oracles.fantasy import ARTILLERY, INCH, MISFIRE, catapult_blow, harm, lost
from oracles.rolls import chance, leadership_fails, passes

DIRECTIONS = 1800
SLICES = 100


def scattered(distances, look):
    """What `look(x, y)` finds where a template comes to rest: on target 1 time in 3, else moved by `distances`."""
    on_target = look(Fraction(0), Fraction(0))
    found = Counter({on_target: distances.denominator() * DIRECTIONS})
    angles = [tau * (step + 0.5) / DIRECTIONS for step in range(DIRECTIONS)]
    for distance, ways in distances.items():
        for angle in angles:
            found[look(distance * cos(angle), distance * sin(angle)) if distance else on_target] += 2 * ways
    return Die(found)


def row(count, pitch):
    """The centres of a row of bases, measured from the middle one."""
    return [(place - count // 2) * pitch for place in range(count)]


def half_covered(x, y, width, depth, radius):
    """Whether a template on the origin covers half of a base centred on (x, y), adding it up in thin slices."""
    if hypot(x, y) > radius:
        return False
    if hypot(abs(x) + width / 2, abs(y) + depth / 2) <= radius:
        return True
    left, right = max(x - width / 2, -radius), min(x + width / 2, radius)
    near, far, thickness = y - depth / 2, y + depth / 2, (right - left) / SLICES
    covered = 0
    for step in range(SLICES):
        along = left + (step + 0.5) * thickness
        chord = sqrt(radius * radius - along * along)
        if chord > near and -chord < far:
            covered += (far if far < chord else chord) - (near if near > -chord else -chord)
    return thickness * covered >= width * depth / 2


def catapult_hits(given):
    load = "normal" if given["load"] == "incendiary" else given["load"]
    return _hits(load, *(given[name] for name in ("base_width", "base_depth", "template", "files", "ranks")))


@cache
def _hits(load, base_width, base_depth, template, wide, deep):
    exact = Fraction(base_width) / INCH, Fraction(base_depth) / INCH, Fraction(template) / 2
    rough = tuple(map(float, exact))
    grids = {sizes is exact: (row(wide, sizes[0]), row(deep, sizes[1])) for sizes in (exact, rough)}

    def sure_and_partial(x, y):
        # On target, a template can graze a base exactly, which floats would get wrong.
        on_target = isinstance(x, Fraction)
        (width, depth, radius), (files, ranks) = exact if on_target else rough, grids[on_target]
        across = [file - x for file in files if abs(file - x) <= radius + width / 2]
        along = [rank - y for rank in ranks if abs(rank - y) <= radius + depth / 2]
        sure = partial = 0
        for dx in across:
            for dy in along:
                gap = max(0, abs(dx) - width / 2) ** 2 + max(0, abs(dy) - depth / 2) ** 2
                if gap <= (radius**2 if load == "shrapnel" else 0):
                    sure += 1
                elif load == "normal":
                    partial += half_covered(float(dx), float(dy), *rough)
        return sure, partial

    landed = scattered(Die(ARTILLERY), sure_and_partial)
    coin = passes(4).simplify()
    return Die([landed.map(lambda sure, partial: sure + partial @ coin, star=True), 0], times=[5, 1])


def catapult_shot(given):
    hits, blow, models = catapult_hits(given), catapult_blow(given), given["files"] * given["ranks"]
    expected = {"misfire": MISFIRE, "destroyed": lost(), "hit": chance(hits)} | harm(given, hits @ blow, models)
    if given["load"] == "gruesome":
        tested = chance(hits) * chance(blow, lambda damage: damage < models * given["wounds"])
        expected |= {"flees": tested * leadership_fails(given["leadership"]), "hatred": tested / 36}
    return expected


def alight(given):
    reach, offset = float(given["template"] + given["scenery"]) / 2, float(given["scenery_offset"])
    touches = scattered(Die(ARTILLERY), lambda x, y: hypot(x - offset, y) <= reach)
    return (1 - MISFIRE) * chance(touches) / 2
