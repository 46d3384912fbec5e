"""Handfuls of dice in the graph. One is never laid out die by die, unless what is asked of it leaves no other way."""

from collections.abc import Callable, Sequence
from operator import gt
from typing import NamedTuple, TypeVar

from roundshot.dice.weights import Weights, exploded
from roundshot.notation.faults import MOST_DICE, MOST_EXPLOSIONS, TooLarge
from roundshot.notation.tree import Tree
from roundshot.notation.working.budget import Budget
from roundshot.notation.working.graph import CONSTANT, SUM, Cut, Graph, Node, Plate, Total
from roundshot.notation.working.solving import Solver

_MOST_LAID_OUT = 50
_WORK_FOR_A_FACE = 100
Made = TypeVar("Made")


class Pool(NamedTuple):
    """The `value` of each die on a plate, less any that the `cuts` drop. `source` is the dice as they were written."""

    source: Tree
    plate: Plate
    value: Node
    cuts: tuple[Cut, ...] = ()


class Row(NamedTuple):
    """Dice laid out one by one. Only the first `size` are there."""

    source: Tree
    size: Node
    values: tuple[Node, ...]


class Either(NamedTuple):
    """One of two handfuls, as a roll decides."""

    which: Node
    options: tuple["Handful", ...]


Handful = Pool | Row | Either


class Test(NamedTuple):
    """Gives whether one die passes. `once` is everything else that it reads."""

    passes: Callable[[Node], Node]
    once: Sequence[Node]


class Unfuse(Exception):
    """Its arguments are dice that were fused with those that gave their number, and that later steps need apart."""


