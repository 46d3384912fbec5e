"""Each reading of each Fantasy setting, and each weapon's figures, against an oracle or hand arithmetic."""

from fractions import Fraction

import pytest
from icepool import Die

import roundshot
from oracles import fantasy, templates
from oracles import fantasy_readings as oracle
from oracles.checking import ARMOURED, answer, cases, check, each, results, value
from oracles.rolls import at_most, chance, passes

TARGET = ARMOURED | {"leadership": [7]}
WARDS = ["per-hit", "per-wound"]
FIGURES = {
    "strength": range(1, 11),
    "wounds": list(oracle.AMOUNTS),
    "armour": ["no-save", "by-strength", "0", "-1", "-4"],
}
LANE = {"aim": 4, "distance": 8, "base_depth": 25, "ranks": 2, "files": 3}


def played(group, figures, **rules):
    """Those of these figures that a weapon has, as rules."""
    known = roundshot.settings()
    return {id: figure for name, figure in figures.items() if (id := f"{group}-{name}") in known} | rules


def unarmoured(target):
    return {name: target[name] for name in target if name != "armour"}


def trials(count=6):
    return pytest.mark.parametrize(
        ("target", "figures", "ward", "charts"),
        [
            (target, figures, WARDS[at % 2], ["fantasy-5th", "fantasy-8th"][at // 2 % 2])
            for at, (target, figures) in enumerate(zip(cases(count, **TARGET), cases(count, **FIGURES), strict=True))
        ],
    )


@each(
    cases(25, destroyed=range(7), jammed=range(7), turns=[1, 2, 6], load=list(fantasy.CHART_MODIFIER), by=range(-3, 4))
)
def test_the_misfire_chart(given):
    rules = {"misfire-destroyed": given["destroyed"], "misfire-jammed": given["jammed"]}
    rules |= {"half-charge-misfire": given["by"], "chain-shot-misfire": given["by"]}
    chart = oracle.misfire_chart(given["destroyed"], given["jammed"], given["by"] * (given["load"] != "full-charge"))
    check(
        "misfire",
        {"turns": given["turns"], "load": given["load"], "rules": rules},
        oracle.over_a_game(chart, given["turns"]),
    )
    lost = chance(chart, lambda result: result == "destroyed") / 6
    check("special-shot", {"load": given["load"], "rules": rules}, {"destroyed": lost})


def test_only_a_1_destroys_the_gun():
    assert "14.6%" in answer("misfire", rules={"misfire-destroyed": 1})["headline"]
    for id in ("cannon-shot", "grapeshot", "canister", "catapult-shot", "cannon-load", "catapult-load"):
        assert results(id, rules={"misfire-destroyed": 1})["destroyed"] == "1/36"


def test_throwers_may_use_their_own_chart():
    rules = {"old-misfire-chart": "thrower"}
    assert results("catapult-shot", rules=rules)["destroyed"] == "1/36"
    assert results("catapult-shot", rules=rules | {"thrower-misfire-destroyed": 3})["destroyed"] == "1/12"
    assert results("canister", rules=rules)["destroyed"] == "1/18"


def test_a_full_charge_names_the_assumed_chart():
    assert "4th/5th misfire chart (assumed)" in answer("misfire", load="full-charge")["assumptions"][0]


@trials(10)
@pytest.mark.parametrize("gun", ["cannon", "great-cannon"])
def test_an_8th_edition_ball(gun, target, figures, ward, charts):
    rules = played(
        f"{gun}-8th", figures, **{"ward-order": ward, "six-wounds": "no" if charts.endswith("5th") else "yes"}
    )
    each = oracle.blow(target, rules, figures["strength"], None, figures["wounds"], eighth=True)
    expected = oracle.losses(target, fantasy.path(LANE) @ each, 6)
    check("cannon-shot", unarmoured(target) | LANE | {"gun": gun, "rules": rules}, expected)


@trials()
@pytest.mark.parametrize(
    ("group", "given", "hits"),
    [
        ("cannon-5th", {"load": "full-charge"}, 1),
        ("great-cannon-5th", {"load": "full-charge", "gun": "great-cannon"}, 1),
        ("half-charge", {"load": "half-charge"}, 1),
        ("chain-shot", {"load": "chain-shot"}, 2),
    ],
)
def test_a_5th_edition_ball(group, given, hits, target, figures, ward, charts):
    rules = played(group, figures, **{"ward-order": ward, "ammunition-edition": charts})
    each = oracle.blow(target, rules, figures["strength"], None, figures["wounds"], eighth=charts.endswith("8th"))
    expected = oracle.losses(target, (hits * fantasy.path(LANE, fantasy.dice_scale(given["load"]))) @ each, 6)
    check("special-shot", unarmoured(target) | LANE | given | {"rules": rules}, expected)


def test_chain_shot_may_hit_a_lone_model_twice():
    dragon = {"toughness": 6, "wounds": 7, "ward": None, "leadership": 7}
    lane, each = LANE | {"ranks": 1, "files": 1}, oracle.blow(dragon, {}, 6, None, "D6+1")
    expected = oracle.losses(dragon, fantasy.path(lane, Fraction(1, 2)) @ at_most(2 @ each, 7), 1)
    check("special-shot", dragon | lane | {"rules": {"chain-shot-lone": "two"}}, expected)


@trials()
@pytest.mark.parametrize(("reading", "needed"), [("both", 6), ("cover", 5), ("neither", 4)])
def test_8th_edition_grapeshot(reading, needed, target, figures, ward, charts):
    rules = played("grapeshot-8th", figures | {"range": 20}, **{"grapeshot-modifiers": reading})
    each = passes(needed) * oracle.blow(target, rules, figures["strength"], figures["armour"], eighth=True)
    expected = oracle.losses(target, Die([0, *fantasy.ARTILLERY]) @ each.simplify(), 20)
    check("grapeshot", target | {"distance": 15, "cover": "soft", "rules": rules}, expected)


@trials()
def test_5th_edition_grapeshot(target, figures, ward, charts):
    rules = played("grapeshot-5th", figures, **{"ammunition-edition": charts})
    each = oracle.blow(target, rules, figures["strength"], figures["armour"], eighth=charts.endswith("8th"))
    check("canister", target | {"rules": rules}, oracle.losses(target, fantasy.FIRES * (8 @ each), 10))


@trials()
@pytest.mark.parametrize(
    ("bolt", "readings", "needed", "ranks"),
    [
        ("normal", {}, 2, 3),
        ("normal", {"aiming-device": 1, "normal-bolt-range": 30}, 4, 3),
        ("reinforced", {}, 3, 3),
        ("reinforced", {"reinforced-bolt-long-range": "normal", "reinforced-bolt-pierces": "no"}, 2, 1),
    ],
)
def test_bolts(bolt, readings, needed, ranks, target, figures, ward, charts):
    rules = played(f"{bolt}-bolt", figures, **readings, **{"ward-order": ward})
    blows = [oracle.blow(target, rules, left, None, figures["wounds"]) for left in range(figures["strength"], 0, -1)]
    expected = oracle.losses(target, passes(needed) * fantasy.while_it_slays(blows[:ranks], target["wounds"]), 15)
    check("bolt-thrower", unarmoured(target) | {"bolt": bolt, "aimed": True, "ranks": 3, "rules": rules}, expected)


@trials(2)
@pytest.mark.parametrize("group", ["small-thrower", "large-thrower", "mortar", "shrapnel", "incendiary", "gruesome"])
def test_catapults(group, target, figures, ward, charts):
    given = {"machine": "small-thrower", "load": "normal", "files": 2, "ranks": 1, "base_width": 25, "base_depth": 25}
    given |= {"machine" if "thrower" in group or group == "mortar" else "load": group}
    rules = played(group, figures, **{"ward-order": ward, "template-size": 4})
    each = oracle.blow(target, rules, figures["strength"], figures["armour"], rules.get(f"{group}-wounds", "1"))
    damage = oracle.losses(target, templates.catapult_hits(given | {"template": 4}) @ each, 2)["damage"]
    check("catapult-shot", target | given | {"rules": rules}, {"damage": damage}, approximate=["damage"])


def test_who_a_template_hits_and_what_it_reaches():
    def found(name, rules, **given):
        return float(value(results("catapult-shot", rules=rules, **given)[name]))

    # The model under the centre is hit whatever is needed, so the hits are in a straight line with the roll.
    never, usual, always = (found("damage", {"half-covered": needed}) for needed in (6, 4, 1))
    assert (usual - never) / (always - never) == pytest.approx(2 / 5, abs=1e-4)
    # Shrapnel hits whenever its template touches the unit, and Leadership 7 fails 15 times in 36.
    touches = found("hit", {}, load="shrapnel")
    assert found("flees", {"gruesome-panic": "touch"}, load="gruesome") == pytest.approx(touches * 15 / 36, abs=1e-5)
    # The centre stays in a 6″ wood when it does not scatter, or scatters 2″: 5/6 of 1/3 + 2/3 × 1/5.
    centre = {"incendiary-scenery": "centre", "incendiary-lights": "3+"}
    assert found("alight", centre, load="incendiary") == pytest.approx(5 / 6 * 7 / 15 * 2 / 3, abs=1e-5)


@pytest.mark.parametrize(
    ("id", "given", "setting", "allows"),
    [
        ("cannon-shot", {"aim": 50}, "cannon-8th-range", 50),
        ("cannon-shot", {"aim": 70, "gun": "great-cannon"}, "great-cannon-8th-range", 70),
        ("special-shot", {"aim": 25}, "cannon-5th-range", 50),
        ("special-shot", {"aim": 35, "gun": "great-cannon"}, "great-cannon-5th-range", 70),
        ("grapeshot", {"distance": 13}, "grapeshot-8th-range", 13),
        ("bolt-thrower", {"bolt": "reinforced", "distance": 30}, "reinforced-bolt-range", 30),
        ("catapult-load", {"distance": 50}, "small-thrower-range", 50),
        ("catapult-load", {"distance": 61, "machine": "large-thrower"}, "large-thrower-range", 61),
        ("catapult-load", {"distance": 50, "machine": "mortar"}, "mortar-range", 50),
        ("catapult-load", {"distance": 6, "machine": "mortar"}, "mortar-shortest", 6),
        ("blunderbuss-formation", {"distance": 14}, "blunderbuss-range", 14),
    ],
)
def test_a_range_is_refused_until_a_house_rule_allows_it(id, given, setting, allows):
    with pytest.raises(roundshot.InputError):
        answer(id, **given)
    assert answer(id, **given, rules={setting: allows})["rules"][setting] == str(allows)


@each(
    cases(
        12, by=range(-3, 4), strength=range(1, 6), top=range(5, 9), full_ranks=[1, 2, 5], cover=["yes", "no"], **TARGET
    )
)
def test_blunderbusses(given):
    rules = {"blunderbuss-to-hit": given["by"], "stand-and-fire-cover": given["cover"]}
    rules |= {"blunderbuss-strength": given["strength"], "blunderbuss-top-strength": given["top"]}
    target = {name: given[name] for name in (*TARGET, "full_ranks")}
    each = oracle.blow(target, {}, min(given["top"], given["strength"] + given["full_ranks"] - 1), "by-strength")
    for id, dice, models, cover in (
        ("blunderbuss-volley", 20, 20, 1),
        ("stand-and-fire", 10, 5, given["cover"] == "yes"),
    ):
        hit = oracle.hits_on(4 + cover - given["by"], {})
        check(
            id,
            target | {"cover": "soft", "rules": rules},
            oracle.losses(target, dice @ (hit * each).simplify(), models),
        )


def test_the_fire_zone():
    def zone(units, **rules):
        found = answer(
            "fire-zone", units=units, front_rank=4, rules={name.replace("_", "-"): rules[name] for name in rules}
        )
        return found["units"][0]["in_zone"], found["concentrate_on"]

    assert zone("clanrat 10x1 at 0 6") == (4, None)
    assert zone("clanrat 10x1 at 0 6", blunderbuss_base=40) == (8, None)
    assert zone("clanrat 10x1 at 0 6", concentrate_on="any") == (4, 1)
    assert zone("clanrat 10x1 at 0 14", blunderbuss_range=15) == (4, None)
    assert zone("giant 1x1 at 0 8; orc 2x1 at 0 2 friend") == (1, None)
    assert zone("giant 1x1 at 0 8; orc 2x1 at 0 2 friend", friends_count_closest="no") == (1, 1)


def test_a_short_rank_may_count_as_full():
    # Of twenty, sixteen in front leave four for a second rank, and eight leave four for a third.
    ranking = answer("blunderbuss-formation", rules={"full-rank": "four-models"})["ranking"]
    assert {(16, 2), (8, 3)} <= {(row["frontage"], row["full_ranks"]) for row in ranking}


@pytest.mark.parametrize(("id", "edition"), [("missile-fire", "8th"), ("missile-fire-5th", "5th")])
def test_each_missile_weapon_follows_its_figures(id, edition):
    for weapon in roundshot.calculators()[id].fields["weapon"].presets:
        rules = played(f"{weapon}-{edition}", {"strength": 6, "armour-piercing": "yes", "range": 40})
        report = roundshot.calculate(id, weapon=weapon, target="empire-knight", armour="1+", rules=rules)
        assert report.labels["long_range"] == "Over 20″ away"
        assert len(rules) == 1 or report.roll.endswith("2+ to wound, 5+ save")
        assert report.rules.keys() >= rules.keys()
