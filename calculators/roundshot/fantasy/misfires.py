"""How a gun fares over a whole game."""

from typing import Annotated

from roundshot.answers.report import Chance, Count, Report
from roundshot.calculating.calculator import calculator
from roundshot.dice import ZERO, Die
from roundshot.fantasy.artillery import (
    CHART_MODIFIERS,
    DELAYED,
    DESTROYED,
    FIRES,
    JAMMED,
    MISFIRE,
    misfire_chart,
    misfire_step,
)
from roundshot.fantasy.assumptions import AMMUNITION_EDITION, OLD_MISFIRES
from roundshot.fantasy.targets import EIGHTH
from roundshot.inputs.fields import MOST_TURNS, Choice, Whole
from roundshot.words import counted, percent, roughly

_LOADS = {"full-charge": "Full charge", "half-charge": "Half charge (4th/5th)", "chain-shot": "Chain shot (4th/5th)"}


@calculator("misfire", "Will my cannon last the game?", edition=EIGHTH)
def misfire(
    *,
    turns: Annotated[int, Whole("Turns", 1, MOST_TURNS, "The gun tries to fire on each turn that it may.")] = 6,
    load: Annotated[
        str, Choice("Load", _LOADS, "A half charge is +1 on the chart, and chain shot −1.")
    ] = "full-charge",
) -> Report:
    modifier = CHART_MODIFIERS[load]
    chart = misfire_chart(modifier)
    lost, jammed, delayed = (MISFIRE * chart.exactly(result) for result in (DESTROYED, JAMMED, DELAYED))

    # Work back from the last turn: each pair is what a ready gun can expect from next turn, and from the one after.
    shots, later_shots = ZERO, ZERO
    destroyed, later_destroyed = 0 * lost, 0 * lost
    for _ in range(turns):
        now = Die.mix([(FIRES, shots + 1), (delayed, shots), (jammed, later_shots), (lost, ZERO)])
        shots, later_shots = now, shots
        destroyed, later_destroyed = lost + (FIRES + delayed) * destroyed + jammed * later_destroyed, destroyed

    return Report(
        f"Over {counted(turns, 'turn')} the gun blows up in {percent(destroyed)} of games, "
        f"and fires {roughly(shots.mean(), 'shot')}.",
        {"destroyed": Chance("Gun lost", destroyed), "shots": Count("Shots fired", shots)},
        [
            misfire_step(modifier),
            f"So each try is {percent(FIRES)} a shot, {percent(delayed)} one turn lost, "
            f"{percent(jammed)} two turns lost and {percent(lost)} the end of the gun.",
        ],
        [AMMUNITION_EDITION, OLD_MISFIRES] if modifier else [],
        main="shots",
    )
