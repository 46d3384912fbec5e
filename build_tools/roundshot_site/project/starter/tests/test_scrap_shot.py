from fractions import Fraction

from calculators.scrap_shot import scrap_shot


def test_two_handfuls_against_orcs():
    results = scrap_shot(handfuls=2, target="orc").results
    # Eight shots, of which half hit and half of those wound. Only a 1 bursts the barrel.
    assert results["unsaved"].value == 2
    assert results["bursts"].value == Fraction(1, 6)
