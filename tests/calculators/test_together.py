"""Several Fantasy attacks at one unit. Each other game's total is tested with that game."""

from fractions import Fraction

import pytest

from oracles import fantasy, fantasy_readings
from oracles.checking import BODY, LEADERSHIP, cases, each, outcomes
from oracles.rolls import chance
from roundshot import InputError, calculate, together
from roundshot.calculating.together import attacks_needed

HANDGUNS = {
    "shots": 10,
    "strength": 4,
    "armour_piercing": True,
    "bs": 3,
    "cover": "none",
    "moved": False,
    "modifier": 0,
}
HANDGUNS |= {"reroll_hits": "none", "reroll_wounds": "none"}
CANNON = {"gun": "cannon", "aim": 18, "distance": 24, "base_depth": 25, "ranks": 4, "monstrous": False}
ORC = {"toughness": 4, "wounds": 1, "ward": None, "leadership": 7, "armour": 6, "models": 21}


def without(given, *names):
    return {name: given[name] for name in given if name not in names}


@each([ORC, *cases(10, armour=[None, 4], models=[1, 4, 9, 21], leadership=LEADERSHIP, **BODY | {"wounds": [1, 2, 3]})])
def test_handguns_and_a_cannon(given):
    attacks = [
        calculate("missile-fire", **HANDGUNS, **given),
        calculate("cannon-shot", **CANNON, **without(given, "armour", "models")),
    ]
    damage = (
        fantasy_readings.missile_damage(HANDGUNS | given, {}, eighth=True)[1]
        + fantasy.cannon_shot(CANNON | given)["damage"]
    )
    expected = fantasy_readings.losses(given, damage, given["models"])
    found = together(attacks, models=given["models"]).to_dict()
    for name in ("damage", "casualties"):
        assert outcomes(found["results"][name]) == {
            lost: share for lost in expected[name] if (share := expected[name].probability(lost))
        }
    assert [Fraction(found["results"][name]) for name in ("panic_test", "flees", "wiped_out")] == [
        expected["panic_test"],
        expected["flees"],
        chance(expected["casualties"], lambda slain: slain == given["models"]),
    ]
    assert any("keeps its shape" in line for line in found["assumptions"])
    assert together(attacks[::-1], models=given["models"]).to_dict()["results"] == found["results"]


def test_one_attack_alone_is_that_attack():
    volley = calculate("blunderbuss-volley", target="ogre", targets=6, models=8)
    assert all(
        result.value == volley.results[name].value
        for name, result in without(together([volley]).results, "wiped_out").items()
    )


def test_a_gruesome_shot_forces_the_one_test():
    gruesome, bows = calculate("catapult-shot", load="gruesome"), calculate("missile-fire-5th")
    hit, kills_five = gruesome.results["hit"].value, bows.results["panic_test"].value
    assert together([gruesome, bows]).results["panic_test"].value == 1 - (1 - hit) * (1 - kills_five)


def test_the_total_keeps_the_readings_of_its_attacks():
    bows = calculate("missile-fire", rules={"panic-losses": 5})
    assert together([bows]).results["panic_test"].value == 1 - Fraction(31, 36) ** 10


@pytest.mark.parametrize(
    ("attacks", "models", "field", "says"),
    [
        ([("missile-fire", {}), ("cannon-shot", {"target": "giant"})], None, "target", "Orcs and Giants"),
        ([("missile-fire", {}), ("cannon-shot", {"toughness": 5})], None, "target", "differ in Toughness"),
        ([("missile-fire", {}), ("missile-fire-5th", {})], None, "target", "two games"),
        ([("misfire", {})], None, "attacks", "misfire is not an attack"),
        ([], None, "attacks", "at least one"),
        ([("missile-fire", {})] * 41, None, "attacks", "the limit is 40"),
        ([("missile-fire", {"shots": 400})] * 3, 500, "attacks", "the limit is 1000"),
        ([("missile-fire", {})], 0, "models", "too low"),
    ],
)
def test_what_cannot_be_added_up(attacks, models, field, says):
    with pytest.raises(InputError) as refused:
        together([calculate(id, **given) for id, given in attacks], models=models)
    assert refused.value.field == field
    assert says in refused.value.problem


@pytest.mark.parametrize(
    ("given", "says"),
    [
        # One bow kills a Goblin 5 times in 24: three leave it alive 49.6% of the time, and seven 19.5%.
        (
            {"target": "goblin", "models": 1, "shots": 1},
            "It takes 3 of these attacks to slay the Goblin 1 time in 2, and 7 to do it 4 times in 5.",
        ),
        ({"shots": 100}, "It takes 1 of these attacks to force a Panic test 4 times in 5."),
        ({"target": "dragon", "shots": 1}, "It takes more than 40 of these attacks to slay the Dragon 1 time in 2."),
    ],
)
def test_how_many_it_takes(given, says):
    assert attacks_needed(calculate("missile-fire", **given)) == says


@pytest.mark.parametrize(
    ("id", "given", "casualties"),
    [
        # Six dice at 4+ with no save: three hits remove a stand, and six remove two.
        ("warmaster-shooting", {"attacks": 3, "target": "goblins"}, Fraction(42 + 1, 64)),
        # Each shot hits on 3+ and takes the one Hull Point on 4+.
        ("gunfire-at-vehicle", {"guns": 1, "vehicle_armour": 13, "hull_points": 1}, 1 - Fraction(2, 3) ** 2),
    ],
)
def test_a_total_has_the_same_results_in_every_game(id, given, casualties):
    total = together([calculate(id, **given)] * 2).results
    assert total.keys() >= {"damage", "casualties", "wiped_out", "panic_test", "flees"}
    assert (total["casualties"].value, total["flees"].value) == (casualties, 0)