class Handfuls:
    """`scope` is the plate of the innermost `each` that is being built. Dice in `apart` are never fused."""

    def __init__(self, graph: Graph, solver: Solver, budget: Budget, apart: set[Tree]) -> None:
        self._graph, self._solver, self._budget, self._apart = graph, solver, budget, apart
        self.scope = graph.top
        # Each fused plate, with its dice as they were written and the count that would have been its size.
        self._fused: list[tuple[Plate, Tree, Node]] = []

    def plate(self, size: Node, source: Tree) -> Plate:
        """Where each hit rolls on, the second roll is made part of the first, so hits need never be counted."""
        graph = self._graph
        if size.high * self.scope.most > MOST_DICE:
            raise TooLarge(f"This could be {size.high * self.scope.most:,} dice, and the limit is {MOST_DICE:,}.")
        if size.kind != CONSTANT and source not in self._apart and (found := self._for_each_die(size)):
            plate = graph.plate(found[0].data.plate, found[1], fused=True)
            self._fused.append((plate, source, found[0]))
        else:
            plate = graph.plate(self.scope, graph.most(size, graph.constant(0)))
        plate.most = max(0, size.high) * self.scope.most
        return plate

    def check_fusing(self, result: Node) -> None:
        """Fusing saves nothing where one result needs the hits as well as what they went on to do."""
        if not self._fused:
            return
        seen, waiting, within = set[Node](), [result], 0
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                waiting += node.args + node.given
                within |= node.data.body.rolls if node.kind == SUM else 0
        self._budget.spend(5 * len(seen))
        if wasted := [source for plate, source, count in self._fused if count in seen and within & plate.bit]:
            raise Unfuse(*wasted)

    def _for_each_die(self, size: Node) -> tuple[Node, Node] | None:
        """The total behind a size, and what each die adds to the size, if that is all of it and is never below 0."""
        graph, terms = self._graph, self._graph.terms(size)
        nodes = [node for node, count in terms.items() if node and count]
        if len(nodes) != 1 or nodes[0].kind != SUM:
            return None
        plate, body, _, cuts = nodes[0].data
        dice, constant = plate.sizes[0], terms.get(None, 0)
        if cuts or plate.parent is not self.scope or (constant and (dice.kind != CONSTANT or constant % dice.low)):
            return None
        each = graph.plus(graph.times(graph.constant(terms[nodes[0]]), body), graph.constant(constant // dice.high))
        if each.low < 0 and (nodes[0].given or min(self._solver.weights(each)) < 0):
            return None
        return nodes[0], graph.most(each, graph.constant(0))

    def rolled(self, size: Node, source: Tree) -> Handful:
        if size.kind == CONSTANT and size.low <= 1:
            values = (self._fresh(source, self.scope),) * size.low
            return Row(source, self._graph.constant(len(values)), values)
        plate = self.plate(size, source)
        return Pool(source, plate, self._fresh(source, plate))

    def _fresh(self, source: Tree, scope: Plate) -> Node:
        return self._graph.roll(_faces(source), scope)

    def each(self, plate: Plate, body: Node, source: Tree) -> Node:
        if not self._graph.can_read(_home(plate), self._graph.outside(plate, [body])):
            raise Unfuse(source)
        return self._summed(Total(plate, body))

    def _summed(self, total: Total) -> Node:
        node = self._graph.total(total)
        return self._graph.total(Total(total.plate.parent, node)) if total.plate.fused else node

    def _both(self, dice: Either, work: Callable[[Handful], Made]) -> tuple[Made, ...]:
        self._budget.spend(_WORK_FOR_A_FACE)
        return tuple(map(work, dice.options))

    def total(self, dice: Handful, test: Test | None = None) -> Node:
        """The dice added up, or with a test, how many pass it."""
        graph = self._graph
        if isinstance(dice, Either):
            return graph.pick(dice.which, self._both(dice, lambda each: self.total(each, test)))
        if isinstance(dice, Pool):
            if not test or graph.can_read(_home(dice.plate), test.once):
                body = test.passes(dice.value) if test else dice.value
                return self._summed(Total(dice.plate, body, dice.value if dice.cuts else None, dice.cuts))
            dice = self._laid_out(dice)
        self._budget.spend(20 * len(dice.values))
        total = graph.constant(0)
        for index, value in enumerate(dice.values):
            worth = test.passes(value) if test else value
            if index >= dice.size.low:
                worth = graph.times(graph.compare(gt, dice.size, graph.constant(index)), worth)
            total = graph.plus(total, worth)
        return total

    def changed(self, dice: Handful, test: Test, explodes: bool) -> Handful:
        """The handful, with the dice that pass rolled again."""
        if isinstance(dice, Either):
            return Either(dice.which, self._both(dice, lambda each: self.changed(each, test, explodes)))
        change = self._exploded if explodes else self._rerolled
        if isinstance(dice, Pool):
            home = _home(dice.plate)
            if not dice.cuts and home.parent is self.scope and self._graph.can_read(home, test.once):
                return dice._replace(value=change(dice.value, test, dice.source, dice.plate))
            dice = self._laid_out(dice)
        return dice._replace(values=tuple(change(value, test, dice.source, self.scope) for value in dice.values))

    def _rerolled(self, value: Node, test: Test, source: Tree, scope: Plate) -> Node:
        return self._graph.pick(test.passes(value), (value, self._fresh(source, scope)))

    def _exploded(self, value: Node, test: Test, source: Tree, scope: Plate) -> Node:
        graph = self._graph
        if all(node.kind == CONSTANT for node in test.once):
            self._budget.spend(_WORK_FOR_A_FACE * len(_faces(source)))
            passing = [face for face in _faces(source) if test.passes(graph.constant(face)).low]
            more = graph.roll(exploded(_faces(source), passing, MOST_EXPLOSIONS - 1, self._budget.spend), scope)
        else:
            more = self._fresh(source, scope)
            for _ in range(MOST_EXPLOSIONS - 1):
                roll = self._fresh(source, scope)
                more = graph.pick(test.passes(roll), (roll, graph.plus(roll, more)))
        return graph.plus(value, graph.pick(test.passes(value), (graph.constant(0), more)))

    def kept(self, dice: Handful, cut: Cut) -> Handful:
        graph = self._graph
        if isinstance(dice, Either):
            return Either(dice.which, self._both(dice, lambda each: self.kept(each, cut)))
        if isinstance(dice, Pool):
            if dice.plate.fused:
                raise Unfuse(dice.source)
            if graph.can_read(dice.plate, [cut.dice]):
                return dice._replace(cuts=(*dice.cuts, cut))
            dice = self._laid_out(dice)
        size = graph.least(dice.size, cut.dice)
        if len(dice.values) < 2:
            return Row(dice.source, size, dice.values[: size.high])
        low, high = min(each.low for each in dice.values), max(each.high for each in dice.values)
        args = (dice.size, *dice.values)
        values = (graph.apply(_ranking(rank, cut.highest), args, low, high) for rank in range(size.high))
        return Row(dice.source, size, tuple(values))

    def _laid_out(self, dice: Pool) -> Row:
        graph = self._graph
        if dice.plate.fused:
            raise Unfuse(dice.source)
        size = graph.kept(dice.plate, dice.cuts)
        if size.high > _MOST_LAID_OUT:
            raise TooLarge(f"This needs each die by itself, which can be done for {_MOST_LAID_OUT} at most. Use fewer.")
        ranks = ((Cut(True, graph.constant(rank + 1)), Cut(False, graph.constant(1))) for rank in range(size.high))
        values = (graph.total(Total(dice.plate, dice.value, dice.value, dice.cuts + cuts)) for cuts in ranks)
        return Row(dice.source, size, tuple(values))


def _faces(source: Tree) -> Weights:
    return dict(source.value.die.items())


def _home(plate: Plate) -> Plate:
    return plate.parent if plate.fused else plate


def _ranking(rank: int, highest: bool) -> Callable[..., int]:
    return lambda size, *values: sorted(values[:size], reverse=highest)[rank] if rank < size else values[0]
