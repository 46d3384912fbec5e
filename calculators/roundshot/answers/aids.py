"""Playing aids that a page can show beside its calculators: charts made from the rules' own code, and dice to roll."""

from collections.abc import Callable
from typing import NamedTuple

from roundshot.answers.report import Table

# Gives a number from 1 to the number of sides asked for.
Throw = Callable[[int], int]


class Chart(NamedTuple):
    id: str
    make: Callable[[], Table]


class Face(NamedTuple):
    """One die as it landed: some text, or an arrow turned so many degrees clockwise."""

    text: str
    arrow: int | None = None


class Roll(NamedTuple):
    faces: list[Face]
    outcome: str


class Roller(NamedTuple):
    id: str
    label: str
    roll: Callable[[Throw], Roll]


def chart(id: str) -> Callable[[Callable[[], Table]], Chart]:
    return lambda make: Chart(id, make)


def roller(id: str, label: str) -> Callable[[Callable[[Throw], Roll]], Roller]:
    return lambda roll: Roller(id, label, roll)
