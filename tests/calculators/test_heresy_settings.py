"""Each reading of each Heresy setting, against the oracle."""

from fractions import Fraction

import pytest
from icepool import Die, d6

import roundshot
from oracles import heresy, templates
from oracles.checking import EITHER, SAVE, STAT, answer, cases, check, each, results
from oracles.fantasy import INCH
from oracles.heresy_inputs import ANTI_TANK, GUN, IN_COVER, MODELS, SHOT_AT
from oracles.rolls import TWO_D6, chance
from roundshot.heresy import GAME

MARINES = {"toughness": 4, "wounds": 1, "armour": 3, "invulnerable": None, "feel_no_pain": None}
MARINES |= {"leadership": 8, "fearless": False, "bs": 4}


def under(id, readings, inputs):
    return [given | {"rules": {id: reading}} for reading in readings for given in inputs]


def at_squads(**fixed):
    return cases(4, **{"models": MODELS, "snap_shots": [False]} | GUN | SHOT_AT | fixed)


@each(
    under("high-bs", EITHER, at_squads(bs=[6, 9], twin_linked=[False], special=["none", "gets-hot"]))
    + under("snap-shots", [1, 2, 3], at_squads(snap_shots=[True]))
    + under("rapid-fire", [1, 2, 3], at_squads(kind=["rapid-fire"], half_range=[True]))
    + under("heresy-to-wound", ["no-effect", "six-wounds"], at_squads(strength=[2, 3], toughness=[7, 9]))
    + under(
        "armour-piercing", ["equal", "lower"], at_squads(ap=[2, 3], armour=[2, 3], toughness=[3], cover_save=[None])
    )
    + under("instant-death", ["double", "over-double", "never"], at_squads(strength=[8, 9], toughness=[4], wounds=[3]))
)
def test_readings_for_a_squad(given):
    check("gunfire", given, heresy.gunfire(given))


AT_VEHICLES = cases(5, snap_shots=[False], **ANTI_TANK | IN_COVER | {"strength": [9, 10], "ap": [1, 2]})


@each(under("vehicle-explodes", range(6, 10), AT_VEHICLES) + under("wrecks-explode", EITHER, AT_VEHICLES))
def test_readings_for_a_vehicle(given):
    check("gunfire-at-vehicle", given, heresy.gunfire(given))


AT_FLYERS = cases(8, pod=["dreadclaw", "kharybdis", "legion"], jinks=EITHER, cover_save=SAVE, bs=STAT, **ANTI_TANK)


@each(under("claw-arrives", ["hovering", "zooming"], AT_FLYERS))
def test_how_a_flyer_lands(given):
    check("interceptor", given, heresy.interceptor(given))


@each(under("area-denial-friends", EITHER, [{"own_unit": own, "landing": True, "models": 8} for own in EITHER]))
def test_area_denial_and_friends(given):
    check("deathstorm-krak", given, heresy.squad(MARINES | given, 3 @ heresy.hits_on(MARINES), 8, 3, 8))


TURNS = [{"pods": 7, "turn": turn} for turn in (2, 3, 5, 8)]


@each(under("reserves", range(2, 7), TURNS) + under("reserves-automatic", [2, 3, 5, 8], TURNS))
def test_reserves(given):
    check("drop-pod-assault", given, {"arrived": heresy.arrived(given)})


@pytest.mark.parametrize(
    ("rules", "faces"),
    [
        ({"deep-strike-scatter": "d6"}, (1, 2, 3)),
        ({"mishap-destroyed": 0}, (0, 3, 3)),
        ({"mishap-destroyed": 4}, (4, 0, 2)),
        ({"mishap-misplaced": 6}, (1, 5, 0)),
    ],
)
def test_scatter_and_mishaps(rules, faces):
    given = {"edge": 2, "rules": rules}
    mishap, dice = heresy.off_the_table(given), heresy.scatter_dice(given)
    table = {name: mishap * count / 6 for name, count in zip(("destroyed", "misplaced", "delayed"), faces, strict=True)}
    check("deep-strike", given, table | {"scatter": Die([0, dice, dice])}, approximate=table)


