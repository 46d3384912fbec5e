"""What happens to the other fields when a player changes one, or drags on a diagram."""

import pytest

import roundshot
from oracles.checking import results
from roundshot.calculating.calculator import Gesture
from roundshot.tabletop.diagram import WIDTH

CALCULATORS = roundshot.calculators()


def changes(id, given, change):
    """The fields that `change(calculator, values)` moves. What it leaves must be a legal shot."""
    calculator = CALCULATORS[id]
    values, errors = calculator.read(given)
    assert not errors
    before, after = calculator.write(values), calculator.write(change(calculator, values))
    assert calculator(**after).headline
    return {name: after[name] for name in after if after[name] != before[name]}


def after(id, given, gesture):
    return changes(id, given, lambda calculator, values: calculator.after(values, gesture))


@pytest.mark.parametrize(
    ("id", "given", "changed", "moved"),
    [
        ("cannon-shot", {"gun": "cannon", "aim": 55, "follow": "no"}, "gun", {"aim": "48"}),
        ("cannon-shot", {"gun": "cannon", "aim": 40, "follow": "no"}, "gun", {}),
        ("special-shot", {"load": "half-charge", "aim": 40, "follow": "no"}, "load", {"aim": "24"}),
        ("special-shot", {"gun": "cannon", "load": "chain-shot", "aim": 30, "follow": "no"}, "gun", {"aim": "24"}),
        # Against five ranks of Orcs the best aim is 6″ short.
        ("cannon-shot", {"distance": 30}, "distance", {"aim": "24"}),
        ("cannon-shot", {"distance": 30, "follow": "no"}, "distance", {}),
        ("cannon-shot", {"aim": 12}, "aim", {"follow": "no"}),
        ("catapult-shot", {"machine": "mortar", "load": "gruesome"}, "machine", {"load": "normal"}),
        ("organ-gun", {"charging": "yes", "position": "defended"}, "charging", {"position": "open"}),
        ("organ-gun", {"charging": "yes", "position": "defended"}, "position", {"charging": "no"}),
        ("heat-blast", {"models": 5}, "models", {"within_5": "5", "within_6": "5"}),
        ("heat-blast", {"within_4": 11}, "within_4", {"within_5": "11", "within_6": "11", "models": "11"}),
        ("heat-blast", {"within_5": 2}, "within_5", {"within_4": "2"}),
        ("heat-blast", {"pod": "dreadclaw", "pod_damage": 4}, "pod", {"pod_damage": "2"}),
        ("misfire", {"turns": 3}, "turns", {}),
    ],
)
def test_other_fields_make_way_for_the_one_just_changed(id, given, changed, moved):
    assert changes(id, given, lambda calculator, values: calculator.settled(values, changed)) == moved


def test_dragging_the_aim_snaps_to_half_inches_and_stops_it_following():
    assert after("cannon-shot", {}, Gesture("aim", x=12.3)) == {"aim": "12.5", "follow": "no"}


@pytest.mark.parametrize("x", [-40, 170])
@pytest.mark.parametrize("id", ["cannon-shot", "special-shot"])
def test_the_aim_cannot_be_dragged_out_of_the_picture(id, x):
    calculator = CALCULATORS[id]
    moved = after(id, {}, Gesture("aim", x=x))
    picture = calculator(**moved).diagram(calculator.fields)
    assert 0 <= picture.view.at(float(moved["aim"]))[0] <= WIDTH


def test_the_best_aim_button_gets_the_best_chance_to_hit():
    target = {"target": "giant", "distance": 31}
    aimed = after("cannon-shot", target, Gesture("best-aim"))
    assert results("cannon-shot", **target, **aimed)["hit"] == results("cannon-aim", **target)["best_hit"]


def test_the_best_aim_button_does_nothing_when_no_aim_can_hit():
    assert after("cannon-shot", {"distance": 100}, Gesture("best-aim")) == {}


@pytest.mark.parametrize(
    ("gesture", "orcs"),
    [
        (Gesture("move", "1", 1.3, 7.9), "orc 5x4 at 1.25 8"),
        (Gesture("move", "1", 0, 99), "orc 5x4 at 0 13.5"),
        (Gesture("turn", "-15"), "orc 5x4 at 0 6 turned 345"),
        (Gesture("files", "7"), "orc 7x4 at 0 6"),
        (Gesture("ranks", "2"), "orc 5x2 at 0 6"),
        (Gesture("cover", "hard"), "orc 5x4 at 0 6 hard"),
        (Gesture("hide"), "orc 5x4 at 0 6 hidden"),
        (Gesture("side"), "orc 5x4 at 0 6 friend"),
        (Gesture("target", "goblin"), "goblin 5x4 at 0 6"),
        (Gesture("target", "dragon"), "dragon 1x1 at 0 6"),
    ],
)
def test_editing_a_unit_on_the_board(gesture, orcs):
    moved = after("fire-zone", {"units": "orc 5x4 at 0 6; giant 1x1 at 2 3"}, gesture)
    assert moved == {"units": f"{orcs}; giant 1x1 at 2 3"}


def test_adding_selecting_and_removing_units():
    board = {"units": "orc 5x4 at 0 6"}
    board |= after("fire-zone", board, Gesture("add", "friend"))
    assert board["selected"] == "2"
    assert board["units"].endswith("friend")
    assert after("fire-zone", board, Gesture("select", "1")) == {"selected": "1"}
    board |= after("fire-zone", board, Gesture("remove"))
    assert board == {"units": "orc 5x4 at 0 6", "selected": "1"}
    assert after("fire-zone", board, Gesture("remove")) == {"units": "none"}
    assert after("fire-zone", {"units": "none"}, Gesture("remove")) == {}
