"""When pods arrive, and where they land."""

from fractions import Fraction
from math import acos, pi
from typing import Annotated

from roundshot.answers.aids import roller
from roundshot.answers.headlines import expect
from roundshot.answers.report import Chance, Count, Report
from roundshot.calculating.calculator import calculator
from roundshot.dice import TWO_D6, roll_of, successes
from roundshot.dice.hand import Face, Roll, Throw
from roundshot.heresy.assumptions import DEEP_STRIKE, RESERVES
from roundshot.heresy.targets import HERESY
from roundshot.inputs.fields import MOST_DICE, MOST_TURNS, Length, Whole
from roundshot.tabletop.diagram import WIDTH, Diagram, View
from roundshot.tabletop.scatter import SCATTERS, throw_scatter_die
from roundshot.words import counted, inches, percent

RESERVE_ROLL = 3
AUTOMATIC_TURN = 4
SCATTER = TWO_D6.only_if(SCATTERS)
# Faces of the mishap die.
MISHAPS = {"destroyed": 1, "misplaced": 2, "delayed": 3}


@calculator("drop-pod-assault", "How many of my pods have landed by each turn?", edition=HERESY)
def drop_pod_assault(
    *,
    pods: Annotated[int, Whole("Drop pods", 1, MOST_DICE, "All the pods in your force.")] = 5,
    turn: Annotated[int, Whole("By turn", 1, MOST_TURNS, "Counts the pods down by the end of this turn.")] = 1,
) -> Report:
    first_wave = -(-pods // 2)
    comes = Fraction(1) if turn >= AUTOMATIC_TURN else 1 - (1 - roll_of(RESERVE_ROLL)) ** (turn - 1)
    arrived = successes(pods - first_wave, comes) + first_wave
    if arrived.lowest == arrived.highest:
        headline = f"{arrived.lowest} of {counted(pods, 'pod')} {'lands' if arrived.lowest == 1 else 'land'}"
        headline += " on turn 1: half, rounded up." if turn == 1 else f" by turn {turn}."
    else:
        headline = expect(arrived, f"pod is down by turn {turn}", f"pods are down by turn {turn}", "")
    rest = "Any other pod stays in reserve until turn 2 at the earliest."
    if comes:
        rest = f"Any other pod has arrived by turn {turn} in {percent(comes)} of games."
    return Report(
        headline,
        {"arrived": Count("Pods down", arrived)},
        [
            f"Half of {pods}, rounded up, is {first_wave}. That many arrive on turn 1 with no roll.",
            *[rest] * (pods > first_wave),
            "Mishaps are left out.",
        ],
        [RESERVES] if turn > 1 and pods > first_wave else [],
    )


@calculator("deep-strike", "How close to the table edge can I drop?", edition=HERESY)
def deep_strike(
    *, edge: Annotated[Fraction, Length("Hull to table edge", 0, 100, "To one straight edge.")] = Fraction(6)
) -> Report:
    # A scatter longer than the gap crosses the edge within acos(gap / scatter) of straight at it.
    off_table = sum(weight * acos(edge / scatter) / pi for scatter, weight in SCATTER.items() if scatter > edge)
    mishap = Fraction(off_table) / SCATTER.total
    mishaps = {name: Chance(name.capitalize(), mishap * faces / 6, approximate=True) for name, faces in MISHAPS.items()}
    risk = f"The pod leaves the table in {percent(mishap)} of drops, and is destroyed in {mishaps['destroyed'].text}."
    return Report(
        risk if mishap else f"Safe: no scatter can carry the pod past an edge {inches(edge)} away.",
        {"mishap": Chance("Mishap", mishap, approximate=True), **mishaps, "scatter": Count("Scatter", SCATTER, "″")},
        [
            "The pod is on target 1 time in 3. Otherwise it scatters 2D6″ in a random direction.",
            "Its guidance stops it short of models and impassable ground, so only leaving the table is a mishap.",
            "A mishap rolls D6: 1 destroyed, 2–3 misplaced, 4–6 delayed.",
        ],
        [DEEP_STRIKE],
        diagram=lambda _: _draw_rings(edge),
    )


def _draw_rings(edge: Fraction) -> Diagram:
    height, scale = 260, 10
    view = View(WIDTH / 2 - 30, height / 2, scale)
    diagram = Diagram(f"Scatter rings from 2″ to 12″, with the table edge {inches(edge)} away.", height, view)
    diagram.caption = "Each ring is a distance that the hull may scatter; a heavier ring is likelier."
    for scatter, weight in TWO_D6.items():
        diagram.ring("ring", view.at(0), scatter * scale, 0.6 * weight)
    border = view.at(float(edge))[0]
    if border < WIDTH:
        diagram.box("off-table", (border, 0), (WIDTH, height))
        diagram.line("aim", (border, 0), (border, height))
        diagram.text("strong", (min(border + 32, WIDTH - 28), 10), "Off table")
    for scatter in (2, 7, 12):
        diagram.text("on-model", view.at(-scatter), f"{scatter}″")
    diagram.circle("ball", view.at(0), 5)
    return diagram


@roller("deep-strike", "Roll the scatter die and 2D6")
def roll_deep_strike(throw: Throw) -> Roll:
    face, direction = throw_scatter_die(throw)
    dice = throw(6), throw(6)
    outcome = f"It scatters {sum(dice)}″ towards {direction}. A blast goes less far, by the firer's BS."
    return Roll([face, *(Face(str(die)) for die in dice)], outcome if direction else "It lands on target.")
