"""Values are read as people type them, and anything else is an InputError."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import roundshot
from oracles.checking import QUICK, answer
from roundshot import Choice, InputError, Length

CALCULATORS = roundshot.calculators()
KINDS = {
    "whole": ("cannon-shot", "ranks"),
    "inches": ("cannon-shot", "distance"),
    "millimetres": ("cannon-shot", "base_depth"),
    "score": ("grapeshot", "armour"),
    "ap": ("pod-survival", "ap"),
    "choice": ("grapeshot", "cover"),
    "yes-no": ("cannon-shot", "monstrous"),
    "preset": ("cannon-shot", "target"),
    "units": ("fire-zone", "units"),
}
PIECES = [*"0123456789", *' .,/+-−½¼²٣x;"″\n\0', "in", "cm", "mm", "none", "e9", "orc ", " at ", " turned "]
ANYTHING = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
    st.lists(st.sampled_from(PIECES), max_size=4).map(lambda pieces: "orc 2x2 at 1 " + "".join(pieces)),
    st.text(max_size=20),
    st.integers() | st.floats() | st.fractions() | st.decimals() | st.booleans() | st.none(),
    st.binary(max_size=3) | st.lists(st.integers(), max_size=2) | st.tuples(st.integers()),
)


@pytest.mark.parametrize(
    ("calculator", "field", "clean", "typings"),
    [
        ("grapeshot", "armour", "4+", ["4+", "4", 4, " 4+ ", "4 +"]),
        ("grapeshot", "ward", "none", ["none", "-", "no", " NONE ", "–", None]),
        ("grapeshot", "cover", "none", ["none", "-", "no"]),
        ("grapeshot", "models", "12", ["12", " 12 ", 12, 12.0]),
        ("pod-survival", "ap", "none", ["none", "-", "no"]),
        ("cannon-shot", "aim", "12.5", ["12.5", "12,5", "12½", "12 ½", "12 1/2", " 12.5 ", 12.5, Fraction(25, 2)]),
        ("cannon-shot", "aim", "12.5", ['12.5"', "12.5″", "12.5”", "12.5 in", "12.5IN", '12½"', "12,5 inches"]),
        ("cannon-shot", "aim", "0.1", ["0.1", ".1", 0.1, Decimal("0.1")]),
        ("cannon-shot", "base_depth", "25.4", ["25.4", "25,4 mm", 25.4]),
        ("organ-gun", "distance", "12.5", ["12.5 cm", "12½cm"]),
        ("cannon-shot", "gun", "great-cannon", ["Great Cannon", "great_cannon", " GREAT-CANNON "]),
        ("cannon-shot", "target", "black-orc", ["Black Orc", "black orcs"]),
        ("cannon-shot", "monstrous", "yes", ["YES", "true", " Yes ", True]),
        ("cannon-shot", "monstrous", "no", ["NO", "false", False]),
        ("fire-zone", "units", "orc 5x4 at -1.5 8 turned 330 friend", [" Orcs 5 × 4 at −1.5, 8 turned -30 FRIEND; "]),
    ],
)
def test_ways_of_typing_a_value(calculator, field, clean, typings):
    for typed in typings:
        assert answer(calculator, **{field: typed})["inputs"][field] == clean, typed


@pytest.mark.parametrize(("listed", "typed"), [("Laird’s Guard", "laird's guard"), ("Laird's Guard", "Laird’s Guard")])
def test_an_apostrophe_may_be_straight_or_curled(listed, typed):
    assert Choice("Target", {"loons": "Loons", "guard": listed}).read("target", typed) == "guard"


@pytest.mark.parametrize(
    ("calculator", "typed", "field", "value"),
    [("grapeshot", "armor", "armour", "3+"), ("squiggoth-damage", "ignores_armor", "ignores_armour", "yes")],
)
def test_armor_means_armour(calculator, typed, field, value):
    assert answer(calculator, **{typed: value}) == answer(calculator, **{field: value})


@pytest.mark.parametrize(
    ("kind", "typings"),
    [
        ("whole", ["", "two", "2.5", "1e1", "4+", True, None, float("nan"), 10**5000, "9" * 5000]),
        ("inches", ["", "12 cm", "12 mm", "1,000", "1/0", "-1", "12.5.1", "inf", float("inf"), "1e999999999"]),
        ("millimetres", ['2"', "2 in"]),
        ("score", ["", "0", "7+", "4.5", "+", "yes", True]),
        ("choice", ["", "sof", 1]),
        ("yes-no", ["", "maybe", 2, None]),
        ("preset", ["elf"]),
        ("units", ["orc", "elf 1x1 at 0 6", "custom 1x1 at 0 6", "orc 0x1 at 0 6", "orc 1x1 at 0 61", 3]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_value_is_refused_in_one_line_under_its_field(kind, typings):
    calculator, field = KINDS[kind]
    for typed in typings:
        with pytest.raises(InputError) as refusal:
            answer(calculator, **{field: typed})
        assert refusal.value.field == field
        assert str(refusal.value).startswith(f"{field}: ")
        assert str(refusal.value).isprintable()


@pytest.mark.parametrize("kind", KINDS)
@QUICK
@given(typed=ANYTHING)
@pytest.mark.slow
def test_anything_typed_is_read_or_refused(kind, typed):
    calculator, name = KINDS[kind]
    field = CALCULATORS[calculator].fields[name]
    try:
        clean = field.read(name, typed)
    except InputError as refusal:
        assert refusal.field == name
        assert str(refusal).isprintable()
    else:
        assert isinstance(field.write(clean), str)


@QUICK
@given(st.fractions(0, 200, max_denominator=10**6) | st.decimals(0, 200, places=12))
def test_a_length_is_written_back_exactly(length):
    field = Length("Distance", 0, 200)
    clean = field.read("distance", length)
    assert clean == length
    assert field.read("distance", field.write(clean)) == field.read("distance", field.show(clean)) == clean


@pytest.mark.parametrize("id", CALCULATORS)
def test_every_menu_option_reads_back_by_value_and_by_label(id):
    for name, field in CALCULATORS[id].fields.items():
        assert field.read(name, field.write(CALCULATORS[id].defaults[name])) == CALCULATORS[id].defaults[name]
        for written, label in field.options.items():
            assert field.write(field.read(name, written)) == field.write(field.read(name, label)) == written


@pytest.mark.parametrize("id", CALCULATORS)
def test_an_answers_inputs_give_the_same_answer(id):
    first = answer(id)
    assert set(first["inputs"]) == set(CALCULATORS[id].fields)
    assert answer(id, **first["inputs"]) == first
