"""One side's attacks in a round of combat."""

from typing import Annotated

from roundshot.answers.report import Report
from roundshot.calculating.calculator import calculator
from roundshot.dice import successes
from roundshot.inputs.fields import MOST_DICE, Whole, YesNo, check_joint_limit
from roundshot.inputs.presets import Preset
from roundshot.rules import Unit
from roundshot.warmaster.core import CombatPosition, attack, hits_and_stands, stand_falls, stands_step
from roundshot.warmaster.units import ATTACKERS, UNITS, WARMASTER, badly_hurt_advice, hill_warnings
from roundshot.words import counted, listed, opening, roughly, signed

Charging = Annotated[bool, YesNo("Charging", "A charge adds attacks only against a target in the open.")]


def charge_bonus(charging: bool, position: str, monster: bool) -> int:
    return (2 if monster else 1) if charging and position == "open" else 0


@calculator(
    "warmaster-combat",
    "How many hits will my stands score in combat?",
    edition=WARMASTER,
    show=["unit", "attackers", "target", "position", "charging"],
)
def warmaster_combat(
    *,
    unit: Annotated[Preset, ATTACKERS] = ATTACKERS.presets["orc-warriors"],
    attackers: Annotated[int, Whole("Stands attacking", 1, MOST_DICE, "How many stands attack.")] = 3,
    target: Annotated[Unit, WARMASTER.unit("armour", "hits_per_stand", stands=3)] = UNITS["dwarf-warriors"],
    position: CombatPosition = "open",
    charging: Charging = True,
    attacks: Annotated[int, Whole("Attacks a stand", 0, MOST_DICE, "Before modifiers.")] = 4,
    monster: Annotated[bool, YesNo("Monsters or chariots", "The attackers get one more attack on a charge.")] = False,
    terror: Annotated[bool, YesNo("Facing terror", "−1 attack a stand.")] = False,
    netters: Annotated[bool, YesNo("Facing netters", "−1 attack a stand.")] = False,
) -> Report:
    modifiers = {"charging": charge_bonus(charging, position, monster), "terror": -terror, "netters": -netters}
    each = max(0, attacks + sum(modifiers.values()))
    dice = attackers * each
    check_joint_limit("attackers", dice, "dice")
    blow = attack(position, target.armour)
    lost = hits_and_stands(successes(dice, blow.chance), target)
    reasons = listed([str(attacks), *(f"{signed(by)} for {reason}" for reason, by in modifiers.items() if by)], "and")
    outcome = (
        f"{opening(roughly(lost['hits'].value, 'unsaved hit'))} from {counted(dice, 'die', 'dice')}; "
        f"{stand_falls(lost)}."
    )
    return Report(
        outcome if dice else "These stands have no attacks left.",
        lost,
        [
            f"{counted(each, 'attack')} a stand{f': {reasons}' if any(modifiers.values()) else ''}.",
            f"{counted(attackers, 'stand')}, so {counted(dice, 'die', 'dice')}.",
            *blow.steps,
            stands_step(target.hits_per_stand),
        ],
        warnings=hill_warnings(target, position),
        advice=badly_hurt_advice(target, lost["hits"].die),
    )
