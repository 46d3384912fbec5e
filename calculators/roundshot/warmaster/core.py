"""Hitting and saving in Warmaster."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from roundshot.answers.report import Count
from roundshot.dice import Die, roll_of
from roundshot.inputs.fields import MOST_DICE, Choice, Score, Whole, YesNo
from roundshot.rules import Unit
from roundshot.words import counted, percent, save_text, score

TO_HIT = {"open": 4, "uphill": 4, "defended": 5, "fortified": 6}
POSITIONS = {"open": "In the open", "defended": "Defended", "fortified": "Fortified"}

Position = Annotated[str, Choice("Target is", POSITIONS, "It is hit on 4+, 5+ or 6.")]
CombatPosition = Annotated[
    str,
    Choice("Target is", POSITIONS | {"uphill": "Uphill"}, "Uphill is for cavalry, chariots and monsters on a hill."),
]
Armour = Annotated[int | None, Score("Armour", 3, help="The target's save.")]
ArmourPenalty = Annotated[int, Whole("Armour worse by", 0, 2, "How much the weapon worsens the target's save.")]
IgnoresArmour = Annotated[bool, YesNo("Ignores armour", "The weapon allows no save, as with bolts and stones.")]
HitsPerStand = Annotated[int, Whole("Hits a stand", 1, 20, "The Hits value of one target stand.")]
Stands = Annotated[int, Whole("Stands in unit", 1, MOST_DICE, "How many stands the target unit has.")]
Attacks = Annotated[int, Whole("Attack dice", 1, MOST_DICE, "All the dice rolled at the target.")]


class Attack(NamedTuple):
    """One attack die: its chance of an unsaved hit, and the working."""

    chance: Fraction
    steps: list[str]


def save_needed(armour: int | None, penalty: int = 0) -> int | None:
    return None if armour is None or armour + penalty > 6 else armour + penalty


def attack(position: str, armour: int | None, penalty: int = 0) -> Attack:
    save = save_needed(armour, penalty)
    worsened = f": {armour}+, made {penalty} worse" if armour and penalty else ""
    return Attack(
        roll_of(TO_HIT[position]) * (1 - roll_of(save)),
        [
            f"{score(TO_HIT[position])} to hit: the target is {POSITIONS.get(position, position).lower()}.",
            f"{save_text(save, 'armour')}{worsened}.",
        ],
    )


def hits_and_stands(hits: Die, target: Unit) -> dict[str, Count]:
    return {
        "hits": Count("Unsaved hits", hits),
        "stands_lost": Count("Stands lost", hits.groups_of(target.hits_per_stand).capped(target.stands)),
    }


def hits_to_hurt(full: int) -> int:
    """The hits in one phase that leave a great beast badly hurt."""
    return -(-full // 2)


def hurt_not_slain(hits: Die, full: int) -> Fraction:
    """The chance that one phase leaves an unhurt great beast badly hurt."""
    return hits.at_most(full - 1) - hits.at_most(hits_to_hurt(full) - 1)


def stand_falls(lost: dict[str, Count]) -> str:
    chance = lost["stands_lost"].die.at_least(1)
    return f"a stand falls in {percent(chance)} of tries" if chance else "too few to remove a stand"


def stands_step(hits_per_stand: int) -> str:
    return f"A stand goes for each {counted(hits_per_stand, 'unsaved hit')}. Hits left over lapse."
