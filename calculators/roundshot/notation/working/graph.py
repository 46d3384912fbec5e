"""A graph in which each roll appears once, simplified as it is built."""

from collections.abc import Callable, Iterable, Sequence
from operator import add, floordiv, ge, mul, sub
from typing import Any, NamedTuple

from roundshot.dice.weights import Weights
from roundshot.notation.faults import DEEPEST_RULE, LARGEST_NUMBER, TooLarge
from roundshot.notation.working.budget import Budget

CONSTANT, ROLL, APPLY, PICK, SUM = range(5)
_MOST_TERMS = 6
_WORK_FOR_A_NODE = 100


class Plate:
    """Something done separately for each of `size` dice. Its nodes have it as their scope.

    A `fused` plate's size was a count of its parent's dice, so it is done for each of those instead.
    """

    def __init__(self, parent: "Plate | None", size: "Node | None", bit: int, fused: bool = False) -> None:
        self.bit, self.fused = bit, fused
        self.parent: Plate = parent or self
        self.level: int = parent.level + 1 if parent else 0
        # The rolls that must be known before its dice can be read.
        self.needs = size.rolls if size else 0
        self.most: int = size.high * self.parent.most if size else 1
        self.sizes: tuple[Node, ...] = (size,) if size else ()


class Cut(NamedTuple):
    """Keeps so many of the highest dice, or the lowest."""

    highest: bool
    dice: "Node"


class Total(NamedTuple):
    """`body` added up over a plate's dice, or over those that the `cuts` leave when they are sorted by `key`."""

    plate: Plate
    body: "Node"
    key: "Node | None" = None
    cuts: tuple[Cut, ...] = ()


class Node:
    """A whole number from `low` to `high`. `rolls` has a bit for each roll and plate that it depends on.

    `data` is a ROLL's weights, an APPLY's function or a SUM's Total. A PICK's first argument chooses among the rest.
    A SUM's argument is its plate's size, and `given` is whatever else it reads from outside the plate.
    """

    __slots__ = ("args", "data", "depth", "given", "high", "kind", "low", "rolls", "scope", "terms")

    def __init__(self, kind: int, data: Any, args: tuple["Node", ...], scope: Plate, low: int, high: int) -> None:
        self.kind, self.data, self.args, self.scope, self.low, self.high = kind, data, args, scope, low, high
        self.rolls = self.depth = 0
        self.given: tuple[Node, ...] = ()
        # For a sum or a difference: how many times it holds each node, with its constant under None.
        self.terms: dict[Node | None, int] | None = None


