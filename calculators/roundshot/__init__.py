"""Exact odds for wargame rules. Standard library only, so the same code runs in CPython and in the browser."""

from roundshot.answers.report import Chance, Count, Figure, Report
from roundshot.calculating.calculator import Calculator, calculator
from roundshot.calculating.catalogue import built_in
from roundshot.dice import D3, D6, Die, d, roll_of, successes
from roundshot.errors import InputError
from roundshot.inputs.fields import Choice, Length, Score, Whole, YesNo
from roundshot.inputs.presets import Edition, Preset
from roundshot.words import average, percent

__all__ = [
    "D3",
    "D6",
    "Calculator",
    "Chance",
    "Choice",
    "Count",
    "Die",
    "Edition",
    "Figure",
    "InputError",
    "Length",
    "Preset",
    "Report",
    "Score",
    "Whole",
    "YesNo",
    "average",
    "calculate",
    "calculator",
    "calculators",
    "d",
    "percent",
    "roll_of",
    "successes",
]


def calculate(calculator_id: str, /, **values: object) -> Report:
    """Run a built-in calculator. Fields take values or typed text; a bad one raises InputError.

    >>> calculate("misfire", load="Full Charge", turns=1).to_dict()["results"]["destroyed"]
    '1/18'
    """
    return built_in().calculator(calculator_id)(**values)


def calculators() -> dict[str, Calculator]:
    """Every built-in calculator, by id."""
    return dict(built_in().calculators)
