"""Special ammunition for cannons (4th/5th edition, optional)."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, NamedTuple

from roundshot.answers.headlines import losses
from roundshot.answers.report import Chance, Report
from roundshot.calculating.calculator import Gesture, Values, calculator
from roundshot.dice import D3, D4, D6, successes
from roundshot.fantasy.artillery import CHART_MODIFIERS, FIRES, LOAD_NAMES, misfire_step, risks
from roundshot.fantasy.assumptions import AMMUNITION_EDITION, OLD_MISFIRES
from roundshot.fantasy.cannon_diagram import aim_after, draw_shot
from roundshot.fantasy.cannonball import RANGES, Aim, GuessError, Gun, Lane
from roundshot.fantasy.core import Distance, Weapon, harm, most_telling, toll
from roundshot.fantasy.targets import ARMOURED, BODY, FIFTH
from roundshot.inputs.fields import MOST_DICE, Choice, Field, Whole
from roundshot.rules import Unit
from roundshot.words import about, counted, percent

CANISTER = Weapon(4, -2)
FLAME_TEMPLATE_LENGTH = 8


class Charge(NamedTuple):
    """`carry` scales the longest aim and both artillery dice. `files` is how many models wide the shot is."""

    weapon: Weapon
    carry: Fraction
    files: int = 1


def charge(gun: str, load: str) -> Charge:
    if load == "half-charge":
        return Charge(Weapon(7, None, D3, "D3"), Fraction(1, 2))
    if load == "chain-shot":
        return Charge(Weapon(6, None, D6 + 1, "D6+1"), Fraction(1, 2), files=2)
    return Charge(Weapon(10, None, D4, "D4") if gun == "cannon" else Weapon(10, None, D6, "D6"), Fraction(1))


def lane_for(gun: str, load: str, distance: Fraction, base_depth: Fraction, ranks: int, guess_error: Fraction) -> Lane:
    carry = charge(gun, load).carry
    return Lane(RANGES[gun] * carry, distance, base_depth, ranks, guess_error, carry)


@calculator(
    "special-shot",
    "What will a full charge, half charge or chain shot do?",
    edition=FIFTH,
    show=["target", "load", "distance", "aim"],
)
def special_shot(
    *,
    target: Annotated[Unit, FIFTH.unit("base_depth", *BODY, ranks=4, files=5)] = FIFTH.targets["orc"],
    load: Annotated[
        str, Choice("Load", LOAD_NAMES, "Special loads halve the longest aim and both dice.")
    ] = "chain-shot",
    distance: Distance = Fraction(18),
    aim: Aim = Fraction(15),
    gun: Gun = "cannon",
    guess_error: GuessError = Fraction(0),
) -> Report:
    shot = charge(gun, load)
    lane = lane_for(gun, load, distance, target.base_depth, target.ranks, guess_error)
    lane.check_aim(aim)
    struck = lane.ranks_struck(aim)
    abreast = min(shot.files, target.files)
    wound = harm(FIFTH, shot.weapon, target)
    lost = toll(
        struck.map(lambda count: count * abreast).each(wound.damage), target.wounds, target.ranks * target.files
    )
    hit = struck.at_least(1)
    return Report(
        f"{percent(hit)} to hit. {losses(lost, target, target.ranks * target.files)}"
        if hit
        else "This aim cannot hit the target.",
        {"hit": Chance("Hit", hit), **lost, **risks(CHART_MODIFIERS[load])},
        [
            misfire_step(CHART_MODIFIERS[load]),
            *lane.steps(aim),
            f"Its path crosses {about(struck.mean(), 'rank')} on average, hitting {counted(abreast, 'model')} a rank.",
            *wound.steps,
        ],
        [AMMUNITION_EDITION, OLD_MISFIRES, *wound.assumptions],
        main=most_telling(lost, target.ranks * target.files),
        diagram=lambda _: draw_shot(lane, aim),
    )


def _lane(values: Values) -> Lane:
    return lane_for(*(values[name] for name in ("gun", "load", "distance", "base_depth", "ranks", "guess_error")))


@special_shot.settles
def _keep_aim_in_range(values: Values, changed: str) -> Values:
    return {"aim": min(values["aim"], _lane(values).longest_aim)} if changed in ("gun", "load") else {}


@special_shot.responds
def _drag_aim(values: Values, gesture: Gesture, _: Mapping[str, Field]) -> Values:
    return aim_after(gesture, _lane(values))


UnderTemplate = Annotated[
    int, Whole("Under the template", 1, MOST_DICE, "Models that the flame template covers or grazes.")
]


@calculator("canister", "How many die to grapeshot in 4th/5th edition?", edition=FIFTH, show=["target", "targets"])
def canister(
    *,
    target: Annotated[Unit, FIFTH.unit(*ARMOURED)] = FIFTH.targets["gutter-runner"],
    targets: UnderTemplate = 8,
) -> Report:
    wound = harm(FIFTH, CANISTER, target)
    lost = toll(successes(targets, wound.chance).only_if(FIRES), target.wounds, targets)
    return Report(
        losses(lost, target, targets),
        {**lost, **risks()},
        [misfire_step(), f"Otherwise there is no roll to hit: {counted(targets, 'hit')}, one a model.", *wound.steps],
        [AMMUNITION_EDITION, OLD_MISFIRES, *wound.assumptions],
        main=most_telling(lost, targets),
    )
