"""Plays a rule's steps with real dice, for Roll it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from roundshot.dice.hand import Face, Hand, Roll
from roundshot.errors import InputError
from roundshot.notation.faults import MOST_EXPLOSIONS
from roundshot.notation.reading.script import Script
from roundshot.notation.tree import ARITHMETIC, COMPARISONS, EITHER, WORDS, Kind, Tree


class Dice(NamedTuple):
    """A handful as it lies. `shown` is its place among the hand's rolls, if it is there just as it lies."""

    kind: Kind
    numbers: list[int]
    shown: int | None = None


class Player:
    def __init__(self, script: Script, inputs: Mapping[str, int | InputError], hand: Hand) -> None:
        self._script, self._inputs, self._hand = script, inputs, hand
        self._steps: dict[str, int | Dice] = {}
        self._label = ""

    def play(self) -> dict[str, int]:
        for name, tree in self._script.needed.items():
            self._label = (
                "Roll" if name in self._script.nameless and len(self._script.shown) == 1 else self._script.labels[name]
            )
            self._steps[name] = self._dice(tree) if tree.handful else self._number(tree)
        return {name: _total(self._steps[name]) for name in self._script.shown}

    def _number(self, tree: Tree, once: Sequence[int] = ()) -> int:
        kind, parts = tree.kind, tree.parts
        if kind in ("number", "words"):
            return int(tree.value)
        if kind in ("die", "once"):
            return once[tree.value or 0]
        if tree.handful and not once:
            return self._added(self._dice(tree))
        if kind == "step":
            return _total(self._steps[tree.value])
        if kind == "field":
            if isinstance(value := self._inputs[tree.value], InputError):
                raise value
            return value
        if kind == "count":
            return self._count(tree)
        first = self._number(parts[0], once)
        if kind == "if":
            return self._number(parts[2 - first], once)
        if kind in ("and", "or"):
            return self._number(parts[1], once) if first == (kind == "and") else first
        if kind == "each":
            return self._each(first, parts[1])
        rest = [self._number(part, once) for part in parts[1:]]
        if kind == "table":
            return self._table(tree, first, rest, quietly=bool(once))
        if kind in ("min", "max"):
            return (min if kind == "min" else max)(first, *rest)
        if rest:
            return int((ARITHMETIC.get(kind) or COMPARISONS[kind])(first, rest[0]))
        return {"not": 1 - first, "divisor": first, "as number": first // 2, "as either": 2 * first}[kind]

    def _added(self, dice: Dice) -> int:
        rolls = self._hand.rolls
        if len(dice.numbers) > 1 and dice.shown == len(rolls) - 1 and not rolls[-1].outcome:
            self._hand.say(f"total {sum(dice.numbers)}")
        return sum(dice.numbers)

    def _table(self, tree: Tree, roll: int, column: list[int], quietly: bool) -> int:
        table, before = tree.value, len(self._hand.rolls)
        value = self._number(table.cells[table.column(column[0]) if column else 0][table.row(roll)])
        rolled = before == len(self._hand.rolls) and any(part.kind == "dice" for part in tree.walk())
        if rolled and self._hand.rolls and not quietly:
            result = self._script.vocabulary.text(value) if tree.type in (WORDS, EITHER) else f"gives {value}"
            self._hand.say(": ".join(filter(None, (self._hand.rolls[-1].outcome, result))))
        return value

    def _each(self, times: int, body: Tree) -> int:
        """The repeats are shown as one line for each roll in them."""
        start = len(self._hand.rolls)
        total = sum([self._number(body) for _ in range(times)])
        joined: dict[str, list[Face]] = {}
        for roll in self._hand.rolls[start:]:
            joined.setdefault(roll.label, []).extend(roll.faces)
        if joined and times > 1:
            self._hand.rolls[start:] = [Roll(faces, "", label) for label, faces in joined.items()]
            self._hand.say(f"{total} in all")
        return total

    def _throw(self, kind: Kind) -> int:
        place = 0
        for sides in kind.throws:
            place = place * sides + self._hand.throw(sides) - 1
        return kind.faces[place]

    def _show(self, label: str, kind: Kind, numbers: list[int]) -> Dice:
        if not numbers:
            return Dice(kind, numbers)
        self._hand.show(label, [Face(str(number)) for number in numbers])
        return Dice(kind, numbers, len(self._hand.rolls) - 1)

    def _mark(self, dice: Dice, marks: list[tuple[int, bool]], outcome: str) -> None:
        """On the handful's own line, if that is the last and says nothing yet."""
        rolls = self._hand.rolls
        faces = [Face(str(number), passed=passed) for number, passed in sorted(marks, reverse=True)]
        if dice.shown == len(rolls) - 1 and not rolls[-1].outcome:
            rolls[-1] = rolls[-1]._replace(faces=faces, outcome=outcome)
        elif faces:
            self._hand.show(self._label, faces, outcome)

    def _count(self, call: Tree) -> int:
        dice, once = self._dice(call.parts[0]), [self._number(part) for part in call.parts[1:]]
        marks = [(number, bool(self._number(call.value, [number, *once]))) for number in dice.numbers]
        count = sum([passed for _, passed in marks])
        self._mark(dice, marks, f"{count} of {len(marks)}")
        return count

    def _dice(self, tree: Tree) -> Dice:
        kind, parts = tree.kind, tree.parts
        if kind == "step":
            dice = self._steps[tree.value]
            assert isinstance(dice, Dice)
            return dice
        if kind == "if":
            return self._dice(parts[2 - self._number(parts[0])])
        if kind == "dice":
            size = self._number(parts[0]) if parts else 1
            return self._show(self._label, tree.value, [self._throw(tree.value) for _ in range(size)])
        dice, once = self._dice(parts[0]), [self._number(part) for part in parts[1:]]
        if kind in ("highest", "lowest"):
            ordered, count = sorted(dice.numbers, reverse=kind == "highest"), max(0, once[0]) if once else 1
            marks = [(number, rank < count) for rank, number in enumerate(ordered)]
            self._mark(dice, marks, f"{kind} {min(count, len(ordered))} kept")
            return Dice(dice.kind, ordered[:count])
        numbers, again = list(dice.numbers), []
        for index, newest in enumerate(dice.numbers):
            for _ in range(MOST_EXPLOSIONS if kind == "explode" else 1):
                if not self._number(tree.value, [newest, *once]):
                    break
                again.append(newest := self._throw(dice.kind))
                numbers[index] = newest + numbers[index] * (kind == "explode")
        self._show("Rolled again and added" if kind == "explode" else "Re-roll", dice.kind, again)
        return Dice(dice.kind, numbers) if again else dice


def _total(value: int | Dice) -> int:
    return sum(value.numbers) if isinstance(value, Dice) else value
