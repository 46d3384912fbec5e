"""Orders and movement."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from roundshot.answers.aids import chart
from roundshot.answers.headlines import likely_floor
from roundshot.answers.report import Chance, Count, Report, Table
from roundshot.calculating.calculator import calculator
from roundshot.dice import D6, TWO_D6, Die
from roundshot.inputs.fields import MOST_TURNS, Length, Whole, YesNo
from roundshot.warhammer.characteristics import two_dice_table
from roundshot.warmaster.units import WARMASTER
from roundshot.words import average, counted, percent, typed

BLUNDER = TWO_D6.exactly(12)
PUMP_WAGON_DICE = 8

Penalty = Annotated[
    int,
    Whole("Penalty", 0, 20, "One each: every full 20 cm away, an enemy within 20 cm, dense terrain, every lost stand."),
]
Orders = Annotated[int, Whole("Orders", 1, MOST_TURNS, "How many you try, stopping at the first failure.")]


def scores_needed(command: int, penalty: int, orders: int, same_unit: bool) -> list[int]:
    return [command - penalty - (earlier if same_unit else 0) for earlier in range(orders)]


def orders_passed(scores: Sequence[int]) -> Die:
    """How many orders pass before the first one fails."""
    weights, so_far = {}, 1
    for passed, needed in enumerate(scores):
        ways = sum([weight for roll, weight in TWO_D6.items() if roll <= needed])
        weights[passed] = so_far * (TWO_D6.total - ways) * TWO_D6.total ** (len(scores) - passed - 1)
        so_far *= ways
    return Die(weights | {len(scores): so_far})


def order_steps(scores: Sequence[int]) -> list[str]:
    def needs(score: int) -> str:
        return f"{score} or less on 2D6: {percent(TWO_D6.at_most(score))}" if score > 1 else "less than 2D6 can roll"

    if len(set(scores)) == 1:
        return [f"{'Each' if len(scores) > 1 else 'The'} order needs {needs(scores[0])}."]
    possible = sum(score > 1 for score in scores)
    return [f"Order {number} needs {needs(score)}." for number, score in enumerate(scores[: possible + 1], 1)]


@calculator("warmaster-command", "Will my orders get through?", edition=WARMASTER)
def warmaster_command(
    *,
    command: Annotated[int, Whole("Command", 2, 10, "The commander's Command value.")] = 8,
    penalty: Penalty = 0,
    orders: Orders = 2,
    same_unit: Annotated[bool, YesNo("All to one unit", "Each earlier order to the unit is another −1.")] = True,
    general: Annotated[bool, YesNo("From the general", "A general never blunders.")] = False,
) -> Report:
    scores = scores_needed(command, penalty, orders, same_unit)
    passed = orders_passed(scores)
    all_passed = passed.exactly(orders)
    # A double 6 always fails, so at most one of the rolls made can be a blunder.
    rolls_made = passed.map(lambda count: min(count + 1, orders)).mean()
    blunder = Fraction(0) if general else rolls_made * BLUNDER
    each = "Both" if orders == 2 else f"All {orders}"
    every = f"{each} orders pass in {percent(all_passed)} of tries; {average(passed.mean())} pass on average."
    return Report(
        every if orders > 1 else f"The order passes in {percent(all_passed)} of tries.",
        {
            "passed": Count("Orders passed", passed),
            "all_passed": Chance("All pass", all_passed),
            "blunder": Chance("Blunder", blunder),
        },
        [*order_steps(scores), "A general never blunders." if general else "A double 6 on any roll is a blunder."],
    )


@calculator("pump-wagon", "Will the pump wagon reach the gate?", edition=WARMASTER)
def pump_wagon(
    *,
    distance: Annotated[Fraction, Length("Distance", 0, 2000, "How far the wagon must go.", unit="cm")] = Fraction(30),
    moves: Annotated[int, Whole("Moves", 1, MOST_TURNS, "How many moves it makes.")] = 1,
) -> Report:
    move = D6.repeat(PUMP_WAGON_DICE * moves)
    reaches = move.at_least(distance)
    return Report(
        f"It covers {typed(distance)} cm in {percent(reaches)} of tries, and averages {average(move.mean())} cm.",
        {"move": Count("Distance moved", move, " cm"), "reaches": Chance("Gets there", reaches)},
        [
            f"{counted(moves, 'move')} of {PUMP_WAGON_DICE}D6 cm: {PUMP_WAGON_DICE * moves} dice in all.",
            f"It goes {likely_floor(move, ' cm')}.",
            "Every move's order is taken as passed.",
        ],
    )


@chart("warmaster-orders")
def orders_chart() -> Table:
    return two_dice_table("An order on 2D6", "Command, less penalties")
