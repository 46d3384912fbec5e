"""The 8th edition's throwers, Look Out Sir!, the Chaos Dwarfs' artillery, and shots at machines and chariots."""

from fractions import Fraction

import pytest
from icepool import d6

import roundshot
from oracles import war_machines as oracle
from oracles.checking import AIMING, ARMOURED, BODY, EITHER, LEADERSHIP, cases, check, each, results, steps, value
from support.rolling import check_rolls

BLOCK = {
    "files": [1, 2, 4, 5, 7],
    "ranks": [1, 2, 3, 4],
    "base_width": [20, 25, 40, 50],
    "base_depth": [20, 25, 50, 100],
    "leadership": LEADERSHIP,
}
ROUGH = ("hit", "direct_hit", "shaken", "damage", "casualties", "panic_test", "flees")
ORCS = {"toughness": 4, "wounds": 1, "armour": 6, "ward": None, "leadership": 7, "files": 5, "ranks": 4}
ORCS |= {"base_width": 25, "base_depth": 25}
OGRES = ORCS | {"wounds": 3, "armour": 3, "files": 3, "ranks": 2, "base_width": 40, "base_depth": 40}
HERO = {"toughness": 5, "wounds": 2, "armour": 4, "ward": None, "shot": "cannonball", "hits": 1}
LOBBER = {"chariot": False, "toughness": 7, "wounds": 3, "crew": 3, "crew_toughness": 4, "crew_armour": None}
LOBBER |= {"creatures": 0, "creature_toughness": 3, "creature_armour": None}
CROSSBOWS = {"shots": 9, "strength": 4, "armour_piercing": False, "bs": 3, "cover": "none", "long_range": False}


@each(cases(8, **BLOCK, **ARMOURED))
def test_a_stone(given):
    check("stone-thrower", given, oracle.stone_thrower(given), ROUGH)


def test_a_stone_slays_a_giant_only_from_right_above_it():
    # No scatter keeps the hole over a 50 by 75 mm base. Then 2+ to wound, and a 6 for its six Wounds.
    found = results("stone-thrower", target="giant")
    assert float(value(found["casualties"])) == pytest.approx(5 / 6 * 1 / 3 * 5 / 6 * 1 / 6, abs=1e-6)


@pytest.mark.parametrize(
    ("rules", "reading"),
    [
        ({"stone-thrower-saves": "no"}, {"saves": False}),
        ({"stone-thrower-strength": 5, "stone-thrower-hole-strength": 6}, {"edge": 5, "hole": 6}),
        ({"stone-thrower-template": 5}, {"template": 5}),
        ({"thrower-misfire-destroyed": 3, "misfire-destroyed": 5}, {"destroyed": 3}),
    ],
)
def test_a_stone_under_other_readings(rules, reading):
    check("stone-thrower", OGRES | {"rules": rules}, oracle.stone_thrower(OGRES, **reading), ROUGH)


@each(cases(12, turns=range(1, 9), crew=[1, 2, 3], destroyed=[0, 1, 1, 2], disabled=[1, 3, 3, 6]))
def test_a_stone_thrower_over_a_game(given):
    rules = {"thrower-misfire-destroyed": given["destroyed"], "thrower-misfire-jammed": given["disabled"]}
    typed = {"turns": given["turns"], "crew": given["crew"], "rules": rules}
    check("stone-thrower-misfire", typed, oracle.stone_thrower_game(**given))


def test_a_disabled_result_finishes_the_last_of_the_crew():
    assert results("stone-thrower-misfire", turns=1, crew=2)["destroyed"] == "1/36"
    assert results("stone-thrower-misfire", turns=1, crew=1)["destroyed"] == "1/12"


BOLT = {"distance": steps(0, 48, 6), "flank": EITHER, "modifier": [-2, 0, 0, 1], "leadership": LEADERSHIP}


@each(cases(30, ranks=range(1, 9), files=range(1, 9), **BOLT, **AIMING, **BODY))
def test_a_bolt(given):
    check("bolt-thrower-8th", given, oracle.bolt_thrower(given))


def test_a_bolt_with_a_clubs_figures():
    given = {"toughness": 4, "wounds": 3, "ward": None, "leadership": 7, "ranks": 3, "files": 2, "distance": 20}
    given |= {"bs": 3, "cover": "none", "flank": False, "modifier": 0}
    rules = {"bolt-thrower-8th-strength": 7, "bolt-thrower-8th-wounds": "D6", "bolt-thrower-8th-range": 36}
    check("bolt-thrower-8th", given | {"rules": rules}, oracle.bolt_thrower(given, 7, d6, 36))


def test_a_bolt_cannot_be_fired_past_its_range():
    with pytest.raises(roundshot.InputError, match="48″ at most") as refusal:
        roundshot.calculate("bolt-thrower-8th", distance=48.5)
    assert refusal.value.field == "distance"


@each(cases(40, shot=list(oracle.SHOTS), position=["in-unit", "near-unit", "alone"], hits=[1, 1, 2, 5], **ARMOURED))
def test_look_out_sir(given):
    check("look-out-sir", given, oracle.look_out_sir(given))


