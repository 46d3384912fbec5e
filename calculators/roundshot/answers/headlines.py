"""The sentences that answers open with."""

from roundshot.dice import Die
from roundshot.rules import Unit
from roundshot.words import about, opening, percent, share


def likely_floor(die: Die, unit: str = "") -> str:
    """What a player can count on: the most that is reached at least nine times in ten, with its real chance."""
    if die.lowest == die.highest:
        return "every time"
    floor, reached, left = 0, 0, die.total
    for outcome, weight in die.items():
        if outcome > 0 and (not floor or 10 * left >= 9 * die.total):
            floor, reached = outcome, left
        left -= weight
    how_many = f"the full {floor}{unit}" if floor == die.highest else f"{floor}{unit} or more"
    return f"{how_many} every time" if reached == die.total else f"{how_many} in {share(reached, die.total)} of tries"


def wounds_lost(damage: Die, target: Unit, models: int) -> str:
    """The headline where a count of deaths would tell too little: for one model, or a unit in which none can die."""
    if damage.highest == 0:
        return f"This cannot harm {target.the if models == 1 else f'the {target.plural}'}."
    wounds = about(damage.mean(), "Wound")
    if damage.highest < target.wounds:
        who = f"{opening(target.the)} loses" if models == 1 else f"The {target.plural} lose"
        return f"{who} {wounds} on average, and cannot die of this alone."
    dies = f"{opening(target.the)} dies in {percent(damage.at_least(target.wounds))} of tries"
    return f"{dies}." if target.wounds == 1 else f"{dies}, and loses {wounds} on average."
