"""The advisers: each load's figures are right, no other aim does more damage, and the best comes first."""

from fractions import Fraction

import pytest

import roundshot
from oracles import fantasy
from oracles.checking import AIMING, ARMOURED, EITHER, answer, cases, check, each, results, steps, value

TARGET = ARMOURED | {
    "toughness": range(2, 9),
    "wounds": [1, 1, 3],
    "gun": list(fantasy.RANGE),
    "distance": [2, 5, 8, Fraction(17, 2), 12, Fraction(25, 2), 27, 33, 50],
    "ranks": [1, 2, 4],
    "files": [1, 2, 5],
    "base_depth": [20, 25, Fraction("25.4"), 50],
    "guess_error": [0, 0, 1],
}


def ranking(found):
    """Each load's row by name, once it is seen that they run from best to worst and the first is the answer."""
    rows = found["ranking"]
    damage = [Fraction(row["damage"]) for row in rows]
    assert damage == sorted(damage, reverse=True)
    assert value(found["results"]["damage"]) == damage[0]
    assert found["results"]["destroyed"] == rows[0]["destroyed"]
    return {row["load"]: row for row in rows}


def check_row(row, expected):
    assert Fraction(row["damage"]) == expected["damage"].mean()
    assert Fraction(row["casualties"]) == expected["casualties"].mean()
    assert Fraction(row["destroyed"]) == expected["destroyed"]


def check_aim(row, calculator, shot, longest):
    """The shot calculators are checked against the rules elsewhere, and are quick enough to try a grid of aims."""
    grid = [aim for aim in steps(shot["distance"] - 12, shot["distance"] + 2, "1/4") if 0 <= aim <= longest]
    assert 0 <= Fraction(row["aim"]) <= longest
    best = max(value(results(calculator, aim=aim, **shot)["damage"]) for aim in [0, longest, *grid])
    assert best <= Fraction(row["damage"])


def without(given, *names):
    return {name: given[name] for name in given if name not in names}


@each(cases(12, monstrous=EITHER, **TARGET, **AIMING))
def test_cannon_load(given):
    found = answer("cannon-load", **given)
    rows = ranking(found)
    ball = rows["cannonball"]
    check_row(ball, fantasy.cannon_shot(given | {"aim": Fraction(ball["aim"])}))
    check_aim(ball, "cannon-shot", without(given, "files", "armour", "bs", "cover"), fantasy.RANGE[given["gun"]])
    assert ("grapeshot" in rows) == (given["distance"] <= 12) != ("grapeshot" in found["ruled_out"])
    if "grapeshot" in rows:
        check_row(rows["grapeshot"], fantasy.grapeshot(given | {"models": given["files"] * given["ranks"]}))


@each(cases(10, targets=[1], **TARGET) + cases(3, **TARGET | {"files": [5], "distance": [3, 8]}, targets=[2, 5]))
def test_special_load(given):
    found = answer("special-load", **given)
    rows = ranking(found)
    for load in fantasy.CHART_MODIFIER:
        shot, longest = given | {"load": load}, fantasy.RANGE[given["gun"]] * fantasy.dice_scale(load)
        if load in rows:
            check_row(rows[load], fantasy.special_shot(shot | {"aim": Fraction(rows[load]["aim"])}))
        else:
            assert load in found["ruled_out"]
        check_aim(rows.get(load, {"aim": 0, "damage": 0}), "special-shot", without(shot, "targets", "armour"), longest)
    assert ("grapeshot" in rows) == (given["distance"] <= 8)
    if "grapeshot" in rows:
        check_row(rows["grapeshot"], fantasy.canister(given))


@each(cases(6, machine=["small-thrower", "large-thrower", "mortar"], files=[1, 5], ranks=[1, 3], **ARMOURED))
def test_catapult_load(given):
    rows = ranking(answer("catapult-load", **given))
    assert set(rows) == {"normal", "shrapnel", "incendiary"} | (set() if given["machine"] == "mortar" else {"gruesome"})
    for load, row in rows.items():
        shot = results("catapult-shot", load=load, **given)
        assert (row["damage"], row["casualties"]) == (shot["damage"]["mean"], shot["casualties"]["mean"])


@pytest.mark.parametrize("distance", [0, "1/2"])
def test_grapeshot_is_the_load_for_a_target_at_the_muzzle(distance):
    given = {"distance": distance, "ranks": 1, "files": 5, "targets": 3, "base_depth": 10}
    given |= {"toughness": 3, "wounds": 1, "armour": None, "ward": None}
    assert answer("special-load", **given)["ranking"][0]["load"] == "grapeshot"
    check("special-load", given, {"damage": fantasy.canister(given)["damage"]})


def test_the_advised_aim_does_not_rest_on_landing_exactly_between_two_ranks():
    # That aim is 2.968…″ here. Rounded to 2.97″, it kills fewer than a plain 3.5″ does.
    orcs = {"target": "orc", "distance": 6, "ranks": 4, "files": 5}
    plain = results("special-shot", load="chain-shot", aim="3.5", **orcs)["damage"]
    assert results("special-load", **orcs)["damage"] == plain


def test_the_catapult_advice_gives_no_odds_for_scenery_that_it_was_not_told_of():
    assert "scenery" in answer("catapult-shot", load="incendiary")["advice"]
    assert "scenery" not in " ".join([*answer("catapult-load")["steps"], answer("catapult-load")["advice"]])


def test_advice_names_its_measure_and_any_load_that_kills_more():
    found = answer("cannon-load", target="ogre", distance=6, ranks=2)
    assert found["headline"].startswith("Most Wounds: grapeshot.")
    grape, ball = (Fraction(row["casualties"]) for row in found["ranking"])
    assert ball > grape
    assert found["advice"] == f"Cannonball kills more: {float(ball):.2f}, against {float(grape):.2f}."


@pytest.mark.parametrize("id", ["cannon-load", "special-load", "catapult-load", "blunderbuss-formation"])
@pytest.mark.parametrize("given", [{}, {"target": "ogre", "distance": 6, "ward": "5+"}, {"target": "giant"}])
def test_advice_opens_the_shot_that_it_advises(id, given):
    advice = roundshot.calculate(id, **given)
    shot = roundshot.calculate(advice.opens.calculator, **advice.opens.inputs)
    for name in ("damage", "casualties", "panic_test"):
        assert shot.results[name].value == advice.results[name].value


@pytest.mark.parametrize(
    ("given", "says"),
    [
        # A bolt that hits a lone Orc kills it 2 times in 3. Aimed it hits on 2+; twice at 4+ it kills 5 times in 9.
        ({}, "Aiming gains nothing: one aimed bolt takes 0.56 Wounds, and two unaimed 0.56."),
        # Hard cover at long range needs a 7, which is 1 in 12, and aiming makes that 5+.
        (
            {"cover": "hard", "distance": 30},
            "Aiming is worth it: one aimed bolt takes 0.22 Wounds, and two unaimed 0.11.",
        ),
        ({"bs": 5}, "Aiming is not worth it: one aimed bolt takes 0.56 Wounds, and two unaimed 0.8."),
    ],
)
def test_the_bolt_thrower_says_whether_to_aim(given, says):
    assert answer("bolt-thrower", ranks=1, files=1, **given)["advice"] == says
