"""Shooting, and the drive-back that follows it."""

from fractions import Fraction
from typing import Annotated

from roundshot.answers.aids import chart
from roundshot.answers.report import Chance, Count, Report, Table
from roundshot.calculating.calculator import calculator
from roundshot.dice import D6, Die, d, successes
from roundshot.inputs.fields import Whole, check_joint_limit
from roundshot.inputs.presets import CUSTOM, Preset
from roundshot.rules import Unit
from roundshot.warmaster.core import (
    POSITIONS,
    TO_HIT,
    ArmourPenalty,
    Attacks,
    IgnoresArmour,
    Position,
    attack,
    hits_and_stands,
    stand_falls,
    stands_step,
)
from roundshot.warmaster.units import SHOOTERS, UNITS, WARMASTER, badly_hurt_advice
from roundshot.words import average, counted, opening, percent, roughly, score, typed

DRIVE_BACK_DICE_LOST = {"open": 0, "defended": 1, "fortified": 2}


@calculator(
    "warmaster-shooting",
    "What will my shooting do, and how far will it drive them back?",
    edition=WARMASTER,
    show=["shooter", "attacks", "target", "position"],
)
def warmaster_shooting(
    *,
    shooter: Annotated[Preset, SHOOTERS] = SHOOTERS.presets["crossbows"],
    attacks: Attacks = 3,
    target: Annotated[Unit, WARMASTER.unit("armour", "hits_per_stand", "pace", stands=3)] = UNITS["orc-warriors"],
    position: Position = "open",
    stands_in_line: Annotated[
        int, Whole("Stands a bolt pierces", 1, 3, "A bolt attacks each of up to three touching stands. Otherwise 1.")
    ] = 1,
    armour_penalty: ArmourPenalty = 0,
    ignores_armour: IgnoresArmour = False,
) -> Report:
    pierced, pace = min(stands_in_line, target.stands), target.pace
    dice = attacks * pierced
    check_joint_limit("attacks", dice, "dice")
    shot = attack(position, None if ignores_armour else target.armour, armour_penalty)
    hits = successes(dice, shot.chance)
    lost = hits_and_stands(hits, target)

    wiped_out, fewer = target.hits_per_stand * target.stands, DRIVE_BACK_DICE_LOST[position]
    drive_back_dice = hits.map(lambda count: 0 if count >= wiped_out else max(0, count - fewer))
    drive_back = drive_back_dice.each(D6)
    holds = drive_back.at_most(pace)
    confused = holds - _no_six_within(drive_back_dice, pace)

    through = f": {counted(attacks, 'bolt')} through {pierced} stands" if pierced > 1 else ""
    less = f", less {counted(fewer, 'die', 'dice')} for its position" if fewer else ""
    shots_lost = shooter is not CUSTOM and "attacks" not in shooter.suggests
    pace_note = f"{target.name}: its full pace is not known here, so {typed(pace)} cm is used. Set it under More."
    return Report(
        _headline(lost, drive_back, 1 - holds),
        {
            **lost,
            "drive_back": Count("Drive-back", drive_back, " cm"),
            "confused": Chance("Confused", confused),
            "routed": Chance("Routed", 1 - holds),
        },
        [
            f"{counted(dice, 'die', 'dice')}{through}.",
            *shot.steps,
            stands_step(target.hits_per_stand),
            f"A unit with a stand left is driven back D6 cm for each unsaved hit{less}.",
            f"More than {typed(pace)} cm destroys it. Otherwise any 6 confuses it.",
        ],
        [f"{shooter.name}: the number of shots is lost, so the attack dice are yours to enter."] if shots_lost else [],
        warnings=[pace_note]
        if target.troop_type not in ("infantry", "artillery") and target.id != CUSTOM.id and holds < 1
        else [],
        advice=badly_hurt_advice(target, hits),
        unused=["armour", "armour_penalty"] if ignores_armour else [],
    )


def _headline(lost: dict[str, Count], drive_back: Die, routed: Fraction) -> str:
    hits = opening(roughly(lost["hits"].value, "unsaved hit"))
    if not routed:
        return f"{hits} and {average(drive_back.mean())} cm of drive-back; {stand_falls(lost)}."
    if not lost["stands_lost"].value:
        return f"{hits}. Only drive-back can destroy the unit, in {percent(routed)} of tries."
    return f"{hits}; {stand_falls(lost)}, and drive-back destroys the unit in {percent(routed)}."


def _no_six_within(dice: Die, pace: Fraction) -> Fraction:
    """The chance that the drive-back dice show no 6 and add up to no more than `pace`."""
    most = min(dice.highest, int(pace))
    sixless = {count: weight * 5**count * 6 ** (most - count) for count, weight in dice.items() if count <= most}
    return Fraction(sum(sixless.values()), dice.total * 6**most) * Die(sixless).each(d(5)).at_most(pace)


@chart("warmaster-to-hit")
def to_hit_chart() -> Table:
    rows = [
        [name, score(TO_HIT[position]), f"{fewer} fewer" if (fewer := DRIVE_BACK_DICE_LOST[position]) else "One a hit"]
        for position, name in POSITIONS.items()
    ]
    return Table("Hitting and driving back", ["Target", "To hit", "Drive-back dice"], rows)
