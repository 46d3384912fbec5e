"""Whatever the inputs, an answer reads as English."""

import re

import pytest

import roundshot
from support.situations import situations

PLURALS = "dice|wounds|hits|points|ranks|models|stands|pods|shots|turns|orders|moves|phases|attacks|kills"
ONE_OF_MANY = re.compile(rf"(?<![\d.,–−+/])(?<!turn )(?<!Strength )\b1 (?:\w+ )?(?:{PLURALS})\b", re.IGNORECASE)


@pytest.mark.parametrize("id", roundshot.calculators())
@pytest.mark.slow
def test_every_sentence(id):
    calculator = roundshot.calculators()[id]
    for given in situations(calculator, 60):
        try:
            report = calculator(**given)
            sentences = [report.headline, *report.steps, *report.warnings, report.advice]
        except roundshot.InputError as error:
            sentences = [error.problem]
        for sentence in filter(None, sentences):
            assert re.fullmatch(r"[A-Z\d<].*[.?]", sentence), given
            assert not re.search(r"None|  | [,.]|\.\.", sentence), given
            assert not ONE_OF_MANY.search(sentence), given


@pytest.mark.parametrize(
    ("id", "given", "part", "words"),
    [
        ("missile-fire", {"modifier": -5, "cover": "hard"}, "roll", "10 dice, cannot hit"),
        ("warmaster-round", {"modifier": -5, "their_modifier": -5}, "headline", "Neither side can win."),
        ("machine-fire-5th", {"modifier": -5, "bs": 1}, "headline", "This cannot harm the Rock Lobber."),
    ],
)
def test_nothing_is_said_of_what_cannot_matter(id, given, part, words):
    assert getattr(roundshot.calculate(id, **given), part) == words


def test_one_stand_of_troops_is_not_named_in_the_plural():
    assert "destroy the unit" in roundshot.calculate("warmaster-shooting", target="orc-warriors", stands=1).headline


def test_a_ridden_monster_has_the_same_results_as_any_other():
    ridden, alone = (roundshot.calculate("concentrated-fire", rider_hit_on=on).results for on in (5, None))
    assert ridden.keys() > alone.keys()
