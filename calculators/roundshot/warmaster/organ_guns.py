"""The Dwarf organ gun, whose attack dice can also destroy it."""

from collections import Counter
from fractions import Fraction
from math import comb
from typing import Annotated

from roundshot.answers.report import Chance, Count, Report
from roundshot.calculating.calculator import Values, calculator
from roundshot.dice import Die, roll_of
from roundshot.errors import InputError
from roundshot.inputs.fields import Length, YesNo
from roundshot.rules import Unit
from roundshot.warmaster.core import TO_HIT, Position, attack, save_needed
from roundshot.warmaster.units import UNITS, WARMASTER
from roundshot.words import counted, opening, percent, roughly, typed

# The furthest that each number of shots reaches, in centimetres.
BANDS = {6: 10, 3: 20, 1: 30}
ARMOUR_PENALTY = 1


@calculator(
    "organ-gun",
    "Will the organ gun hit, or blow up?",
    edition=WARMASTER,
    show=["distance", "target", "position", "charging"],
)
def organ_gun(
    *,
    distance: Annotated[
        Fraction, Length("Distance", 0, 200, "Six shots up to 10 cm, three up to 20, one up to 30.", 5, "cm")
    ] = Fraction(10),
    target: Annotated[Unit, WARMASTER.unit("armour")] = UNITS["orc-warriors"],
    position: Position = "open",
    charging: Annotated[bool, YesNo("Charging the gun", "The target takes six shots, in the open.")] = False,
) -> Report:
    if charging and position != "open":
        raise InputError("position", "A charging unit is in the open. Use open, or set charging to no.")
    shots = max(BANDS) if charging else _shots_at(distance)

    # The same dice decide the hits and the explosion, so count the 1s, the 6s and the other hits together.
    other_hits = 6 - TO_HIT[position]
    rolled: Counter[int] = Counter()
    explosions = 0
    for ones in range(shots + 1):
        for sixes in range(shots - ones + 1):
            rest, ways = shots - ones - sixes, comb(shots, ones) * comb(shots - ones, sixes)
            explodes = shots > 1 and ones > sixes
            explosions += explodes * ways * 4**rest
            for more in range(rest + 1):
                weight = ways * comb(rest, more) * other_hits**more * (4 - other_hits) ** (rest - more)
                rolled[0 if explodes else sixes + more] += weight
    hits = Die(rolled).each_passing(1 - roll_of(save_needed(target.armour, ARMOUR_PENALTY)))
    risk = Fraction(explosions, 6**shots)

    fate = f"explodes in {percent(risk)} of tries" if risk else "cannot explode"
    return Report(
        f"{opening(roughly(hits.mean(), 'unsaved hit'))} from {counted(shots, 'shot')}. The gun {fate}.",
        {"hits": Count("Unsaved hits", hits), "explodes": Chance("Gun explodes", risk)},
        [
            f"{counted(shots, 'shot')}, {'at a charger' if charging else f'at {typed(distance)} cm'}.",
            "More 1s than 6s destroys the gun, and it scores no hits." if risk else "One die never explodes.",
            *attack(position, target.armour, ARMOUR_PENALTY).steps,
        ],
        unused=["distance"] if charging else [],
    )


def _shots_at(distance: Fraction) -> int:
    for shots, reach in BANDS.items():
        if distance <= reach:
            return shots
    raise InputError("distance", f"An organ gun reaches {max(BANDS.values())} cm at most.")


@organ_gun.settles
def _chargers_are_in_the_open(values: Values, changed: str) -> Values:
    if not values["charging"] or values["position"] == "open":
        return {}
    return {"charging": False} if changed == "position" else {"position": "open"}
