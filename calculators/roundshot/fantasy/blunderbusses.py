"""Chaos Dwarf blunderbusses (4th/5th edition)."""

from dataclasses import replace
from fractions import Fraction
from math import comb
from typing import Annotated

from roundshot.answers.aids import chart
from roundshot.answers.headlines import losses
from roundshot.answers.report import Chance, Count, Report, Table
from roundshot.calculating.calculator import calculator
from roundshot.dice import roll_of, successes
from roundshot.fantasy.assumptions import TO_HIT
from roundshot.fantasy.core import Cover, Weapon, harm, most_telling, strength_modifier, to_hit, toll
from roundshot.fantasy.targets import ARMOURED, FIFTH
from roundshot.inputs.fields import MOST_DICE, MOST_RANKS, Score, Whole
from roundshot.rules import Unit
from roundshot.warhammer.characteristics import BallisticSkill
from roundshot.words import counted, percent, score, signed

BS = 3
FullRanks = Annotated[
    int, Whole("Full ranks", 1, MOST_RANKS, "Blunderbuss ranks as wide as the front one, the front one included.")
]
FrontRank = Annotated[int, Whole("Front rank", 1, MOST_DICE, "How many blunderbusses stand in the front rank.")]
_RIDER = Unit("Rider", {"toughness": 4, "wounds": 3, "armour": 4, "ward": None})


def blunderbuss(full_ranks: int) -> Weapon:
    strength = 2 + min(full_ranks, 3)
    return Weapon(strength, strength_modifier(strength))


def fire(dice: int, why: str, full_ranks: int, bs: int, cover: str, target: Unit, models: int) -> Report:
    """`dice` rolls to hit against a unit of `models`. Every way of firing comes down to this."""
    weapon = blunderbuss(full_ranks)
    hit = to_hit(bs, cover)
    wound = harm(FIFTH, weapon, target)
    lost = toll(successes(dice, hit.chance * wound.chance), target.wounds, models)
    return Report(
        losses(lost, target, models),
        {"hits": Count("Hits", successes(dice, hit.chance)), **lost},
        [
            f"{counted(dice, 'die', 'dice')}: {why}.",
            f"Strength {weapon.strength}, from {counted(full_ranks, 'full rank')}.",
            hit.step,
            *wound.steps,
            f"So each die takes a Wound {percent(hit.chance * wound.chance)} of the time.",
        ],
        [TO_HIT, *wound.assumptions],
        main=most_telling(lost, models),
    )


@calculator(
    "blunderbuss-volley",
    "How many die in a blunderbuss volley?",
    edition=FIFTH,
    show=["target", "targets", "full_ranks", "cover"],
)
def blunderbuss_volley(
    *,
    target: Annotated[Unit, FIFTH.unit(*ARMOURED)] = FIFTH.targets["orc"],
    targets: Annotated[int, Whole("Models in zone", 1, MOST_DICE, "The unit's bases at least half inside.")] = 20,
    full_ranks: FullRanks = 3,
    cover: Cover = "none",
    bs: BallisticSkill = BS,
) -> Report:
    return fire(targets, "one for each model in the zone", full_ranks, bs, cover, target, models=targets)


@calculator(
    "concentrated-fire",
    "Will concentrated fire bring down a monster or character?",
    edition=FIFTH,
    show=["target", "front_rank", "full_ranks", "cover"],
)
def concentrated_fire(
    *,
    target: Annotated[Unit, FIFTH.unit(*ARMOURED)] = FIFTH.targets["giant"],
    front_rank: FrontRank = 10,
    full_ranks: FullRanks = 3,
    cover: Cover = "none",
    bs: BallisticSkill = BS,
    rider_hit_on: Annotated[
        int | None, Score("Rider is hit on", help="The D6 roll that sends a hit to the rider. None: there is no rider.")
    ] = None,
    rider: Annotated[Unit, FIFTH.unit(*ARMOURED, whose="rider", menu=False)] = _RIDER,
) -> Report:
    alone = fire(front_rank, "one for each front-ranker", full_ranks, bs, cover, target, models=1)
    if rider_hit_on is None:
        return replace(alone, unused=[f"rider_{figure}" for figure in ARMOURED])

    hit = to_hit(bs, cover).chance
    on_rider = harm(FIFTH, blunderbuss(full_ranks), rider)
    on_mount = harm(FIFTH, blunderbuss(full_ranks), target)
    wounds_rider = hit * roll_of(rider_hit_on) * on_rider.chance
    wounds_mount = hit * (1 - roll_of(rider_hit_on)) * on_mount.chance
    mount = toll(successes(front_rank, wounds_mount), target.wounds, 1)
    ridden = toll(successes(front_rank, wounds_rider), rider.wounds, 1)
    mount_slain, rider_slain = mount["casualties"].value, ridden["casualties"].value
    both_live = _both_live(front_rank, wounds_mount, target.wounds, wounds_rider, rider.wounds)
    return Report(
        f"The rider dies in {percent(rider_slain)} of tries, and the {target.name} beneath in {percent(mount_slain)}.",
        {
            "hits": alone.results["hits"],
            "damage": Count("Mount's Wounds lost", mount["damage"].die),
            "casualties": Count("Mounts slain", mount["casualties"].die),
            "rider_damage": Count("Rider's Wounds lost", ridden["damage"].die),
            "rider_slain": Chance("Rider slain", rider_slain),
            "both_slain": Chance("Both slain", mount_slain + rider_slain + both_live - 1),
        },
        [
            *alone.steps[:3],
            f"Each hit goes to the rider on {score(rider_hit_on)}, and otherwise to the mount.",
            "Mount: " + " ".join(on_mount.steps),
            "Rider: " + " ".join(on_rider.steps),
        ],
        [*alone.assumptions, *on_rider.assumptions],
        main="rider_damage",
    )


def _both_live(dice: int, on_mount: Fraction, mount_wounds: int, on_rider: Fraction, rider_wounds: int) -> Fraction:
    # One die cannot wound both, so their fates are not independent.
    neither = 1 - on_mount - on_rider
    return sum(
        (
            comb(dice, mount) * comb(dice - mount, rider) * on_mount**mount * on_rider**rider * neither**misses
            for mount in range(mount_wounds)
            for rider in range(rider_wounds)
            if (misses := dice - mount - rider) >= 0
        ),
        Fraction(0),
    )


@calculator(
    "stand-and-fire",
    "How many chargers fall when blunderbusses stand and fire?",
    edition=FIFTH,
    show=["target", "models", "front_rank", "full_ranks"],
)
def stand_and_fire(
    *,
    target: Annotated[Unit, FIFTH.unit(*ARMOURED, models=5)] = FIFTH.targets["empire-knight"],
    front_rank: FrontRank = 10,
    full_ranks: FullRanks = 3,
    cover: Cover = "none",
    bs: BallisticSkill = BS,
) -> Report:
    why = "one for each front-ranker, with no −1 for firing at chargers"
    return fire(front_rank, why, full_ranks, bs, cover, target, target.models)


@chart("blunderbuss-strength")
def strength_chart() -> Table:
    rows = [
        [label, str(blunderbuss(ranks).strength), signed(blunderbuss(ranks).armour_modifier or 0)]
        for ranks, label in enumerate(("1", "2", "3 or more"), 1)
    ]
    return Table("Strength of a blunderbuss hit", ["Full ranks", "Strength", "Armour modifier"], rows)
