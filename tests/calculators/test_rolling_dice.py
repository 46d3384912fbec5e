"""The dice that a page rolls, with each throw scripted."""

import pytest

from roundshot.calculating.catalogue import built_in

RESULTS = {"X": "Destroyed", "2": "this turn or next turn", "1": "may try again next turn"}


def roll(id, *throws):
    """Each throw is the number of sides that must be asked for, and the side that comes up."""
    left = list(throws)

    def throw(sides):
        wanted, side = left.pop(0)
        assert sides == wanted
        return side

    rolled = built_in().rollers[id].roll(throw)
    assert not left
    return [face.text for face in rolled.faces], rolled.outcome


@pytest.mark.parametrize(
    ("id", "chart"), [("misfire", "XX2211"), ("half-charge-misfire", "X22111"), ("chain-shot-misfire", "XXX221")]
)
def test_misfire_charts(id, chart):
    for side, result in enumerate(chart, 1):
        faces, outcome = roll(id, (6, side))
        assert faces == [str(side)]
        assert RESULTS[result] in outcome


def test_the_artillery_dies_faces():
    assert [roll("artillery", (6, side))[0][0] for side in range(1, 7)] == ["2", "4", "6", "8", "10", "Misfire"]


@pytest.mark.parametrize(
    ("id", "throws", "faces", "says"),
    [
        ("artillery-and-scatter", [(6, 2), (6, 5)], ["Hit", "10"], "where it was aimed"),
        ("artillery-and-scatter", [(6, 1), (6, 6)], ["Hit", "Misfire"], "misfire chart"),
        ("artillery-and-scatter", [(6, 3), (360, 91), (6, 2)], ["Arrow", "4"], "4″ towards 3 o'clock"),
        ("deep-strike", [(6, 2), (6, 6), (6, 6)], ["Hit", "6", "6"], "on target"),
        ("deep-strike", [(6, 6), (360, 360), (6, 3), (6, 4)], ["Arrow", "3", "4"], "7″ towards 12 o'clock"),
    ],
)
def test_scatter(id, throws, faces, says):
    shown, outcome = roll(id, *throws)
    assert shown == faces
    assert says in outcome
