"""How a gun fares over a whole game."""

from fractions import Fraction
from typing import Annotated

from roundshot.answers.report import Chance, Count, Report
from roundshot.calculating.calculator import calculator
from roundshot.dice import ZERO, Die
from roundshot.dice.hand import Hand
from roundshot.fantasy.artillery import DELAYED, DESTROYED, FIRES, JAMMED, MisfireChart, old_chart, roll_artillery_die
from roundshot.fantasy.targets import EIGHTH
from roundshot.inputs.fields import MOST_TURNS, Choice, Whole
from roundshot.words import counted, percent, roughly

Turns = Annotated[int, Whole("Turns", 1, MOST_TURNS, "The gun tries to fire on each turn that it may.")]
_LOADS = {"full-charge": "Full charge", "half-charge": "Half charge (4th/5th)", "chain-shot": "Chain shot (4th/5th)"}


@calculator("misfire", "Will my cannon last the game?", edition=EIGHTH)
def misfire(
    *,
    turns: Turns = 6,
    load: Annotated[str, Choice("Load", _LOADS, "A special load modifies the roll on the chart.")] = "full-charge",
) -> Report:
    return over_a_game(old_chart(load), turns)


def over_a_game(chart: MisfireChart, turns: int) -> Report:
    lost, jammed, delayed = map(chart.chance, (DESTROYED, JAMMED, DELAYED))

    # Work back from the last turn: each pair is what a ready gun can expect from next turn, and from the one after.
    shots, later_shots = ZERO, ZERO
    destroyed, later_destroyed = Fraction(0), Fraction(0)
    for _ in range(turns):
        now = Die.mix([(FIRES, shots + 1), (delayed, shots), (jammed, later_shots), (lost, ZERO)])
        shots, later_shots = now, shots
        destroyed, later_destroyed = lost + (FIRES + delayed) * destroyed + jammed * later_destroyed, destroyed

    def play(hand: Hand) -> dict[str, int]:
        turn, fired = 1, 0
        while turn <= turns:
            if roll_artillery_die(hand, f"Turn {turn}"):
                fired += 1
            elif (misfired := chart.roll(hand))["destroyed"]:
                return {"shots": fired, "destroyed": 1}
            else:
                turn += misfired["jammed"]
            turn += 1
        return {"shots": fired, "destroyed": 0}

    fate = f"blows up in {percent(destroyed)} of games" if destroyed else "cannot blow up"
    return Report(
        f"Over {counted(turns, 'turn')} the gun {fate}, and fires {roughly(shots.mean(), 'shot')}.",
        {"destroyed": Chance("Gun lost", destroyed), "shots": Count("Shots fired", shots)},
        [
            chart.step,
            f"So each try is {percent(FIRES)} a shot, {percent(delayed)} one turn lost, "
            f"{percent(jammed)} two turns lost and {percent(lost)} the end of the gun.",
        ],
        main="shots",
        roll="Artillery die each turn"
        + (f", and after a misfire {chart.rolls_giving(DESTROYED)} destroys" if lost else ""),
        play=play,
    )
