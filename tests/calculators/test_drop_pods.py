from fractions import Fraction

import pytest
from icepool import Die, d6

from oracles import heresy, templates
from oracles.checking import EITHER, SAVE, STAT, cases, check, each, results, steps
from oracles.fantasy import INCH
from oracles.heresy_inputs import IN_COVER, MODELS, SHOT_AT, SQUAD, VEHICLE
from oracles.rolls import TWO_D6, chance


@each([{"pods": pods, "turn": turn} for pods in (1, 2, 5, 12) for turn in (1, 2, 3, 4, 20)])
def test_drop_pod_assault(given):
    check("drop-pod-assault", given, {"arrived": heresy.arrived(given)})


@each([{"edge": edge} for edge in (0, 1, 2, Fraction(13, 2), 11, 12, 30)])
def test_deep_strike(given):
    mishap = heresy.off_the_table(given)
    table = {"mishap": mishap, "destroyed": mishap / 6, "misplaced": mishap / 3, "delayed": mishap / 2}
    check("deep-strike", given, table | {"scatter": Die([0, TWO_D6, TWO_D6])}, approximate=table)


def test_a_pod_that_only_reaches_the_edge_stays_on_the_table():
    assert float(results("deep-strike", edge=12)["mishap"]) == 0 < float(results("deep-strike", edge="11.99")["mishap"])


@each(
    cases(25, mode=["deep-strike"], within_4=range(4), within_5=range(3, 7), within_6=[6, 9], models=[9, 12], **SQUAD)
)
def test_heat_blast_on_landing(given):
    hits = Die([given["within_4"], given["within_5"], given["within_6"]])
    check("heat-blast", given, heresy.squad(given, hits, 6, 5, given["models"]) | {"self_damage": Fraction(1, 6)})


@each(cases(20, mode=["fire-sweep"], models=MODELS, **SQUAD))
def test_fire_sweep(given):
    check("heat-blast", given, heresy.squad(given, d6, 5, 5, given["models"]) | {"self_damage": Fraction(1, 6)})


def test_militia_fall_back_from_a_heat_blast():
    """4, 6 or 8 hits kill on 2+ with no save. Three dead is a test, which Leadership 6 fails 21 times in 36."""
    tests = chance(Die([4, 6, 8]) @ Die({0: 1, 1: 5}), lambda dead: dead >= 3)
    check("heat-blast", {"target": "militia"}, {"falls_back": tests * Fraction(21, 36)})


def test_a_heat_blast_finds_a_stock_vehicle_s_rear():
    """One Strength 6 hit on Armour 10 takes a Hull Point on 4+."""
    check("heat-blast", {"vehicle": "predator", "vehicle_distance": 2}, {"hull_points_lost": Die([0, 1])})


@each(cases(25, mode=["deep-strike", "fire-sweep"], vehicle_distance=steps(3, 6, "1/2"), **VEHICLE))
def test_heat_blast_on_a_vehicle(given):
    reached = Die([int(given["vehicle_distance"] <= radius) for radius in (4, 5, 6)])
    hits, strength = (reached, 6) if given["mode"] == "deep-strike" else (d6, 5)
    check("heat-blast", given, heresy.enemy_vehicle(given, hits, strength, 5))


@pytest.mark.parametrize(
    ("pod", "pod_damage", "immobilised", "weapon_lost", "destroyed"),
    [
        ("dreadclaw", 0, "1/18", "0", "0"),
        ("dreadclaw", 1, "1/18", "0", "0"),
        ("dreadclaw", 2, "0", "0", "1/6"),
        ("kharybdis", 3, "1/36", "1/36", "0"),
        ("kharybdis", 4, "0", "0", "1/6"),
    ],
)
def test_what_a_heat_blast_does_to_its_own_pod(pod, pod_damage, immobilised, weapon_lost, destroyed):
    expected = {"self_immobilised": immobilised, "self_weapon_lost": weapon_lost, "self_destroyed": destroyed}
    check("heat-blast", {"pod": pod, "pod_damage": pod_damage}, expected)


