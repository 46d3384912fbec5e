"""Bolt throwers and their special ammunition (4th/5th edition, optional)."""

from fractions import Fraction
from typing import Annotated

from roundshot.answers.headlines import losses
from roundshot.answers.report import Chance, Report
from roundshot.calculating.calculator import calculator
from roundshot.dice import D3, D4
from roundshot.fantasy.assumptions import AMMUNITION_EDITION, TO_HIT
from roundshot.fantasy.core import (
    LARGE_TARGET,
    LONG_RANGE,
    Cover,
    Weapon,
    check_range,
    harm,
    most_telling,
    to_hit,
    toll,
    while_slaying,
)
from roundshot.fantasy.targets import BODY, FIFTH
from roundshot.inputs.fields import Choice, Length, YesNo
from roundshot.rules import Unit
from roundshot.warhammer.characteristics import BallisticSkill
from roundshot.words import percent

BOLTS = {"normal": Weapon(5, None, D4, "D4"), "reinforced": Weapon(6, None, D3 + 1, "D3+1")}
RANGES = {"normal": 48, "reinforced": 24}
AIMING_DEVICE = 2


@calculator(
    "bolt-thrower",
    "What will a bolt do, and is it worth aiming first?",
    edition=FIFTH,
    show=["target", "bolt", "distance", "ranks", "aimed"],
)
def bolt_thrower(
    *,
    target: Annotated[Unit, FIFTH.unit("large_target", *BODY, ranks=4)] = FIFTH.targets["orc"],
    bolt: Annotated[str, Choice("Bolt", list(BOLTS), "A reinforced bolt hits harder, at half the range.")] = "normal",
    distance: Annotated[Fraction, Length("Distance", 0, RANGES["normal"], "Beyond half range is −1.")] = Fraction(20),
    aimed: Annotated[bool, YesNo("Aimed last turn", "The crew spent last turn aiming at this target: +2.")] = False,
    cover: Cover = "none",
    bs: BallisticSkill = 3,
) -> Report:
    weapon = BOLTS[bolt]
    check_range(f"A {bolt} bolt", distance, RANGES[bolt])
    modifiers = {
        "long range": LONG_RANGE * (2 * distance > RANGES[bolt]),
        "a large target": LARGE_TARGET * target.large_target,
        "aiming": AIMING_DEVICE * aimed,
    }
    hit = to_hit(bs, cover, modifiers)
    strengths = range(weapon.strength, 0, -1)[: target.ranks]
    by_rank = [harm(FIFTH, weapon._replace(strength=each), target) for each in strengths]
    lost = toll(
        while_slaying([rank.damage for rank in by_rank], target.wounds).only_if(hit.chance), target.wounds, target.ranks
    )
    behind = [
        f"Rank {number}, if all before it are slain: {rank.steps[0]}" for number, rank in enumerate(by_rank[1:], 2)
    ]
    return Report(
        f"{percent(hit.chance)} to hit. {losses(lost, target, target.ranks)}"
        if hit.chance
        else "This shot cannot hit.",
        {"hit": Chance("Hit", hit.chance), **lost},
        [hit.step, *by_rank[0].steps, *behind],
        [AMMUNITION_EDITION, TO_HIT, *by_rank[0].assumptions],
        main=most_telling(lost, target.ranks),
    )
