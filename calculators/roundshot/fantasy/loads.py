"""What should I load? Each calculator fires every load of one kind of machine at the same target."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Annotated

from roundshot.answers.report import Report
from roundshot.calculating.calculator import calculator
from roundshot.errors import InputError
from roundshot.fantasy import artillery, catapults
from roundshot.fantasy.cannonball import FINEST_AIM, RANGES, GuessError, Gun, Lane, best_stretch
from roundshot.fantasy.cannons import BALL, ball_damage, cannon_shot, grapeshot
from roundshot.fantasy.catapults import MACHINES, MachineField, Template, catapult_shot
from roundshot.fantasy.core import Cover, Distance, check_range, harm
from roundshot.fantasy.ranking import Load, rank_loads
from roundshot.fantasy.special_shot import FLAME_TEMPLATE_LENGTH, UnderTemplate, canister, lane_for, special_shot
from roundshot.fantasy.targets import ARMOURED, BASE, EIGHTH, FIFTH
from roundshot.inputs.fields import MOST_DICE
from roundshot.rules import Unit
from roundshot.warhammer.characteristics import BallisticSkill
from roundshot.words import inches

_BEST_AIM = "A ball is aimed for the most Wounds, which is not always the best chance of a hit."


def _at_best_aim(shot: Callable[..., Report], lane: Lane, worth: Callable[[int], Fraction | int]) -> Load:
    # The very best aim often lands the ball exactly between two ranks, and is lost as soon as it is rounded.
    stretch, best = best_stretch(lane.curve([worth(ranks) for ranks in range(lane.ranks + 1)], FINEST_AIM))
    if not best and lane.distance > lane.longest_aim:
        raise InputError("distance", f"It reaches {inches(lane.reach)} at most.")
    if not best:
        raise InputError("distance", "It always lands behind a target this close.")
    return Load(shot(aim=stretch.on_a_tape), inches(stretch.on_a_tape, 4))


@calculator(
    "cannon-load",
    "What should I load in an 8th edition cannon?",
    edition=EIGHTH,
    show=["target", "distance", "ranks", "files"],
)
def cannon_load(
    *,
    target: Annotated[Unit, EIGHTH.unit("base_depth", *ARMOURED, "monstrous", ranks=4, files=5)] = EIGHTH.targets[
        "orc"
    ],
    distance: Distance = Fraction(10),
    gun: Gun = "cannon",
    guess_error: GuessError = Fraction(0),
    cover: Cover = "none",
    bs: BallisticSkill = 3,
) -> Report:
    lane = Lane(Fraction(RANGES[gun]), distance, target.base_depth, target.ranks, guess_error)
    shot = partial(cannon_shot, target=target, distance=distance, gun=gun, guess_error=guess_error)
    models = min(target.ranks * target.files, MOST_DICE)
    each = harm(EIGHTH, BALL, target).damage
    loads: dict[str, Callable[[], Load]] = {
        "cannonball": lambda: _at_best_aim(
            shot, lane, lambda struck: ball_damage(struck, each, target.wounds, target.monstrous).mean()
        ),
        "grapeshot": lambda: Load(grapeshot(target=target, models=models, distance=distance, cover=cover, bs=bs)),
    }
    return rank_loads(loads, {"cannonball": "Cannonball", "grapeshot": "Grapeshot"}, [_BEST_AIM])


@calculator(
    "special-load",
    "What should I load in a 4th/5th edition cannon?",
    edition=FIFTH,
    show=["target", "distance", "ranks", "files", "targets"],
)
def special_load(
    *,
    target: Annotated[Unit, FIFTH.unit("base_depth", *ARMOURED, ranks=4, files=5)] = FIFTH.targets["orc"],
    distance: Distance = Fraction(6),
    targets: UnderTemplate = 5,
    gun: Gun = "cannon",
    guess_error: GuessError = Fraction(0),
) -> Report:

    def ball(load: str) -> Load:
        # Nothing stops the ball in this edition, so the most ranks give the most Wounds.
        lane = lane_for(gun, load, distance, target.base_depth, target.ranks, guess_error)
        shot = partial(special_shot, target=target, load=load, distance=distance, gun=gun, guess_error=guess_error)
        return _at_best_aim(shot, lane, lambda struck: struck)

    def grape() -> Load:
        check_range("The flame template", distance, FLAME_TEMPLATE_LENGTH)
        return Load(canister(target=target, targets=min(targets, target.ranks * target.files)))

    loads: dict[str, Callable[[], Load]] = {load: partial(ball, load) for load in artillery.LOAD_NAMES}
    notes = [_BEST_AIM, "Grapeshot hits the number of models that you counted under the flame template."]
    unused = ["targets"] if distance > FLAME_TEMPLATE_LENGTH else []
    return rank_loads(loads | {"grapeshot": grape}, artillery.LOAD_NAMES | {"grapeshot": "Grapeshot"}, notes, unused)


@calculator(
    "catapult-load",
    "What should I load in a stone thrower or mortar?",
    edition=FIFTH,
    show=["target", "machine", "distance", "files", "ranks"],
)
def catapult_load(
    *,
    target: Annotated[Unit, FIFTH.unit(*BASE, *ARMOURED, "leadership", files=5, ranks=4)] = FIFTH.targets["orc"],
    machine: MachineField = "small-thrower",
    distance: Distance = Fraction(24),
    template: Template = Fraction(3),
) -> Report:
    thrower = MACHINES[machine]
    check_range(f"A {thrower.name.lower()}", distance, thrower.longest, thrower.shortest)

    def shot(load: str) -> Load:
        report = catapult_shot(target=target, machine=machine, load=load, template=template)
        if "alight" in report.results:
            # Its last step is about a wood or building, and this question has none.
            return Load(replace(report, steps=report.steps[:-1]), also="may start a fire")
        flees = report.results.get("flees")
        return Load(report, also=f"{flees.text} to flee" if flees else "")

    loads = {load: partial(shot, load) for load in catapults.LOAD_NAMES}
    return rank_loads(
        loads, catapults.LOAD_NAMES, ["Every load is aimed at the middle model, with the range guessed exactly."]
    )
