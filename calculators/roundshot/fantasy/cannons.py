"""Cannons (8th edition)."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from roundshot.answers.headlines import losses
from roundshot.answers.report import Chance, Count, Figure, Report
from roundshot.calculating.calculator import Gesture, Values, calculator
from roundshot.dice import D6, Die
from roundshot.fantasy.artillery import ARTILLERY, FIRES, misfire_step, risks
from roundshot.fantasy.assumptions import GRAPESHOT_MODIFIERS, TO_HIT
from roundshot.fantasy.cannon_diagram import aim_after, draw_shot, stretch_text
from roundshot.fantasy.cannonball import RANGES, Aim, GuessError, Gun, Lane, best_stretch
from roundshot.fantasy.core import (
    LONG_RANGE,
    Cover,
    Distance,
    Weapon,
    check_range,
    harm,
    most_telling,
    to_hit,
    toll,
    while_slaying,
)
from roundshot.fantasy.targets import ARMOURED, BODY, EIGHTH
from roundshot.inputs.fields import Field, Length
from roundshot.rules import Unit
from roundshot.warhammer.characteristics import BallisticSkill
from roundshot.words import about, exact, inches, percent

# Strength 10 is −7 to armour, which no save survives.
BALL = Weapon(10, None, D6, "D6")
GRAPESHOT = Weapon(5, -3)
GRAPESHOT_RANGE = 12


def ball_damage(ranks: int, each: Die, wounds: int, monstrous: bool) -> Die:
    """Wounds lost when the ball's path crosses so many ranks."""
    return while_slaying([each] * ranks, wounds) if monstrous else each.repeat(ranks)


@calculator(
    "cannon-shot", "What will this cannon shot do?", edition=EIGHTH, show=["target", "ranks", "distance", "aim"]
)
def cannon_shot(
    *,
    target: Annotated[Unit, EIGHTH.unit("base_depth", *BODY, "monstrous", ranks=5)] = EIGHTH.targets["orc"],
    distance: Distance = Fraction(24),
    aim: Aim = Fraction(18),
    gun: Gun = "cannon",
    guess_error: GuessError = Fraction(0),
) -> Report:
    lane = Lane(Fraction(RANGES[gun]), distance, target.base_depth, target.ranks, guess_error)
    lane.check_aim(aim)
    struck = lane.ranks_struck(aim)
    wound = harm(EIGHTH, BALL, target)
    lost = toll(
        struck.then(lambda count: ball_damage(count, wound.damage, target.wounds, target.monstrous)),
        target.wounds,
        target.ranks,
    )
    hit = struck.at_least(1)
    stops = " It stops in the first model that it fails to slay." if target.monstrous and target.ranks > 1 else ""
    return Report(
        f"{percent(hit)} to hit. {losses(lost, target, target.ranks)}" if hit else "This aim cannot hit the target.",
        {"hit": Chance("Hit", hit), **lost, **risks()},
        [
            misfire_step(),
            *lane.steps(aim),
            f"Its path crosses {about(struck.mean(), 'rank')} on average, striking one model in each.{stops}",
            *wound.steps,
        ],
        wound.assumptions,
        main=most_telling(lost, target.ranks),
        diagram=lambda _: draw_shot(lane, aim),
    )


@cannon_shot.settles
def _keep_aim_in_range(values: Values, changed: str) -> Values:
    return {"aim": min(values["aim"], Fraction(RANGES[values["gun"]]))} if changed == "gun" else {}


@cannon_shot.responds
def _drag_aim(values: Values, gesture: Gesture, _: Mapping[str, Field]) -> Values:
    measures = (values[name] for name in ("distance", "base_depth", "ranks", "guess_error"))
    return aim_after(gesture, Lane(Fraction(RANGES[values["gun"]]), *measures))


@calculator(
    "cannon-aim", "Where should I aim my cannon?", edition=EIGHTH, show=["target", "ranks", "distance", "guess_error"]
)
def cannon_aim(
    *,
    target: Annotated[Unit, EIGHTH.unit("base_depth", ranks=1)] = EIGHTH.targets["giant"],
    distance: Distance = Fraction(24),
    guess_error: GuessError = Fraction(0),
    gun: Gun = "cannon",
) -> Report:
    lane = Lane(Fraction(RANGES[gun]), distance, target.base_depth, target.ranks, guess_error)
    stretch, best = best_stretch(lane.hit_curve())
    if not best:
        return _no_aim_hits(lane)
    aim = stretch.on_a_tape
    side = f"{inches(abs(distance - aim))} {'short of' if aim <= distance else 'past'} the target's front edge"
    room = ", and the middle leaves most room for error" if stretch.nearest < stretch.furthest else " alone"
    return Report(
        # Where the best aim is one point that no tape can show, the rounded one may do a little worse.
        f"Aim at {inches(aim, 4)}, which is {side}: {percent(lane.ranks_struck(aim).at_least(1))} to hit.",
        {"best_hit": Chance("Best chance to hit", best), "aim": Figure("Aim at", stretch.middle, "″", inches(aim, 4))},
        [
            misfire_step(),
            *lane.steps(aim),
            f"No aim up to {inches(lane.longest_aim)} does better than {percent(best)}. "
            f"You get that {stretch_text(stretch)}{room}.",
        ],
        diagram=lambda _: draw_shot(lane, aim, draggable=False),
        extras={"best_stretch": [exact(end) for end in stretch]},
    )


def _no_aim_hits(lane: Lane) -> Report:
    far = lane.distance > lane.longest_aim
    aim = lane.longest_aim if far else Fraction(0)
    return Report(
        f"The target is out of reach: the ball goes {inches(lane.reach)} at most."
        if far
        else "The target is too close: the ball always lands behind it.",
        {"best_hit": Chance("Best chance to hit", Fraction(0)), "aim": Figure("Aim at", aim, "″", "–")},
        [f"Even aimed at {inches(aim)}, the shot cannot hit.", *lane.steps(aim)],
        diagram=lambda _: draw_shot(lane, aim, draggable=False),
        extras={"best_stretch": []},
    )


@calculator(
    "grapeshot",
    "How many die to grapeshot in 8th edition?",
    edition=EIGHTH,
    show=["target", "models", "distance", "cover"],
)
def grapeshot(
    *,
    target: Annotated[Unit, EIGHTH.unit(*ARMOURED, models=20)] = EIGHTH.targets["orc"],
    distance: Annotated[Fraction, Length("Distance", 0, GRAPESHOT_RANGE, "Beyond 6″ is long range.")] = Fraction(6),
    cover: Cover = "none",
    bs: BallisticSkill = 3,
) -> Report:
    check_range("Grapeshot", distance, GRAPESHOT_RANGE)
    shots = ARTILLERY.only_if(FIRES)
    hit = to_hit(bs, cover, {"long range": LONG_RANGE * (2 * distance > GRAPESHOT_RANGE)})
    wound = harm(EIGHTH, GRAPESHOT, target)
    lost = toll(shots.each_passing(hit.chance * wound.chance), target.wounds, target.models)
    return Report(
        losses(lost, target, target.models),
        {"hits": Count("Hits", shots.each_passing(hit.chance)), **lost, **risks()},
        [misfire_step(), "Otherwise the die is the number of shots: 2, 4, 6, 8 or 10.", hit.step, *wound.steps],
        [TO_HIT, GRAPESHOT_MODIFIERS, *wound.assumptions],
        main=most_telling(lost, target.models),
    )