class Graph:
    def __init__(self, budget: Budget) -> None:
        self.top, self._budget = Plate(None, None, 0), budget
        self._made: dict[object, Node] = {}
        self._plates: list[Plate] = []
        self._bit = 1

    def constant(self, value: int) -> Node:
        if value not in self._made:
            _check_size(value, value)
            self._made[value] = Node(CONSTANT, None, (), self.top, int(value), int(value))
        return self._made[value]

    def roll(self, weights: Weights, scope: Plate) -> Node:
        """A new roll, apart from every other."""
        if len(weights) == 1:
            return self.constant(min(weights))
        self._budget.spend(_WORK_FOR_A_NODE + len(weights))
        node = Node(ROLL, weights, (), scope, min(weights), max(weights))
        node.rolls = self._bit = self._bit << 1
        return node

    def plate(self, parent: Plate, size: Node, fused: bool = False) -> Plate:
        self._bit <<= 1
        self._plates.append(Plate(parent, size, self._bit, fused))
        return self._plates[-1]

    def _node(self, kind: int, data: object, args: tuple[Node, ...], low: int, high: int) -> Node:
        if low == high:
            return self.constant(low)
        if node := self._made.get((data, args)):
            return node
        _check_size(low, high)
        self._budget.spend(_WORK_FOR_A_NODE + 4 * len(args))
        node = self._made[data, args] = Node(kind, data, args, self.top, low, high)
        for arg in args:
            node.rolls |= arg.rolls
            if arg.depth >= node.depth:
                node.depth = arg.depth + 1
            if arg.scope.level > node.scope.level:
                node.scope = arg.scope
        if node.depth > DEEPEST_RULE:
            raise TooLarge("Too many steps rest one on another here. Split the rule into several.")
        return node

    def apply(self, function: Callable[..., int], args: tuple[Node, ...], low: int, high: int) -> Node:
        for arg in args:
            if arg.kind != CONSTANT:
                return self._node(APPLY, function, args, low, high)
        return self.constant(function(*[arg.low for arg in args]))

    def pick(self, which: Node, options: Sequence[Node]) -> Node:
        if which.kind == CONSTANT or len(set(options)) == 1:
            return options[which.low]
        low, high = min([each.low for each in options]), max([each.high for each in options])
        return self._node(PICK, None, (which, *options), low, high)

    def plus(self, one: Node, other: Node, sign: int = 1) -> Node:
        if other.kind == CONSTANT and not other.low:
            return one
        if sign == 1 and one.kind == CONSTANT and not one.low:
            return other
        if one.rolls & other.rolls and (merged := self._merged(one, other, sign)):
            return merged
        return self._plus(one, other, sign)

    def _plus(self, one: Node, other: Node, sign: int) -> Node:
        if sign == 1:
            return self.apply(add, (one, other), one.low + other.low, one.high + other.high)
        return self.apply(sub, (one, other), one.low - other.high, one.high - other.low)

    def times(self, one: Node, other: Node) -> Node:
        if other.kind == CONSTANT:
            one, other = other, one
        if one.kind == CONSTANT and one.low == 1:
            return other
        corners = [a * b for a in (one.low, one.high) for b in (other.low, other.high)]
        return self.apply(mul, (one, other), min(corners), max(corners))

    def over(self, one: Node, other: Node) -> Node:
        """Dividing by 0 gives 0 here. Whether that can happen is asked separately."""
        if other.low > 0 or other.high < 0:
            corners = [a // b for a in (one.low, one.high) for b in (other.low, other.high)]
            return self.apply(floordiv, (one, other), min(corners), max(corners))
        most = max(-one.low, one.high)
        return self.apply(_safely_over, (one, other), 0 if min(one.low, other.low) >= 0 else -most, most)

    def least(self, one: Node, other: Node) -> Node:
        if one.high <= other.low or other.high <= one.low:
            return one if one.high <= other.low else other
        return self.apply(min, (one, other), min(one.low, other.low), min(one.high, other.high))

    def most(self, one: Node, other: Node) -> Node:
        if one.high <= other.low or other.high <= one.low:
            return other if one.high <= other.low else one
        return self.apply(max, (one, other), max(one.low, other.low), max(one.high, other.high))

    def compare(self, test: Callable[[int, int], int], one: Node, other: Node) -> Node:
        if one.high < other.low or other.high < one.low:
            return self.constant(test(one.low, other.low))
        if test is ge and one.low == other.high:
            return self.constant(1)
        # Two counts of one handful are compared by their difference, which is one count.
        if one.rolls & other.rolls and (difference := self._merged(one, other, -1)):
            one, other = difference, self.constant(0)
        return self.apply(test, (one, other), 0, 1)

    def terms(self, node: Node) -> dict[Node | None, int]:
        if node.terms is None:
            terms: dict[Node | None, int] = {None: node.low} if node.kind == CONSTANT else {node: 1}
            if node.data is add or node.data is sub:
                terms = _joined(self.terms(node.args[0]), self.terms(node.args[1]), 1 if node.data is add else -1)
            elif node.data is mul and node.args[0].kind == CONSTANT:
                terms = _joined({}, self.terms(node.args[1]), node.args[0].low)
            node.terms = terms if len(terms) <= _MOST_TERMS else {node: 1}
        return node.terms

    def _merged(self, one: Node, other: Node, sign: int) -> Node | None:
        """Their sum, if totals over the same dice join up or like terms cancel."""
        terms = _joined(self.terms(one), self.terms(other), sign)
        constant = self.constant(terms.pop(None, 0))
        together: dict[object, list[Node]] = {}
        for node, count in terms.items():
            if node and count:
                together.setdefault(node.data._replace(body=None) if node.kind == SUM else node, []).append(node)
        if len(together) > 1 and len(together) == sum(map(len, together.values())):
            return None
        for first, *rest in together.values():
            if rest:
                body = self.times(self.constant(terms[first]), first.data.body)
                for node in rest:
                    body = self.plus(body, self.times(self.constant(terms[node]), node.data.body))
                term = self.total(first.data._replace(body=body))
            else:
                term = self.times(self.constant(terms[first]), first)
            constant = term if constant.kind == CONSTANT and not constant.low else self._plus(constant, term, 1)
        return constant

    def kept(self, plate: Plate, cuts: Iterable[Cut]) -> Node:
        """How many of a plate's dice the cuts leave."""
        size = plate.sizes[0]
        for cut in cuts:
            size = self.least(size, cut.dice)
        return size

    def total(self, total: Total) -> Node:
        plate, body, key, cuts = total
        count = self.kept(plate, cuts)
        if body.scope is not plate:
            return self.times(count, body)
        corners = [a * b for a in (count.low, count.high) for b in (body.low, body.high)]
        node = self._node(SUM, total, plate.sizes, min(corners), max(corners))
        if node.kind == SUM and not node.rolls & plate.bit:
            node.given = self.outside(plate, [body, *([key] if key else []), *[cut.dice for cut in cuts]])
            node.scope, node.rolls = plate.parent, node.rolls | plate.bit
            node.depth = 3 + max(node.depth, body.depth, *[each.depth for each in (key, *node.given) if each])
            for each in node.given:
                node.rolls |= each.rolls
        return node

    def outside(self, plate: Plate, waiting: list[Node]) -> tuple[Node, ...]:
        seen: dict[Node, None] = {}
        while waiting:
            if (node := waiting.pop()) not in seen and node.kind != CONSTANT:
                seen[node] = None
                if node.scope is plate:
                    waiting += node.args + node.given
        self._budget.spend(5 * len(seen))
        return tuple([node for node in seen if node.scope is not plate])

    def can_read(self, plate: Plate, nodes: Iterable[Node]) -> bool:
        """Whether these can be known before a plate's dice are read. If so, from now on they must be."""
        rolls = 0
        for node in nodes:
            if node.scope.level > plate.parent.level:
                return False
            rolls |= node.rolls
        reached, before = rolls, 0
        while reached != before:
            before = reached
            self._budget.spend(len(self._plates))
            for other in reversed(self._plates):
                if reached & other.bit:
                    reached |= other.needs
        if not reached & plate.bit:
            plate.needs |= rolls
        return not reached & plate.bit


def _joined(one: dict[Node | None, int], other: dict[Node | None, int], times: int) -> dict[Node | None, int]:
    return one | {node: one.get(node, 0) + times * count for node, count in other.items()}


def _safely_over(number: int, divisor: int) -> int:
    return number // divisor if divisor else 0


def _check_size(low: int, high: int) -> None:
    if high > LARGEST_NUMBER or -low > LARGEST_NUMBER:
        raise TooLarge(f"This could pass {LARGEST_NUMBER:,}, which is the largest number allowed.")
