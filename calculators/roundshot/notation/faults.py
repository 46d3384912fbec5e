"""What can be wrong with a rule, and the limits on one."""

from typing import Protocol

from roundshot.errors import InputError

MOST_LETTERS = 5000
MOST_STEPS = 100
MOST_FIELDS = 30
MOST_CELLS = 10_000
MOST_BRACKETS = 20
# How many operations may rest one on another, in a step and in a whole rule. Python's own stack is the reason.
DEEPEST_STEP = 60
DEEPEST_RULE = 200
MOST_DICE = 5000
MOST_SIDES = 1000
LARGEST_NUMBER = 10**12
MOST_OUTCOMES = 10_000
MOST_EXPLOSIONS = 10
# One unit is about one addition of small numbers in a loop.
MOST_WORK = 3_000_000

_QUOTED = 70


class Place(Protocol):
    """A stretch of a rule's text."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Fault(Exception):
    """A problem at some place in the text. It reaches the writer as a RuleError."""

    def __init__(self, place: Place, problem: str, too_large: bool = False) -> None:
        self.start, self.end, self.problem, self.too_large = place.start, place.end, problem, too_large


class TooLarge(Exception):
    """Raised where the place in the text is not known."""

    def at(self, place: Place) -> Fault:
        return Fault(place, str(self), too_large=True)


class RuleError(InputError):
    """A rule that cannot be read or worked out.

    `line` and `column` count from 1, `length` letters of the `source` line are at fault, and `problem` has the fix.
    """

    def __init__(self, line: int, column: int, length: int, source: str, problem: str, too_large: bool = False) -> None:
        super().__init__(f"line {line}", problem)
        self.args = line, column, length, source, problem, too_large
        self.line, self.column, self.length, self.source, self.too_large = line, column, length, source, too_large

    @staticmethod
    def of(fault: Fault, text: str) -> "RuleError":
        begins = text.rfind("\n", 0, fault.start) + 1
        source = text[begins:].partition("\n")[0].rstrip()
        length = max(1, min(fault.end, begins + len(source)) - fault.start)
        line = text.count("\n", 0, begins) + 1
        return RuleError(line, fault.start - begins + 1, length, source, fault.problem, fault.too_large)

    @property
    def excerpt(self) -> str:
        """The line, or the part of a long one that holds the fault, fit to print."""
        start = max(0, self.column - _QUOTED // 2) if len(self.source.strip()) > _QUOTED else 0
        text = self.source[start:].strip()
        shown = "".join([letter if letter.isprintable() else " " for letter in text[:_QUOTED]])
        return "…" * bool(self.source[:start].strip()) + shown + "…" * (len(text) > _QUOTED)

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}{f' ({self.excerpt})' * bool(self.excerpt)}: {self.problem}"
