"""Hitting and saving in Warmaster."""

from typing import Annotated, NamedTuple

from roundshot.answers.aids import chart
from roundshot.answers.report import Table
from roundshot.dice import Die, successes
from roundshot.dice.hand import Hand, Test, chance_of, roll_line, roll_to, saving
from roundshot.inputs.fields import MOST_DICE, Choice, Whole, YesNo
from roundshot.rules import Unit
from roundshot.warmaster.settings import DRIVE_BACK, TO_HIT
from roundshot.words import score

POSITIONS = {"open": "In the open", "defended": "Defended", "fortified": "Fortified"}
CAN_SHELTER = ("infantry", "artillery")

Position = Annotated[str, Choice("Target is", POSITIONS, "Cover makes infantry and artillery harder to hit.")]
CombatPosition = Annotated[
    str,
    Choice("Target is", POSITIONS | {"uphill": "Uphill"}, "Uphill is for cavalry, chariots and monsters on a hill."),
]
ARMOUR_PENALTY = Whole("Armour worse by", 0, 2, "How much the weapon worsens the target's save.")
IGNORES_ARMOUR = YesNo("Ignores armour", "The weapon allows no save, as with bolts and stones.")
ATTACK_DICE = Whole("Attack dice", 1, MOST_DICE, "The dice rolled at the target. For a bolt thrower, its bolts.")


class Attack(NamedTuple):
    """A handful of dice, each of which must hit and then get past the save."""

    dice: int
    hit: Test
    save: Test

    @property
    def hits(self) -> Die:
        return successes(self.dice, chance_of([self.hit, self.save]))

    @property
    def line(self) -> str:
        return roll_line(*self)

    def play(self, hand: Hand) -> int:
        return hand.passing(*self)


def counts_as(position: str, target: Unit) -> tuple[str, list[str]]:
    """The position that the target's troop type allows it, and a note if that is not as the player said."""
    shelters = target.troop_type in CAN_SHELTER
    if position == "uphill" and shelters:
        return position, ["Uphill is only for cavalry, chariots and monsters. Infantry on a hill is Defended."]
    if position in ("defended", "fortified") and not shelters:
        return "open", [f"Only infantry and artillery can be {position}, so this target counts as in the open."]
    return position, []


def to_hit(position: str) -> Test:
    needed = getattr(TO_HIT, position if position in POSITIONS else "open")
    return roll_to("hit", needed, f"the target is {POSITIONS.get(position, position).lower()}")


def armour_save(armour: int | None, penalty: int = 0) -> Test:
    needed = None if armour is None or armour + penalty > 6 else armour + penalty
    return saving(needed, why=f"{armour}+ armour, made {penalty} worse" if armour and penalty else "")


def artillery_save(needed: int | None) -> Test:
    return saving(needed, why="it keeps this against artillery" if needed else "the weapon allows none")


def drive_back_dice_lost(position: str) -> int:
    return 0 if position == "open" else int(getattr(DRIVE_BACK, position))


@chart("warmaster-to-hit")
def to_hit_chart() -> Table:
    rows = [
        [name, score(to_hit(each).needed), f"{fewer} fewer" if (fewer := drive_back_dice_lost(each)) else "One a hit"]
        for each, name in POSITIONS.items()
    ]
    return Table("Hitting and driving back", ["Target", "To hit", "Drive-back dice"], rows)
