"""The artillery die and the misfire chart."""

from fractions import Fraction

from roundshot.answers.aids import chart, roller
from roundshot.answers.report import Chance, Table
from roundshot.dice import D6, Die
from roundshot.dice.hand import Face, Roll, Throw
from roundshot.tabletop.scatter import throw_scatter_die
from roundshot.words import percent, signed

ARTILLERY_NUMBERS = (2, 4, 6, 8, 10)
# The die when it does not misfire.
ARTILLERY = Die(dict.fromkeys(ARTILLERY_NUMBERS, 1))
MISFIRE = Fraction(1, 6)
FIRES = 1 - MISFIRE

DESTROYED, JAMMED, DELAYED = range(3)
MISFIRE_RESULTS = {
    DESTROYED: "The machine is destroyed.",
    JAMMED: "It cannot fire this turn or next turn.",
    DELAYED: "It cannot fire this turn, and may try again next turn.",
}
CHART_MODIFIERS = {"full-charge": 0, "half-charge": 1, "chain-shot": -1}
LOAD_NAMES = {"full-charge": "Full charge", "half-charge": "Half charge", "chain-shot": "Chain shot"}


def misfire_result(roll: int) -> int:
    return DESTROYED if roll <= 2 else JAMMED if roll <= 4 else DELAYED


def misfire_chart(modifier: int = 0) -> Die:
    return D6.map(lambda roll: misfire_result(roll + modifier))


def risks(modifier: int = 0) -> dict[str, Chance]:
    """What one shot risks."""
    return {
        "misfire": Chance("Misfire", MISFIRE),
        "destroyed": Chance("Machine lost", MISFIRE * misfire_chart(modifier).exactly(DESTROYED)),
    }


def _rolls_giving(result: int, modifier: int) -> str:
    rolls = [roll for roll in range(1, 7) if misfire_result(roll + modifier) == result]
    return str(rolls[0]) if len(rolls) == 1 else f"{rolls[0]}–{rolls[-1]}"


def misfire_step(modifier: int = 0) -> str:
    modified = f", before its {signed(modifier)}," if modifier else ""
    lost = _rolls_giving(DESTROYED, modifier)
    return f"The artillery die misfires 1 time in 6. Then {lost} on the chart's D6{modified} destroys the machine."


@chart("misfire")
def misfire_table() -> Table:
    rows = [
        [_rolls_giving(result, 0), text, percent(MISFIRE * misfire_chart().exactly(result))]
        for result, text in MISFIRE_RESULTS.items()
    ]
    return Table("Misfire chart", ["D6", "Result", "Per shot"], rows)


@chart("misfire-by-load")
def misfire_by_load() -> Table:
    rows = [
        [LOAD_NAMES[load], *(_rolls_giving(result, modifier) for result in MISFIRE_RESULTS)]
        for load, modifier in CHART_MODIFIERS.items()
    ]
    return Table("Unmodified D6 on the misfire chart", ["Load", "Destroyed", "Two turns lost", "One turn lost"], rows)


def _roll_misfire(throw: Throw, modifier: int) -> Roll:
    roll = throw(6)
    modified = f"{roll} at {signed(modifier)} makes {roll + modifier}. " if modifier else ""
    return Roll([Face(str(roll))], modified + MISFIRE_RESULTS[misfire_result(roll + modifier)])


@roller("misfire", "Roll on the misfire chart")
def roll_misfire(throw: Throw) -> Roll:
    return _roll_misfire(throw, CHART_MODIFIERS["full-charge"])


@roller("half-charge-misfire", "Roll a half charge's misfire")
def roll_half_charge_misfire(throw: Throw) -> Roll:
    return _roll_misfire(throw, CHART_MODIFIERS["half-charge"])


@roller("chain-shot-misfire", "Roll a chain shot's misfire")
def roll_chain_shot_misfire(throw: Throw) -> Roll:
    return _roll_misfire(throw, CHART_MODIFIERS["chain-shot"])


def _throw_artillery_die(throw: Throw) -> int | None:
    return (*ARTILLERY_NUMBERS, None)[throw(6) - 1]


@roller("artillery", "Roll the artillery die")
def roll_artillery(throw: Throw) -> Roll:
    number = _throw_artillery_die(throw)
    return Roll([Face(str(number or "Misfire"))], f"It shows {number}." if number else "It shows a misfire.")


@roller("artillery-and-scatter", "Roll the scatter and artillery dice")
def roll_artillery_and_scatter(throw: Throw) -> Roll:
    face, direction = throw_scatter_die(throw)
    number = _throw_artillery_die(throw)
    if number is None:
        return Roll([face, Face("Misfire")], "A misfire: roll on the misfire chart.")
    moved = f"It scatters {number}″ towards {direction}." if direction else "It lands where it was aimed."
    return Roll([face, Face(str(number))], moved)