@each(cases(40, launchers=range(1, 6), models=MODELS, never_pinned=[False, False, True], **SHOT_AT))
def test_storm_launchers(given):
    hits = (2 * given["launchers"]) @ heresy.hits_on(given, twin_linked=True)
    check("storm-launchers", given, heresy.squad(given, hits, 6, 5, given["models"], "pinning"))


@each(cases(15, weapon=["bolter", "bolter-rapid-fire"], models=MODELS, **SHOT_AT))
def test_legion_pod_bolter(given):
    hits = (1 if given["weapon"] == "bolter" else 2) @ heresy.hits_on(given, twin_linked=True)
    check("storm-launchers", given, heresy.squad(given, hits, 4, 5, given["models"]))
    assert "pinned" not in results("storm-launchers", **given)


@each(cases(15, launchers=range(1, 6), **IN_COVER))
def test_storm_launchers_at_a_vehicle(given):
    hits = (2 * given["launchers"]) @ heresy.hits_on(given, twin_linked=True)
    check("storm-launchers", given, heresy.enemy_vehicle(given, hits, 6, 5))


@each(cases(40, landing=EITHER, models=MODELS, **SHOT_AT))
def test_deathstorm_krak(given):
    expected = heresy.squad(given, 3 @ heresy.hits_on(given), 8, 3, given["models"])
    check("deathstorm-krak", given, expected)


@each(cases(15, **IN_COVER))
def test_deathstorm_krak_at_a_vehicle(given):
    check("deathstorm-krak", given, heresy.enemy_vehicle(given, 3 @ heresy.hits_on(given), 8, 3))


@pytest.mark.parametrize(("models", "tests"), [(12, Fraction(5, 9) ** 3), (13, 0)])
def test_losing_exactly_a_quarter_tests_morale(models, tests):
    given = {"target": "tactical-marine", "models": models, "landing": False}
    check("deathstorm-krak", given, {"falls_back": tests * Fraction(10, 36)})


GRID = {"files": [1, 2, 5], "ranks": [1, 2, 3], "base": [25, 32, 40], "spacing": [0, Fraction(1, 2), 2]}
# The blast's rim exactly meets the next base.
GRAZING = {"files": [3], "ranks": [3], "base": [Fraction("25.4")], "spacing": [1]}


@each(cases(12, landing=EITHER, **GRID, **SHOT_AT) + cases(1, landing=EITHER, **GRAZING, **SHOT_AT))
def test_deathstorm_frag(given):
    base = given["base"] / INCH
    files, ranks = (templates.row(given[name], base + given["spacing"]) for name in ("files", "ranks"))
    centres = [(x, y) for x in files for y in ranks]
    expected = heresy.squad(given, 2 @ heresy.blast_hits(given, centres, base), 5, 4, len(centres), "pinning")
    check("deathstorm-frag", given, expected, approximate=expected)


@each(cases(6, hull_width=[2, Fraction(7, 2), Fraction(9, 2)], **IN_COVER | {"vehicle_armour": [10, 10, 11]}))
def test_deathstorm_frag_at_a_vehicle(given):
    expected = heresy.enemy_vehicle(given, 2 @ heresy.blast_hits(given, [(0, 0)], Fraction(given["hull_width"])), 5, 4)
    check("deathstorm-frag", given, expected, approximate=expected)


GUN = {"strength": [1, 5, 6, 7, 8, 9, 10, 10], "ap": [None, 1, 2, 3, 6], "melta": EITHER, "bs": STAT}


@each(cases(60, pod=list(heresy.PODS), shots=[1, 2, 3, 5, 9], cover_save=SAVE, shrouded=EITHER, **GUN))
def test_pod_survival(given):
    check("pod-survival", given, heresy.pod_survival(given))


@pytest.mark.parametrize("armour", range(10, 15))
def test_melta_ram(armour):
    for strength in STAT:
        margin = d6 + strength - armour
        expected = {"glances": chance(margin, lambda by: by == 0), "penetrates": chance(margin, lambda by: by > 0)}
        check("melta-ram", {"strength": strength, "target_armour": armour}, expected)
