"""Armour penetration and the vehicle damage table."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, NamedTuple

from roundshot.answers.aids import chart
from roundshot.answers.report import Chance, Count, Table
from roundshot.dice import D6, TWO_D6, ZERO, Die, roll_of
from roundshot.heresy.core import Effect, Weapon
from roundshot.inputs.fields import Score, Whole, YesNo
from roundshot.inputs.groups import Group
from roundshot.inputs.presets import Preset, preset
from roundshot.words import about, percent, score, signed

LIGHTEST_ARMOUR, HEAVIEST_ARMOUR = 10, 14
WEAPON_DESTROYED, IMMOBILISED, EXPLODES = 5, 6, 7
_AP_BONUS: dict[int | None, int] = {1: 2, 2: 1}

_FIGURES = {
    "armour": Score(
        "Vehicle's Armour", LIGHTEST_ARMOUR, HEAVIEST_ARMOUR, "To attack a vehicle in place of the squad.", mark=""
    ),
    "hull_points": Whole("Vehicle's Hull Points", 1, 12, "How many it has left."),
    "weapons": Whole("Vehicle's weapons", 0, 10, "With none left, Weapon Destroyed immobilises it."),
    "open_topped": YesNo("Open-topped vehicle", "+1 on the damage table."),
}
AnyVehicle = Annotated[Preset, Group(_FIGURES, flat={"armour": "vehicle_armour", "weapons": "vehicle_weapons"})]
NO_VEHICLE = preset("Vehicle", armour=None, hull_points=3, weapons=1, open_topped=False)
VEHICLE_FIELDS = ("hull_points", "vehicle_weapons", "open_topped")


class Vehicle(NamedTuple):
    armour: int
    hull_points: int
    weapons: int
    open_topped: bool = False
    immobilised: bool = False

    def changed(self, hull_points: int, weapons: int = 0, immobilised: bool = False) -> "Vehicle":
        left = max(0, self.hull_points + hull_points)
        return Vehicle(self.armour, left, self.weapons + weapons, self.open_topped, self.immobilised or immobilised)

    def penetrated(self, result: int) -> "Vehicle":
        """The vehicle after a penetrating hit with this modified roll on the damage table."""
        if result >= EXPLODES:
            return self.changed(-self.hull_points)
        if result == WEAPON_DESTROYED and self.weapons:
            return self.changed(-1, weapons=-1)
        if result >= WEAPON_DESTROYED:
            return self.changed(-2 if self.immobilised else -1, immobilised=True)
        return self.changed(-1)


def penetration(weapon: Weapon, armour: int) -> tuple[Fraction, Fraction]:
    """The chances that a hit glances, and that it penetrates."""
    dice = TWO_D6 if weapon.melta else D6
    return dice.exactly(armour - weapon.strength), dice.at_least(armour - weapon.strength + 1)


def hit_vehicle(tries: Die, lands: Fraction, weapon: Weapon, vehicle: Vehicle, approximate: bool = False) -> Effect:
    """One volley of `tries`, each of which hits and is not saved with the chance `lands`."""
    glances, penetrates = penetration(weapon, vehicle.armour)
    bonus = _AP_BONUS.get(weapon.ap, 0) + vehicle.open_topped
    by_count = _hull_points_lost(vehicle, glances, penetrates, bonus)
    damaging = tries.each_passing(lands * (glances + penetrates))
    lost = damaging.capped(vehicle.hull_points).then(by_count.__getitem__)

    # Every penetration rolls, even on a wreck, so each try has the same chance of an explosion.
    intact = 1 - lands * penetrates * roll_of(EXPLODES - bonus)
    explodes = 1 - Fraction(sum(weight * intact**count for count, weight in tries.items()), tries.total)
    return Effect(
        lost,
        {
            "destroyed": Chance("Destroyed", lost.exactly(vehicle.hull_points), approximate),
            "explodes": Chance("Explodes", explodes, approximate),
            "hull_points_lost": Count("Hull Points lost", lost, approximate=approximate),
        },
        [
            f"Strength {weapon.strength} + {'2D6' if weapon.melta else 'D6'} against Armour {vehicle.armour}: "
            f"a hit glances in {percent(glances)} of tries, and penetrates in {percent(penetrates)}.",
            f"Either takes a Hull Point, and it has {vehicle.hull_points}.",
            f"A penetration rolls on the damage table at {signed(bonus)}, and explodes it on {score(EXPLODES - bonus)}."
            if bonus
            else "A penetration rolls on the damage table with no bonus, so it cannot explode.",
        ],
        [],
    )


def _hull_points_lost(vehicle: Vehicle, glances: Fraction, penetrates: Fraction, bonus: int) -> list[Die]:
    """Hull Points lost after no damaging hits, after one, and so on up to a certain wreck."""
    glancing, penetrating = int(TWO_D6.total * glances), int(TWO_D6.total * penetrates)
    states = {vehicle: 1}
    lost = [ZERO]
    for _ in range(vehicle.hull_points if glancing + penetrating else 0):
        after: Counter[Vehicle] = Counter()
        for state, weight in states.items():
            after[state.changed(-1)] += weight * glancing * 6
            for roll in range(1, 7):
                after[state.penetrated(roll + bonus)] += weight * penetrating
        states = after
        totals: Counter[int] = Counter()
        for state, weight in states.items():
            totals[vehicle.hull_points - state.hull_points] += weight
        lost.append(Die(totals))
    return lost


def vehicle_headline(effect: Effect, name: str = "vehicle") -> str:
    destroyed, lost = effect.results["destroyed"], effect.lost.mean()
    if not lost:
        return f"This cannot harm the {name}."
    loses = f"loses {about(lost, 'Hull Point')} on average"
    if not destroyed.value:
        return f"The {name} {loses}, and cannot be destroyed by this alone."
    return f"The {name} is destroyed in {destroyed.text} of tries, and {loses}."


@chart("vehicle-damage")
def damage_chart() -> Table:
    rows = [
        [f"1–{WEAPON_DESTROYED - 1}", "No further damage counted here"],
        [str(WEAPON_DESTROYED), "Weapon destroyed; with none left, immobilised"],
        [str(IMMOBILISED), "Immobilised; if it already is, one more Hull Point"],
        [f"{EXPLODES}+", "Explodes"],
    ]
    return Table("A penetrating hit, besides its Hull Point", ["D6 + bonuses", "Result"], rows)
