"""A whole blunderbuss volley, worked out from where the units stand (4th/5th edition)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Annotated, NamedTuple

from roundshot.answers.headlines import expect
from roundshot.answers.report import Assumption, Count, Report, Table
from roundshot.calculating.calculator import Gesture, Values, calculator
from roundshot.dice import ZERO, Die, successes
from roundshot.fantasy.assumptions import TO_HIT
from roundshot.fantasy.blunderbusses import BS, FullRanks, blunderbuss
from roundshot.fantasy.board import MOST_UNITS, Placed, Units, distance_in_zone, zone_width
from roundshot.fantasy.board_diagram import board_after, draw_board
from roundshot.fantasy.core import harm, to_hit, toll
from roundshot.fantasy.targets import FIFTH
from roundshot.inputs.fields import MOST_RANKS, Field, Whole
from roundshot.tabletop.diagram import Diagram
from roundshot.tabletop.geometry import SLACK, overlap
from roundshot.warhammer.characteristics import BallisticSkill
from roundshot.words import average, counted, decimal, roughly

_UNITS = Units(
    "Units on the board",
    "Target, files x ranks, then the unit's centre in inches: to the right of your centre, and ahead of your front.",
    FIFTH.picker(),
)
BLUNDERBUSS_BASES = "Blunderbusses stand on 20 mm bases."
LONE_MODEL = "A unit of one model counts as a monster, character or machine, so fire may be concentrated on it."
_FRIENDS_COUNT = "A friendly model in the zone counts when finding the closest target."


class Caught(NamedTuple):
    """What a volley does to one unit. `distances` has one entry for each of its bases that is rolled for."""

    number: int
    unit: Placed
    distances: list[float]
    per_die: Fraction
    lost: dict[str, Count]
    working: str
    assumed: list[Assumption]

    @property
    def name(self) -> str:
        side = ", friendly" if self.unit.friend else ""
        return f"{self.number}. {self.unit.target.name if self.alone else self.unit.target.plural}{side}"

    @property
    def alone(self) -> bool:
        return self.unit.files * self.unit.ranks == 1


@calculator(
    "fire-zone",
    "Who is in the fire zone, and what does each unit lose?",
    edition=FIFTH,
    show=["front_rank", "full_ranks"],
)
def fire_zone(
    *,
    front_rank: Annotated[int, Whole("Frontage", 1, MOST_RANKS, "Blunderbusses in the front rank.")] = 8,
    full_ranks: FullRanks = 3,
    bs: BallisticSkill = BS,
    units: Annotated[tuple[Placed, ...], _UNITS] = _UNITS.read("units", "orc 5x4 at -1.5 8; giant 1x1 at 2 3.5"),
    selected: Annotated[
        int, Whole("Unit being edited", 1, MOST_UNITS, "The unit that the board's buttons change.")
    ] = 1,
) -> Report:
    volley = [_volley_at(number, unit, front_rank, full_ranks, bs) for number, unit in enumerate(units, 1)]
    enemies = [each for each in volley if not each.unit.friend]
    friends = [each for each in volley if each.unit.friend and each.distances]
    results = {
        "damage": Count("Enemy Wounds lost", _total(enemies, "damage")),
        "casualties": Count("Enemies slain", _total(enemies, "casualties")),
        "friendly_casualties": Count("Friends slain", _total(friends, "casualties")),
    }
    caught = sum(len(each.distances) for each in enemies)
    headline = expect(results["casualties"].die, "enemy dies", "enemies die", "The volley cannot kill an enemy.")

    verdict = "Concentrated fire is not allowed: the closest target is not a lone enemy model." if caught else ""
    if lone := _may_concentrate_on(volley):
        wounds = successes(front_rank, lone.per_die).capped(lone.unit.target.wounds)
        results["concentrated_damage"] = Count("Concentrated Wounds", wounds)
        verdict = _verdict(lone, wounds.mean(), results["damage"].value, bool(friends))

    return Report(
        f"{counted(caught, 'enemy model')} in the zone. {headline}" if caught else "No enemy is in the zone.",
        results,
        [
            f"The zone is {decimal(Fraction(zone_width(front_rank)))}″ wide.",
            f"Strength {blunderbuss(full_ranks).strength}, from {counted(full_ranks, 'full rank')}.",
            *(f"{each.name}: {counted(len(each.distances), 'die', 'dice')}. {each.working}" for each in volley),
        ],
        [TO_HIT, *(rule for each in volley for rule in each.assumed), BLUNDERBUSS_BASES, LONE_MODEL, _FRIENDS_COUNT],
        main="casualties",
        warnings=[*([_friendly_fire(friends)] if friends else []), *_overlaps(volley)],
        advice=verdict,
        table=Table("Losses for each unit", ["Unit", "In zone", "Wounds", "Slain"], [_row(each) for each in volley]),
        diagram=lambda fields: _draw(front_rank, full_ranks, units, selected, fields),
        extras={"units": [_data(each) for each in volley], "concentrate_on": lone.number if lone else None},
    )


def _volley_at(number: int, unit: Placed, front_rank: int, full_ranks: int, bs: int) -> Caught:
    reached = [] if unit.hidden else [distance_in_zone(base, zone_width(front_rank)) for base in unit.bases()]
    distances = [distance for distance in reached if distance is not None]
    hit, wound = to_hit(bs, unit.cover), harm(FIFTH, blunderbuss(full_ranks), unit.target)
    per_die = hit.chance * wound.chance
    lost = toll(successes(len(distances), per_die), unit.target.wounds, unit.files * unit.ranks)
    return Caught(number, unit, distances, per_die, lost, " ".join([hit.step, *wound.steps]), wound.assumptions)


def _total(volley: Sequence[Caught], result: str) -> Die:
    return sum((each.lost[result].die for each in volley), ZERO)


def _may_concentrate_on(volley: Sequence[Caught]) -> Caught | None:
    inside = [each for each in volley if each.distances]
    nearest = min((min(each.distances) for each in inside), default=0)
    closest = (each for each in inside if min(each.distances) <= nearest + SLACK)
    return next((each for each in closest if each.alone and not each.unit.friend), None)


def _verdict(lone: Caught, concentrated: Fraction, volley: Fraction, friends: bool) -> str:
    better = "better" if concentrated > volley else "no better" if concentrated == volley else "worse"
    return (
        f"You may concentrate fire on the {lone.unit.target.name}, and for Wounds dealt it is {better}: "
        f"{average(concentrated)}, against the volley's {average(volley)} on all enemies."
        + (" It also spares your friends." if friends else "")
    )


def _friendly_fire(friends: Sequence[Caught]) -> str:
    caught = counted(sum(len(each.distances) for each in friends), "friendly model")
    return f"Friendly fire: {caught} in the zone, losing {roughly(_total(friends, 'damage').mean(), 'Wound')}."


def _overlaps(volley: Sequence[Caught]) -> list[str]:
    return [
        f"Units {one.number} and {other.number} stand on each other, and both are counted."
        for one, other in combinations(volley, 2)
        if overlap(one.unit.outline(), other.unit.outline())
    ]


def _row(each: Caught) -> list[str]:
    if each.unit.hidden:
        return [each.name, "Safe behind a hill or building"]
    inside = f"{len(each.distances)} of {each.unit.files * each.unit.ranks}"
    return [each.name, inside, each.lost["damage"].text, each.lost["casualties"].text]


def _data(each: Caught) -> dict[str, object]:
    return {"in_zone": len(each.distances)} | {name: count.exact for name, count in each.lost.items()}


def _units_field(fields: Mapping[str, Field]) -> Units:
    # A club's copy of this field knows the club's targets too.
    field = fields["units"]
    return field if isinstance(field, Units) else _UNITS


def _draw(
    front_rank: int, full_ranks: int, units: Sequence[Placed], selected: int, fields: Mapping[str, Field]
) -> Diagram:
    return draw_board(front_rank, full_ranks, units, selected, _units_field(fields))


@fire_zone.responds
def _edit_board(values: Values, gesture: Gesture, fields: Mapping[str, Field]) -> Values:
    return board_after(values, gesture, _units_field(fields))
