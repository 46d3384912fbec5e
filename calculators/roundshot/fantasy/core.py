"""Hitting, wounding and saving in Warhammer Fantasy."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple

from roundshot.answers.report import Assumption, Count, Result
from roundshot.dice import ONE, ZERO, Die, roll_of
from roundshot.errors import InputError
from roundshot.fantasy.assumptions import SIX_WOUNDS, WARD_ORDER
from roundshot.fantasy.targets import EIGHTH
from roundshot.inputs.fields import Choice, Length
from roundshot.rules import Edition, Unit
from roundshot.warhammer.characteristics import wound_score, wound_step
from roundshot.words import average, inches, listed, save_text, score, signed

COVER = {"none": 0, "soft": -1, "hard": -2}
LONG_RANGE = -1
LARGE_TARGET = 1

Cover = Annotated[str, Choice("Cover", {"none": "None", "soft": "Soft (−1)", "hard": "Hard (−2)"}, "Modifies to hit.")]
Distance = Annotated[Fraction, Length("Distance", 0, 200, "From the muzzle to the target's front edge.")]


class Weapon(NamedTuple):
    """What one hit does. An `armour_modifier` of None allows no armour save."""

    strength: int
    armour_modifier: int | None
    wounds: Die = ONE
    wounds_text: str = "1"


class ToHit(NamedTuple):
    chance: Fraction
    step: str


class Harm(NamedTuple):
    """One hit on one model: the chance that it wounds and is not saved, and the Wounds that are lost."""

    chance: Fraction
    damage: Die
    steps: list[str]
    assumptions: list[Assumption]


def hit_score(bs: int, modifier: int = 0) -> int:
    return max(2, 7 - bs - modifier)


def hit_chance(needed: int) -> Fraction:
    return roll_of(needed) if needed <= 6 else roll_of(6) * roll_of(needed - 3)


def hit_text(needed: int) -> str:
    return score(needed) if needed <= 6 else f"6 then {score(needed - 3)}" if hit_chance(needed) else "–"


def to_hit(bs: int, cover: str, modifiers: Mapping[str, int] | None = None) -> ToHit:
    """The roll to hit. `modifiers` gives each one besides cover under its reason; a 0 does not apply."""
    applied = {reason: by for reason, by in {f"{cover} cover": COVER[cover], **(modifiers or {})}.items() if by}
    needed = hit_score(bs, sum(applied.values()))
    reasons = listed([f"BS {bs}", *(f"{signed(by)} for {reason}" for reason, by in applied.items())], "and")
    chance = hit_chance(needed)
    return ToHit(chance, f"{hit_text(needed)} to hit: {reasons}." if chance else f"Cannot hit: {reasons}.")


def wound_needed(edition: Edition, strength: int, toughness: int) -> int | None:
    return wound_score(strength, toughness) or (6 if edition is EIGHTH else None)


def strength_modifier(strength: int) -> int:
    return min(0, 3 - strength)


def armour_needed(edition: Edition, armour: int | None, modifier: int | None) -> int | None:
    if armour is None or modifier is None or armour - modifier > 6:
        return None
    return max(2 if edition is EIGHTH else 1, armour - modifier)


def harm(edition: Edition, weapon: Weapon, target: Unit) -> Harm:
    wound = wound_needed(edition, weapon.strength, target.toughness)
    armour = None if weapon.armour_modifier is None else target.armour
    save = armour_needed(edition, armour, weapon.armour_modifier)
    chance = roll_of(wound) * (1 - roll_of(save)) * (1 - roll_of(target.ward))
    lost = weapon.wounds.capped(target.wounds)

    steps = [wound_step(weapon.strength, target.toughness, wound), _armour_step(armour, weapon, save)]
    assumptions = [] if wound == wound_score(weapon.strength, target.toughness) else [SIX_WOUNDS]
    if target.ward:
        steps.append(save_text(target.ward, "ward") + ".")
        assumptions.append(WARD_ORDER)
    if weapon.wounds.highest > 1:
        wasted = weapon.wounds.mean() - lost.mean()
        waste = f", which wastes {average(wasted)} on average" if wasted else ""
        steps.append(f"Each unsaved wound becomes {weapon.wounds_text}. A model has {target.wounds}{waste}.")
    return Harm(chance, lost.only_if(chance), steps, assumptions)


def _armour_step(armour: int | None, weapon: Weapon, save: int | None) -> str:
    if armour is None or weapon.armour_modifier is None:
        return "No armour save."
    modified = f": {armour}+ at {signed(weapon.armour_modifier)}" if weapon.armour_modifier else ""
    return f"{save_text(save, 'armour')}{modified}."


def while_slaying(ranks: Sequence[Die], wounds: int) -> Die:
    """Wounds lost to a shot that goes on to each next rank only if it slays. `ranks` has its damage in each."""
    behind = ZERO
    for damage in reversed(ranks):
        slays = damage.exactly(wounds)
        stopped = {lost: weight for lost, weight in damage.items() if lost < wounds}
        behind = Die.mix([(slays, behind + wounds), (1 - slays, Die(stopped) if stopped else ZERO)])
    return behind


def toll(damage: Die, wounds: int, models: int, approximate: bool = False) -> dict[str, Count]:
    """Wounds pool across a unit, which cannot lose more than it has."""
    lost = damage.capped(wounds * models)
    return {
        "damage": Count("Wounds lost", lost, approximate=approximate),
        "casualties": Count("Models slain", lost.groups_of(wounds), approximate=approximate),
    }


def most_telling(results: Mapping[str, Result], models: int) -> str:
    """The result to chart: kills for a unit, but Wounds for one model or where none can die."""
    return "casualties" if models > 1 and results["casualties"].value else "damage"


def check_range(weapon: str, distance: Fraction, longest: int | Fraction, shortest: int = 0) -> None:
    if distance > longest:
        raise InputError("distance", f"{weapon} reaches {inches(longest)} at most.")
    if distance < shortest:
        raise InputError("distance", f"{weapon} cannot fire at less than {inches(shortest)}.")
