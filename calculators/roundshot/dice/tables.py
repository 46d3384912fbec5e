"""A table that dice are rolled on, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple


class DiceTable(NamedTuple):
    """`roll` is as in "2D6", and `columns` are the headings of the results.

    Each row is its lowest roll, its highest, and the text of each result. The rows run upwards, and a roll off either
    end counts as the nearest.
    """

    id: str
    roll: str
    columns: Sequence[str]
    rows: Sequence[tuple[int, int, Sequence[str]]]