@pytest.mark.parametrize(("position", "slain"), [("in-unit", "25/216"), ("near-unit", "25/72"), ("alone", "25/36")])
def test_a_cannonball_at_a_thane(position, slain):
    # He fails the roll, is wounded on 2+, and loses both Wounds on 2+.
    assert results("look-out-sir", target="dwarf-thane", position=position)["slain"] == slain


@pytest.mark.parametrize("position", ["in-unit", "near-unit"])
def test_look_out_sir_on_other_scores(position):
    given, rules = HERO | {"position": position}, {"look-out-sir-in-unit": "3+", "look-out-sir-near-unit": "none"}
    check("look-out-sir", given | {"rules": rules}, oracle.look_out_sir(given, 3, None))


@each(cases(4, template=[3, 3, 5], **BLOCK, **ARMOURED))
def test_a_death_rocket(given):
    check("death-rocket", given, oracle.shell(given, 5, -2) | {"wild": Fraction(1, 18)}, ROUGH)


@each(cases(5, template=[3], **ARMOURED, **BLOCK))
def test_an_earthshaker(given):
    check("earthshaker", given, oracle.shell(given, 7, -4) | {"shaken": oracle.shaken(given)}, ROUGH)


@pytest.mark.parametrize("dice", [1, 3])
def test_other_shock_waves(dice):
    rules = {"earthshaker-shock": f"{dice}D6".removeprefix("1")}
    check("earthshaker", ORCS | {"rules": rules}, {"shaken": oracle.shaken(ORCS, dice @ d6)}, ROUGH)


def test_each_chaos_dwarf_machine_has_its_own_misfire_chart():
    rules = {"death-rocket-misfire-destroyed": 1, "death-rocket-misfire-jammed": 2, "earthshaker-misfire-destroyed": 3}
    rocket = results("death-rocket", rules=rules)
    assert (rocket["destroyed"], rocket["wild"]) == ("1/36", "1/9")
    assert results("earthshaker", rules=rules)["destroyed"] == "1/12"


WHOLE = {"chariot": EITHER, "toughness": [4, 7], "wounds": [1, 3], "crew": [1, 2, 3], "creatures": [0, 1, 2]}
WHOLE |= {
    "crew_toughness": [3, 4],
    "crew_armour": [None, 5],
    "creature_toughness": [3, 4],
    "creature_armour": [None, 4],
}
FIRE = {"shots": [1, 4, 12], "strength": [3, 4, 6], "armour_piercing": EITHER, "long_range": EITHER, **AIMING}


@pytest.mark.parametrize("reading", ["pass-on", "wasted"])
@each(cases(14, **WHOLE, **FIRE))
def test_shots_at_a_machine_or_chariot(given, reading):
    expected = oracle.machine_fire(given, [given], reading == "wasted")
    check("machine-fire-5th", given | {"rules": {"shared-hits": reading}}, expected)


def test_one_arrow_at_a_rock_lobber():
    # 3+ to hit a large target, 5+ for the crew, and 5+ to wound an Orc.
    found = results("machine-fire-5th", target="rock-lobber", weapon="bow", shots=1)
    assert (found["crew_lost"]["mean"], found["damage"]["mean"]) == ("2/27", "0")


def test_two_volleys_at_a_machine_add_up():
    volleys = [CROSSBOWS, CROSSBOWS | {"shots": 5, "strength": 6, "cover": "soft"}]
    total = roundshot.together([roundshot.calculate("machine-fire-5th", **LOBBER, **each) for each in volleys])
    expected = oracle.machine_fire(LOBBER, volleys)
    assert total.results["crippled"].value == expected["crippled"]
    assert total.results["crew_lost"].value == expected["crew_lost"].mean()


def test_too_many_shots_at_too_large_a_model_are_refused():
    with pytest.raises(roundshot.InputError, match="the limit is") as refusal:
        roundshot.calculate("machine-fire-5th", chariot=True, wounds=20, crew=10, creatures=6, shots=500)
    assert refusal.value.field == "shots"


def test_a_chariot_is_a_large_target():
    assert results("missile-fire-5th", target="chariot-body", shots=1)["hits"]["mean"] == "2/3"


@pytest.mark.parametrize(
    ("id", "given"),
    [
        ("stone-thrower", OGRES),
        ("stone-thrower-misfire", {"turns": 12, "crew": 1, "rules": {"thrower-misfire-jammed": 6}}),
        ("bolt-thrower-8th", {"target": "ogre", "flank": True, "ranks": 1, "files": 3}),
        ("look-out-sir", {"position": "near-unit", "shot": "handgun", "hits": 9}),
        ("look-out-sir", {"shot": "bolt"}),
        ("death-rocket", OGRES | {"rules": {"death-rocket-misfire-destroyed": 0, "death-rocket-misfire-jammed": 1}}),
        ("earthshaker", {"files": 8, "ranks": 2, "rules": {"earthshaker-shock": "D6"}}),
        ("machine-fire-5th", {"target": "goblin-wolf-chariot", "weapon": "handgun", "shots": 25}),
        ("machine-fire-5th", {"strength": 7, "shots": 12, "rules": {"shared-hits": "wasted"}}),
    ],
)
@pytest.mark.slow
def test_the_rolls_keep_to_the_odds(id, given):
    check_rolls(roundshot.calculate(id, **given), tries=1500)