@pytest.mark.parametrize(
    ("rules", "blasts", "across", "strength", "ap"),
    [
        ({"blast": "centre"}, 2, 3, 5, 4),
        ({"blast-less-bs": False}, 2, 3, 5, 4),
        ({"deep-strike-scatter": "d6"}, 2, 3, 5, 4),
        (
            {"frag-launcher-shots": 3, "frag-launcher-blast": 5, "frag-launcher-strength": 4, "frag-launcher-ap": 3},
            3,
            5,
            4,
            3,
        ),
    ],
)
def test_blasts(rules, blasts, across, strength, ap):
    given, base = MARINES | {"rules": rules, "files": 3, "ranks": 2, "spacing": 1, "landing": False}, 25 / INCH
    centres = [(x, y) for x in templates.row(3, base + 1) for y in templates.row(2, base + 1)]
    expected = heresy.squad(given, blasts @ heresy.blast_hits(given, centres, base, across), strength, ap, 6, "pinning")
    check("deathstorm-frag", given, expected, approximate=expected)


@pytest.mark.parametrize(("rules", "total"), [({"ramming": 9}, d6 + 9), ({"melta-ram-melta": "yes"}, TWO_D6 + 7)])
def test_ramming(rules, total):
    expected = {"glances": chance(total, lambda sum: sum == 13), "penetrates": chance(total, lambda sum: sum > 13)}
    check("melta-ram", {"target_armour": 13, "rules": rules}, expected)


@pytest.mark.parametrize(
    ("rules", "hit", "wrecked"),
    [
        ({"heat-blast-backfires": 0}, 0, 0),
        ({"heat-blast-backfires": 2}, "1/3", 0),
        ({"vehicle-explodes": 6}, "1/6", "1/36"),
    ],
)
def test_a_heat_blast_s_risk(rules, hit, wrecked):
    check("heat-blast", {"rules": rules}, {"self_damage": Fraction(hit), "self_destroyed": Fraction(wrecked)})


@pytest.mark.parametrize(
    ("calculator", "given", "weapon", "hits"),
    [
        ("heat-blast", {}, "landing-blast", Die([4, 6, 8])),
        ("heat-blast", {"mode": "fire-sweep"}, "fire-sweep", d6),
        ("deathstorm-krak", {"landing": False}, "krak-launcher", 5 @ Die({1: 2, 0: 1})),
        ("storm-launchers", {"launchers": 2}, "storm-launcher", 10 @ Die({1: 8, 0: 1})),
        ("storm-launchers", {"weapon": "bolter"}, "bolter", Die({1: 8, 0: 1})),
    ],
)
def test_a_pod_s_weapon_with_other_figures(calculator, given, weapon, hits):
    figures = {f"{weapon}-strength": 3, f"{weapon}-ap": 2, f"{weapon}-shots": 5}
    rules = {id: value for id, value in figures.items() if id in GAME.settings}
    check(calculator, given | {"rules": rules}, heresy.squad(MARINES, hits, 3, 2, 10))


def test_every_gun_in_a_menu_follows_its_figures():
    menus = {"gunfire": "gun", "blast-fire": "weapon", "pod-survival": "gun"}
    for calculator, menu in menus.items():
        for gun in roundshot.calculators()[calculator].fields[menu].presets:
            group = gun.replace("combi-", "")
            changed = answer(calculator, rules={f"{group}-strength": 10, f"{group}-ap": 6}, **{menu: gun})
            assert changed["inputs"][menu] == gun
            assert changed["results"] == results(calculator, strength=10, ap=6, **{menu: gun})


def test_only_what_is_unconfirmed_is_called_assumed():
    assert not answer("gunfire", bs=7, armour="none")["assumptions"]
    assert [text.split(" (")[0] for text in answer("gunfire", snap_shots=True)["assumptions"]] == ["Snap Shots", "AP"]
