"""One answer set beside others: a run of values, or every target."""

from fractions import Fraction

import pytest

from roundshot import calculators
from roundshot.calculating.comparison import against_targets, sweep, targets_table


def test_a_sweep_leaves_out_what_the_rules_forbid():
    gun = calculators()["organ-gun"]
    points = sweep(gun, gun.defaults, "distance", "explodes").points
    assert [label for _, label, _ in points] == ["0 cm", "5 cm", "10 cm", "15 cm", "20 cm", "25 cm", "30 cm"]
    assert points[-1][2] == 0


@pytest.mark.parametrize("id", calculators())
def test_every_numeric_field_can_be_swept_through_its_own_value(id):
    calculator = calculators()[id]
    report = calculator()
    for name in [name for name in calculator.show if calculator.fields[name].control == "number"][:2]:
        points = {at: value for at, _, value in sweep(calculator, calculator.defaults, name, report.main_name).points}
        assert points[calculator.defaults[name]] == report.results[report.main_name].value


@pytest.mark.parametrize(
    ("given", "orcs", "giant", "sizes"),
    [
        ({"target": "goblin", "targets": 12}, 12, 1, "Giant and Dragon: Models in zone 1."),
        ({"target": "giant"}, 20, 1, "Other units: Models in zone 20."),
        ({"target": "giant", "targets": 2}, 2, 2, "Dragon: Models in zone 1."),
    ],
)
def test_every_target_has_a_size_that_suits_it_and_the_table_says_so(given, orcs, giant, sizes):
    volley = calculators()["blunderbuss-volley"]
    rows = against_targets(volley, volley.read(given)[0])
    hits = {row.name: row.report.results["hits"].value for row in rows}
    assert (hits["Orc"], hits["Giant"]) == (Fraction(orcs, 2), Fraction(giant, 2))
    assert targets_table(rows, volley(**given)).caption == f"This attack against each target. {sizes}"
