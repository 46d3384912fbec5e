"""Several Heresy attacks at one squad or vehicle."""

from fractions import Fraction

import pytest
from icepool import Die

import roundshot
from oracles import heresy
from oracles.checking import EITHER, cases, each, outcomes
from oracles.heresy_inputs import ANTI_TANK, GUN, SQUAD, VEHICLE
from oracles.rolls import fails
from roundshot import calculate, together

PLAIN = {"bs": 4, "snap_shots": False}
GUNS, TANK_GUNS = cases(90, **GUN), cases(60, vehicle_armour=[10, 11, 12], **ANTI_TANK)


def agrees(total, expected):
    found = total.to_dict()["results"]
    for name, wanted in expected.items():
        if isinstance(wanted, Die):
            chances = {outcome: Fraction(weight, wanted.denominator()) for outcome, weight in wanted.items() if weight}
            assert outcomes(found[name]) == chances, name
        else:
            assert Fraction(found[name]) == wanted, name


@each(cases(30, first=range(88), models=[1, 2, 4, 5], **SQUAD | {"toughness": [2, 3, 4, 5], "wounds": [1, 2, 3]}))
def test_three_guns_at_a_squad(given):
    squad = {name: given[name] for name in given if name != "first"}
    volleys = [squad | gun | PLAIN for gun in GUNS[given["first"] :][:3]]
    attacks = []
    for volley in volleys:
        hits, special, _ = heresy.gun_volley(volley, volley["special"] == "skyfire")
        attacks.append(
            (hits @ heresy.unsaved_by_a_hit(volley, volley["strength"], volley["ap"], special), volley["strength"])
        )
    agrees(
        together(calculate("gunfire", **each) for each in volleys), heresy.squad_phase(squad, attacks, squad["models"])
    )


@each(cases(25, first=range(58), wrecks_explode=EITHER, **VEHICLE))
def test_three_guns_at_a_vehicle_from_any_side(given):
    hull = {name: given[name] for name in VEHICLE} | {"rules": {"wrecks-explode": given["wrecks_explode"]}}
    volleys = [hull | gun | PLAIN for gun in TANK_GUNS[given["first"] :][:3]]
    attacks = []
    for volley in volleys:
        hits, special, _ = heresy.gun_volley(volley, volley["special"] == "skyfire")
        attacks.append((hits, volley["strength"], volley["ap"], special, volley["vehicle_armour"]))
    expected = heresy.vehicle_phase(hull, attacks, **heresy.hull(hull))
    wanted = {
        "damage": expected["hull_points_lost"],
        "wiped_out": expected["destroyed"],
        "explodes": expected["explodes"],
    }
    agrees(together(calculate("gunfire-at-vehicle", **each) for each in volleys), wanted)


def test_instant_death_takes_the_wounded_model_first():
    """Each flamer wounds 1 time in 2 or 5 in 6. Instant Death second wastes the wound; first, it does not."""
    squad = {"gun": "flamer", "guns": 1, "covered": 1, "toughness": 4, "wounds": 2, "armour": None, "models": 3}
    weak, deadly = calculate("gunfire", **squad), calculate("gunfire", **squad, strength=8)
    agrees(together([weak, deadly]), {"damage": Die({0: 1, 1: 1, 2: 10})})
    agrees(together([deadly, weak]), {"damage": Die({0: 1, 1: 1, 2: 5, 3: 5})})


@pytest.mark.parametrize(("shared", "breaks"), [("yes", 1 - Fraction(26, 36) ** 2), ("no", Fraction(10, 36))])
def test_area_denial_beside_other_guns(shared, breaks):
    attacks = [calculate("deathstorm-krak"), calculate("gunfire")]
    with roundshot.playing({roundshot.heresy.settings.AREA_DENIAL_SHARED: shared}):
        results = together(attacks).results
    assert results["flees"].value == results["panic_test"].value * breaks > 0


@pytest.mark.parametrize("id", ["heat-blast", "storm-launchers", "deathstorm-krak", "deathstorm-frag", "blast-fire"])
def test_one_attack_alone_is_its_own_answer(id):
    alone = calculate(id, target="militia")
    total = together([alone]).results
    assert total["casualties"].die == alone.results["casualties"].die
    assert total["flees"].value == alone.results["falls_back"].value


def test_a_pod_is_the_same_target_in_every_calculator():
    attacks = [
        calculate("interceptor", gun="lascannon", guns=1, pod="legion"),
        calculate("pod-survival", pod="legion", shots=1),
        calculate("gunfire-at-vehicle", guns=1, vehicle="legion-pod"),
    ]
    hits = 3 @ fails(5)
    expected = heresy.pod({"pod": "legion", "strength": 9, "ap": 2}, hits, None, None)
    agrees(total := together(attacks), {"wiped_out": expected["destroyed"], "damage": expected["hull_points_lost"]})
    assert "Movement phase" in total.warnings[0]


@pytest.mark.parametrize(
    ("second", "given"),
    [("gunfire-at-vehicle", {"vehicle": "predator"}), ("gunfire", {}), ("gunfire", {"toughness": 6})],
)
def test_another_target_is_refused(second, given):
    with pytest.raises(roundshot.InputError) as refusal:
        together([calculate("gunfire-at-vehicle", vehicle="rhino"), calculate(second, **given)])
    assert refusal.value.field == "target"
