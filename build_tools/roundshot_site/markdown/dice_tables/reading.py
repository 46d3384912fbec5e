"""Reads a table's roll and its rows as people write them, and as Word and spreadsheets leave them."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import unescape
from itertools import pairwise
from typing import NamedTuple

from roundshot.dice import Die, d
from roundshot.dice.tables import DiceTable
from roundshot.errors import quoted
from roundshot_site.project.source import ODD_SPACES

# What may follow a table: `{ #bursts }`, `{ .plain }`, or both. Anything else is left on the page, to be seen.
MARKS = re.compile(r"\{:?((?: *(?:#[\w-]+|\.plain))+) *\}")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—\u2015−\ufe58\ufe63\uff0d~", "-") | {"\xad": None})
_FILLER = r"\b(?:a|the|on|of|rolls?|rolled|throw|dice|die|score|result|total|modified)\b|[():\[\]]"
_ROLL = re.compile(r"([1-9]\d?)? ?d ?([1-9]\d{0,3}|%)(?: ?([+-]) ?(\d\d?))?")
_NUMBER = r"([+-]?\d{1,6})"
_OPEN = 10**7
# Each way of writing a row, with its lowest and highest roll, given the numbers in it.
_ROWS: dict[str, Callable[..., tuple[int, int]]] = {
    rf"{_NUMBER}\.?": lambda only: (only, only),
    rf"(?:from )?{_NUMBER} ?(?:-|to|\.\.\.?|…) ?{_NUMBER}": lambda low, high: (low, high),
    rf"{_NUMBER} ?(?:\+|plus|or (?:more|higher|greater|over|above|up))": lambda low: (low, _OPEN),
    rf"{_NUMBER} ?(?:-|or (?:less|lower|fewer|under|below))": lambda high: (-_OPEN, high),
    rf"(?:≥|>=|at least) ?{_NUMBER}": lambda low: (low, _OPEN),
    rf"(?:≤|<=|at most|up to) ?{_NUMBER}": lambda high: (-_OPEN, high),
    rf"(?:>|over|above|more than) ?{_NUMBER}": lambda low: (low + 1, _OPEN),
    rf"(?:<|under|below|less than) ?{_NUMBER}": lambda high: (-_OPEN, high - 1),
}
# Past this, a browser cannot count the ways exactly.
_MOST_WAYS = 2**53
_MOST_SCORES = 1000


class NotRollable(Exception):
    """`row` counts from 0, and is -1 for the heading."""

    def __init__(self, row: int, problem: str) -> None:
        self.row, self.problem = row, problem


class Roll(NamedTuple):
    """Each of `dice` is its sides and what a pip is worth, which is ten for a D66's first."""

    name: str
    dice: Sequence[tuple[int, int]]
    bonus: int

    @property
    def die(self) -> Die:
        return sum((d(sides).map(worth.__mul__) for sides, worth in self.dice), Die.always(self.bonus))

    @property
    def step(self) -> int:
        """A D66 is modified in tens, as there is no 17 for a 16 to become."""
        return max(worth for _, worth in self.dice)

    def can_score(self, score: int) -> bool:
        """With some modifier."""
        return all(1 <= (score - self.bonus) // worth % 10 <= 6 for _, worth in self.dice if worth < self.step)


class Span(NamedTuple):
    low: int
    high: int
    row: int


class Chart(NamedTuple):
    """A table that can be rolled on. Its `spans` run upwards, with no gap or overlap."""

    roll: Roll
    spans: Sequence[Span]

    def row_for(self, score: int) -> int:
        return next((span for span in self.spans if score <= span.high), self.spans[-1]).row

    def as_table(self, id: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> DiceTable:
        results = [(low, high, [words_in(cell) for cell in rows[row][1:]]) for low, high, row in self.spans]
        return DiceTable(id, self.roll.name, [words_in(each) for each in headings[1:]], results)


def words_in(cell: str) -> str:
    """A cell without its Markdown."""
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", re.sub(r"<br */?>", " ", cell))
    marks = r"\\(\W|_)|</?[a-zA-Z][^>]*>|\[\^\w+\]|(?<=\S)\*+(?!\w)|(?<!\w)\*+(?=\S)|`|\b_+|_+\b"
    return " ".join(unescape(re.sub(marks, r"\1", text)).translate(ODD_SPACES).split())


def _plain(cell: str) -> str:
    return words_in(cell).translate(_DASHES).replace("*", "").lower()


def roll_in(heading: str) -> Roll | None:
    if not (found := _ROLL.fullmatch(" ".join(re.sub(_FILLER, " ", _plain(heading)).split()))):
        return None
    count, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
    bonus = int(found[3] + found[4]) if found[3] else 0
    name = f"{count if count > 1 else ''}D{sides}{f'{bonus:+}' if bonus else ''}"
    dice = {66: [(6, 10), (6, 1)], 666: [(6, 100), (6, 10), (6, 1)]}.get(sides, [(sides, 1)])
    return Roll(name, dice * count, bonus) if sides > 1 and (count == 1 or len(dice) == 1) else None


def dice_unnamed(heading: str) -> str:
    """The problem with a heading such as 'Dice roll'. Empty for any other."""
    if not re.fullmatch(r"(?:dice |die )?(?:roll|throw)|die|dice (?:score|result)", _plain(heading)):
        return ""
    return f"{quoted(words_in(heading))} does not say which dice. Write it as 'D6 roll' or 'Roll (2D6)'."


def read_chart(roll: Roll, rows: Sequence[Sequence[str]]) -> Chart:
    sides, count = roll.dice[0][0], len(roll.dice)
    if sides**count > _MOST_WAYS or sides * count > _MOST_SCORES:
        raise NotRollable(-1, f"{roll.name} can fall in too many ways.")
    die = roll.die
    spans = sorted(span for at, row in enumerate(rows) if any(row) for span in _spans(row[0], at, roll))
    if roll.name == "D10" and spans and spans[0][:2] == (0, 0) and spans[-1].high == 9 and spans[0].row > spans[-1].row:
        spans = [*spans[1:], Span(10, 10, spans[0].row)]
    ends = [die.lowest, die.highest, *(end for span in spans for end in span[:2] if abs(end) != _OPEN)]
    least, most = min(ends), max(ends)
    if not spans or most - least > 2 * _MOST_SCORES:
        raise NotRollable(-1, f"its rows do not fit a roll of {roll.name}.")
    for before, after in pairwise([Span(least - 1, least - 1, spans[0].row), *spans, Span(most + 1, 0, spans[-1].row)]):
        if missing := [score for score in range(before.high + 1, after.low) if roll.can_score(score)]:
            rolls = f"{missing[0]} to {missing[-1]}" if missing[1:] else missing[0]
            raise NotRollable(after.row, f"no row has a roll of {rolls}.")
    for before, after in pairwise(spans):
        if after.low <= before.high:
            first, second = sorted([before.row, after.row])
            both = f"{quoted(words_in(rows[first][0]))} and {quoted(words_in(rows[second][0]))}"
            raise NotRollable(second, f"a roll of {max(after.low, least)} is in both {both}.")
    return Chart(roll, [Span(max(low, least), min(high, most), row) for low, high, row in spans])


def _spans(cell: str, row: int, roll: Roll) -> Iterator[Span]:
    # Two hyphens are a typist's dash, unless they follow a number below nought.
    text = re.sub(r"(?<![\d-])(\d+ ?)--+", r"\1-", re.sub(r"(?:\band\b|&)(?= [a-z])", "or", _plain(cell)))
    if roll.name == "D100":
        text = re.sub(r"\b00\b(?! ?(?:-|to))", "100", text)
    elif roll.name == "D10":
        # Its ten is marked 0.
        text = re.sub(r"(?<=[1-9])( ?(?:-|to|,) ?)0$", r"\g<1>10", text)
    for part in re.split(r"(?: ?(?:[,;/&]|\b(?:or|and)\b(?! [a-z])))+ ?", text):
        found = next(((make, each) for form, make in _ROWS.items() if (each := re.fullmatch(form, part))), None)
        if not found:
            what = f"{quoted(words_in(cell))} is not a roll" if text else "a row has no roll"
            raise NotRollable(row, f"{what}. Write it as 3, 2-3, 4+ or 1 or less.")
        low, high = sorted(found[0](*map(int, found[1].groups())))
        yield Span(low, high, row)
