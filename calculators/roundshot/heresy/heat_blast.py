"""The Heat Blast of a Dreadclaw or Kharybdis."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from roundshot.answers.headlines import deaths
from roundshot.answers.report import Chance, Count, Report
from roundshot.calculating.calculator import Values, calculator
from roundshot.dice import D3, D6, Die
from roundshot.errors import InputError
from roundshot.heresy.core import Weapon, hit_squad
from roundshot.heresy.pods import PODS
from roundshot.heresy.targets import HERESY, SQUAD_FIELDS
from roundshot.heresy.vehicles import NO_VEHICLE, VEHICLE_FIELDS, AnyVehicle, Vehicle, hit_vehicle, vehicle_headline
from roundshot.inputs.fields import MOST_DICE, Choice, Length, Whole
from roundshot.rules import Unit
from roundshot.words import counted, percent

BLASTS = {"deep-strike": Weapon(6, 5), "fire-sweep": Weapon(5, 5)}
_MODES = {"deep-strike": "On landing", "fire-sweep": "Fire sweep"}
RADIUS = D3 + 3
BACKFIRES = D6.exactly(1)
# Each count includes the one before it.
_NESTED = ("within_4", "within_5", "within_6", "models")


def _within(radius: int) -> Whole:
    return Whole(f"Within {radius}″", 0, MOST_DICE, f"Models within {radius}″ of the hull, nearer ones included.")


@calculator(
    "heat-blast",
    "What will a Heat Blast do, to them and to the pod?",
    edition=HERESY,
    show=["mode", "target", "models", "within_4", "within_5", "within_6"],
)
def heat_blast(
    *,
    mode: Annotated[str, Choice("Mode", _MODES, "On landing, or while passing over a unit.")] = "deep-strike",
    target: Annotated[Unit, HERESY.unit(*list(HERESY.profile)[:5], models=10)] = HERESY.targets["tactical-marine"],
    within_4: Annotated[int, _within(4)] = 4,
    within_5: Annotated[int, _within(5)] = 6,
    within_6: Annotated[int, _within(6)] = 8,
    pod: Annotated[str, Choice("Your pod", ["dreadclaw", "kharybdis"], "For what a 1 does to it.")] = "dreadclaw",
    pod_damage: Annotated[int, Whole("Its Hull Points lost", 0, 4, "How many your pod has lost already.")] = 0,
    vehicle: AnyVehicle = NO_VEHICLE,
    vehicle_distance: Annotated[
        Fraction, Length("Vehicle's distance", 0, RADIUS.highest, "From the pod's hull, on landing.")
    ] = Fraction(4),
) -> Report:
    landing = mode == "deep-strike"
    backfire, backfire_step = _backfire(pod, pod_damage)
    unused = [] if landing else [*_NESTED[:3], "vehicle_distance"]
    how = "The blast reaches 3″ + D3″, and hits each model once." if landing else "A unit passed over takes D6 hits."

    if vehicle.armour:
        hits = RADIUS.map(lambda radius: int(radius >= vehicle_distance)) if landing else D6
        effect = hit_vehicle(hits, Fraction(1), BLASTS[mode], Vehicle(**vehicle.values))
        return Report(
            vehicle_headline(effect),
            {"hits": Count("Hits", hits), **effect.results, **backfire},
            [how, "A vehicle is struck on its weakest Armour, with no cover.", *effect.steps, backfire_step],
            main="hull_points_lost",
            unused=[*unused, *_NESTED, *SQUAD_FIELDS],
        )

    if landing:
        _check_nested(within_4, within_5, within_6, target.models)
    hits = Die(Counter((within_4, within_5, within_6))) if landing else D6
    effect = hit_squad(hits, BLASTS[mode], target)
    return Report(
        deaths(effect.lost, target),
        {**effect.results, **backfire},
        [how, "It ignores cover.", *effect.steps, backfire_step],
        effect.assumptions,
        main="casualties",
        unused=[*unused, *VEHICLE_FIELDS, "vehicle_distance"],
    )


def _check_nested(*counts: int) -> None:
    *within, models = zip(_NESTED, counts, strict=True)
    for name, count in within:
        if count > models[1]:
            raise InputError(name, f"{count} is more than the {counted(models[1], 'model')} in the squad. Use fewer.")
    for (_, nearer), (name, count) in pairwise(within):
        if nearer > count:
            raise InputError(name, f"This includes the {counted(nearer, 'nearer model')}. Use {nearer} or more.")


def _backfire(pod: str, damage: int) -> tuple[dict[str, Chance], str]:
    """The pod's own penetrating hit. It has no AP bonus and the pod is closed, so it cannot explode."""
    if damage >= PODS[pod].hull_points:
        raise InputError("pod_damage", f"That pod has only {PODS[pod].hull_points} Hull Points. Use fewer.")
    before = PODS[pod].changed(-damage)
    flying = [after for roll in range(1, 7) if (after := before.penetrated(roll)).hull_points]
    wrecked = BACKFIRES * (6 - len(flying)) / 6
    stopped = BACKFIRES * sum(after.immobilised for after in flying) / 6
    disarmed = BACKFIRES * sum(after.weapons < before.weapons for after in flying) / 6
    results = {
        "self_damage": Chance("Pod is hit", BACKFIRES),
        "self_immobilised": Chance("Pod immobilised", stopped),
        "self_weapon_lost": Chance("Pod loses a gun", disarmed),
        "self_destroyed": Chance("Pod wrecked", wrecked),
    }
    return results, f"On a 1 ({percent(BACKFIRES)}) the pod takes a penetrating hit: a Hull Point, and a damage roll."


@heat_blast.settles
def _keep_counts_nested(values: Values, changed: str) -> Values:
    if changed == "pod":
        return {"pod_damage": min(values["pod_damage"], PODS[values["pod"]].hull_points - 1)}
    if changed not in _NESTED:
        return {}
    place, count = _NESTED.index(changed), values[changed]
    nearer = {name: min(values[name], count) for name in _NESTED[:place]}
    return nearer | {name: max(values[name], count) for name in _NESTED[place + 1 :]}
