"""Shooting, and the drive-back that follows it."""

from fractions import Fraction
from typing import Annotated

from roundshot.answers.aids import chart
from roundshot.answers.report import Chance, Count, Report, Table
from roundshot.calculating.calculator import calculator
from roundshot.dice import D6, Die, d, successes
from roundshot.inputs.fields import Length, Whole, check_joint_limit
from roundshot.inputs.presets import CUSTOM, Preset
from roundshot.warmaster.core import (
    POSITIONS,
    TO_HIT,
    Armour,
    ArmourPenalty,
    Attacks,
    HitsPerStand,
    IgnoresArmour,
    Position,
    Stands,
    attack,
    hits_and_stands,
    stand_falls,
    stands_step,
)
from roundshot.warmaster.units import SHOOTERS, WARMASTER, Target, badly_hurt_advice, pace_is_unknown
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
    target: Target = WARMASTER.targets["orc-warriors"],
    position: Position = "open",
    stands_in_line: Annotated[
        int, Whole("Stands a bolt pierces", 1, 3, "A bolt attacks each of up to three touching stands. Otherwise 1.")
    ] = 1,
    armour_penalty: ArmourPenalty = 0,
    ignores_armour: IgnoresArmour = False,
    armour: Armour = 6,
    hits_per_stand: HitsPerStand = 3,
    stands: Stands = 3,
    pace: Annotated[
        Fraction, Length("Full pace", 1, 200, "Infantry 20, cavalry 30, artillery 10.", 5, "cm")
    ] = Fraction(20),
) -> Report:
    pierced = min(stands_in_line, stands)
    dice = attacks * pierced
    check_joint_limit("attacks", dice, "dice")
    shot = attack(position, None if ignores_armour else armour, armour_penalty)
    hits = successes(dice, shot.chance)
    lost = hits_and_stands(hits, hits_per_stand, stands)

    wiped_out, fewer = hits_per_stand * stands, DRIVE_BACK_DICE_LOST[position]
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
            stands_step(hits_per_stand),
            f"A unit with a stand left is driven back D6 cm for each unsaved hit{less}.",
            f"More than {typed(pace)} cm destroys it. Otherwise any 6 confuses it.",
        ],
        [f"{shooter.name}: the number of shots is lost, so the attack dice are yours to enter."] if shots_lost else [],
        warnings=[pace_note] if pace_is_unknown(target) and holds < 1 else [],
        advice=badly_hurt_advice(target, hits, hits_per_stand),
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
