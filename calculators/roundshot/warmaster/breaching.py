"""Bringing down a gate, wall or tower."""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import Annotated

from roundshot.answers.report import Chance, Count, Report
from roundshot.calculating.calculator import Values, calculator
from roundshot.dice import D6, ZERO, Die, successes
from roundshot.dice.hand import Hand, chance_of, roll_line
from roundshot.errors import InputError
from roundshot.inputs.fields import MOST_DICE, MOST_TURNS, Choice, Whole, check_joint_limit
from roundshot.warmaster.core import to_hit
from roundshot.warmaster.settings import (
    BATTERING_HITS,
    GATE,
    PALISADE,
    PUMP_WAGON,
    PUMP_WAGON_BREACH,
    SQUIGGOTH,
    STONE_THROWER_SHOTS,
    TOWER,
    WALL,
)
from roundshot.warmaster.units import WARMASTER
from roundshot.words import counted, percent

STRUCTURES = {"gate": GATE, "palisade": PALISADE, "wall": WALL, "tower": TOWER}
ENGINES = {
    "stone-thrower": "Stone thrower",
    "ram": "Ram",
    "giant": "Giant",
    "squiggoth": "Squiggoth",
    "pump-wagon": "Pump Wagon",
}


@calculator("warmaster-breach", "Will the gate or wall fall?", edition=WARMASTER)
def warmaster_breach(
    *,
    structure: Annotated[str, Choice("Structure", list(STRUCTURES), "One section, up to 5 cm long.")] = "gate",
    engine: Annotated[
        str, Choice("Attacked by", ENGINES, "Rock Lobbers and Doom Divers throw stones.")
    ] = "stone-thrower",
    engines: Annotated[int, Whole("How many", 1, MOST_DICE, "All at this one section.")] = 1,
    turns: Annotated[int, Whole("Turns", 1, MOST_TURNS, "Each has the same attack; a Pump Wagon attacks once.")] = 4,
    destruction_dice: Annotated[
        int, Whole("Destruction dice", 0, MOST_TURNS, "Those already on it: one for each turn in which it was hit.")
    ] = 0,
) -> Report:
    if engine == "pump-wagon" and structure != "gate":
        raise InputError("structure", "A Pump Wagon attacks only a gate. Use gate.")
    points, thrown = STRUCTURES[structure].value, engine == "stone-thrower"
    dice = engines * _dice_each(engine)
    check_joint_limit("engines", dice, "dice")
    tests = [to_hit("fortified")] if thrown else []
    hits = successes(dice, chance_of(tests))
    bonus = engines * PUMP_WAGON.bonus if engine == "pump-wagon" else 0
    on_each_die = bool(bonus) and PUMP_WAGON_BREACH.value == "each-die"

    def attacks_on(turn: int) -> bool:
        return turn == 0 or engine != "pump-wagon"

    def added(test_dice: int, attacked: bool) -> int:
        return attacked * bonus * (test_dice if on_each_die else 1)

    @cache
    def holds(test_dice: int, attacked: bool) -> Fraction:
        return D6.repeat(test_dice).at_most(points - added(test_dice, attacked))

    @cache
    def a_turn(marked: int, attacked: bool) -> tuple[int, int]:
        """The ways in which it stands with no hit on it, and with some, which add a destruction die."""
        struck = hits if attacked else ZERO
        counts = range(min(struck.highest, points - marked) + 1)
        ways = [int(struck.exactly(count) * holds(marked + count, attacked) * ways_a_turn) for count in counts]
        return sum(ways[:1]), sum(ways[1:])

    # Whole-number weights, as fractions would be slow over many turns. No more dice than its points can ever hold.
    ways_a_turn = hits.total * 6**points
    standing, fell = Counter({destruction_dice: 1}), {}
    for turn in range(turns):
        before, standing = standing, Counter()
        for marked, weight in before.items():
            for after, ways in enumerate(a_turn(marked, attacks_on(turn)), marked):
                standing[after] += weight * ways
        fell[turn] = (before.total() * ways_a_turn - standing.total()) * ways_a_turn ** (turns - turn - 1)
    lasts = Die(fell | {turns: standing.total()})
    falls = lasts.at_most(turns - 1)

    def play(hand: Hand) -> dict[str, int]:
        marked = destruction_dice
        for turn in range(turns):
            this_turn = [test._replace(text=f"Turn {turn + 1}: {test.text}") for test in tests]
            struck = hand.passing(dice, *this_turn) if attacks_on(turn) else 0
            rolled = hand.roll(f"Turn {turn + 1}: structure test", marked + struck)
            total = sum(rolled) + added(len(rolled), attacks_on(turn))
            if rolled:
                hand.say(f"{total}, so it {'falls' if total > points else 'holds'}")
            if total > points:
                return {"falls": True, "turns_standing": turn}
            marked += bool(struck)
        return {"falls": False, "turns_standing": turns}

    within = "this turn" if turns == 1 else f"within {turns} turns"
    attack = roll_line(dice, *tests) if thrown else counted(dice, "automatic hit")
    plus = f", +{bonus}{' on each' if on_each_die else ''}" if bonus else ""
    more = f" and {destruction_dice} more" if destruction_dice else ""
    return Report(
        f"The {structure} falls {within} in {percent(falls)} of tries."
        if falls
        else f"The {structure} cannot fall {within}.",
        {"falls": Chance("Falls", falls), "turns_standing": Count("Turns that it holds", lasts)},
        [
            f"{attack}{', once' if engine == 'pump-wagon' else ' each turn'}.",
            f"Each turn's test is a D6 for each hit and each destruction die{plus}. More than {points} brings it down.",
            "If it is hit and stands, it gains one destruction die.",
            *([] if thrown else ["Every charge at it is taken to arrive."]),
        ],
        advice=""
        if falls
        else f"No test has enough dice to beat {points}. It needs more hits, or more destruction dice.",
        roll=f"{attack}; then a D6 a hit{more}{plus}, to beat {points}",
        play=play,
    )


def _dice_each(engine: str) -> int:
    """A stone thrower's dice to hit, or any other engine's automatic hits."""
    own = {"squiggoth": SQUIGGOTH.settings["battering"], "pump-wagon": PUMP_WAGON.settings["hits"]}
    return int((own | {"stone-thrower": STONE_THROWER_SHOTS}).get(engine, BATTERING_HITS).value)


@warmaster_breach.settles
def _a_pump_wagon_attacks_a_gate(values: Values, changed: str) -> Values:
    return {"structure": "gate"} if changed == "engine" and values["engine"] == "pump-wagon" else {}
