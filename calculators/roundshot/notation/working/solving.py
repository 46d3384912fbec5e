"""Works out a graph's exact odds, stage by stage."""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from math import gcd, lcm
from operator import itemgetter
from typing import Any, NamedTuple

from roundshot.dice.weights import Weights, mixed, reduced, repeated
from roundshot.notation.working.budget import Budget
from roundshot.notation.working.combining import combined, for_each
from roundshot.notation.working.graph import APPLY, CONSTANT, PICK, ROLL, Node, Plate, Total
from roundshot.notation.working.ordering import Order, Stage
from roundshot.notation.working.totals import Asked, Joint, totals

_WORK_FOR_A_NODE = 25


class Tied(NamedTuple):
    """Variables that depend on one another, with the weight of each way that they can fall together."""

    variables: tuple[Node, ...]
    ways: Joint


class Solver:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._orders: dict[tuple[Node, ...], Order] = {}
        self._dice: dict[object, Any] = {}

    def weights(self, node: Node) -> Weights:
        """The odds of a node that reads nothing from outside its scope."""
        if node.kind == CONSTANT:
            return {node.low: 1}
        return self._run((node,), node.scope, {}).weights(node)

    def _run(self, roots: tuple[Node, ...], scope: Plate, given: dict[Node, Any]) -> "_Run":
        if roots not in self._orders:
            self._orders[roots] = Order(roots, scope)
        return _Run(self, self._orders[roots], given)

    def one_die(self, roots: tuple[Node, ...], plate: Plate, given: dict[Node, Any]) -> Any:
        """The Weights of one node on one of a plate's dice, or the Joint of several."""
        if len(roots) == 1 and roots[0].kind == ROLL:
            return roots[0].data
        key = roots, *given.values()
        if key not in self._dice:
            run = self._run(roots, plate, given)
            self._dice[key] = reduced(run.weights(roots[0])) if len(roots) == 1 else run.joint(roots)
        return self._dice[key]


class _Run:
    """One pass through a scope. `_now` has the value of each variable, or the weights of a stage that stood alone."""

    def __init__(self, solver: Solver, order: Order, given: dict[Node, Any]) -> None:
        self._solver, self._spend, self._reads, self._now = solver, solver.budget.spend, order.reads, given
        self._tied: list[Tied] = []
        self._found: dict[object, Weights] = {}
        for stage in order.stages:
            self._play(stage)

    def joint(self, roots: Sequence[Node]) -> Joint:
        variables, ways = self._take(roots)
        pick, common = _picker(variables, roots), gcd(*ways.values())
        return {pick(way): weight // common for way, weight in ways.items()}

    def _take(self, variables: Iterable[Node]) -> Tied:
        wanted, taken = set(variables), Tied((), {(): 1})
        for tied in [each for each in self._tied if not wanted.isdisjoint(each.variables)]:
            self._tied = [each for each in self._tied if each is not tied]
            if taken.variables:
                self._spend(3 * len(taken.ways) * len(tied.ways), _bits(taken.ways), _bits(tied.ways))
                ways = {a + b: x * y for a, x in taken.ways.items() for b, y in tied.ways.items()}
                tied = Tied(taken.variables + tied.variables, ways)
            taken = tied
        return taken

    def _play(self, stage: Stage) -> None:
        variables, ways = self._take(stage.reads)
        self._spend(4 * _WORK_FOR_A_NODE + len(ways) * (3 + len(variables) // 3), _bits(ways))
        after = self._plain(stage, variables, ways) if stage.plain else self._rolled(stage, variables, ways)
        if stage.alone:
            self._now[stage.nodes[0]] = after
        else:
            self._tied.append(Tied(stage.keeps + stage.nodes, after))

    def _plain(self, stage: Stage, variables: tuple[Node, ...], ways: Joint) -> dict[Any, int]:
        """With nothing to roll, every way is worked out at once, a column at a time."""
        columns: dict[Node, Iterable[int]] = dict(zip(variables, zip(*ways, strict=True), strict=True))

        def column(node: Node) -> Iterable[int]:
            if node in columns:
                return columns[node]
            if node.kind == CONSTANT or (node in self._now and node is not stage.nodes[0]):
                return repeat(self._now.get(node, node.low), len(ways))
            self._spend(_WORK_FOR_A_NODE + len(ways) * (1 if len(node.args) < 3 else 2 + len(node.args) // 2))
            return map(_picked if node.kind == PICK else node.data, *map(column, node.args))

        values = column(stage.nodes[0])
        keys = values if stage.alone else zip(*[columns[each] for each in stage.keeps], values, strict=True)
        after: dict[Any, int] = {}
        for key, weight in zip(keys, ways.values(), strict=True):
            after[key] = after.get(key, 0) + weight
        return after

    def _rolled(self, stage: Stage, variables: tuple[Node, ...], ways: Joint) -> dict[Any, int]:
        read, kept, several = _picker(variables, stage.reads), _picker(variables, stage.keeps), len(stage.nodes) > 1
        odds: dict[tuple[int, ...], Any] = {}
        for values in dict.fromkeys(map(read, ways)):
            self._now.update(zip(stage.reads, values, strict=True))
            odds[values] = self._totals(stage.nodes) if several else self._work_out(stage.nodes[0])
        if not stage.keeps:
            after = (
                mixed([(weight, odds[read(way)]) for way, weight in ways.items()], self._spend)
                if stage.reads
                else odds[()]
            )
            return after if several or stage.alone else {(value,): weight for value, weight in after.items()}
        sums = {values: sum(each.values()) for values, each in odds.items()}
        common = lcm(*set(sums.values()))
        groups: dict[tuple[int, ...], dict[Any, int]] = {}
        self._spend(
            sum([len(odds[read(way)]) + 6 for way in ways]),
            _bits(ways) + common.bit_length() // 2,
            common.bit_length() // 2,
        )
        for way, weight in ways.items():
            values, group = read(way), groups.setdefault(kept(way), {})
            factor = weight * (common // sums[values])
            for value, each in odds[values].items():
                group[value] = group.get(value, 0) + factor * each
        self._spend(3 * sum(map(len, groups.values())))
        if several:
            return {way + value: weight for way, group in groups.items() for value, weight in group.items()}
        return {(*way, value): weight for way, group in groups.items() for value, weight in group.items()}

    def weights(self, node: Node) -> Weights:
        if node.kind == CONSTANT:
            return {node.low: 1}
        if node in self._now:
            now = self._now[node]
            return now if isinstance(now, dict) else {now: 1}
        key = node, *[self._now[each] for each in self._reads.get(node, ())]
        if key not in self._found:
            self._found[key] = self._work_out(node)
        return self._found[key]

    def _work_out(self, node: Node) -> Weights:
        self._spend(_WORK_FOR_A_NODE * (1 + len(node.args)))
        if node.kind == ROLL:
            weights: Weights = node.data
            return weights
        if node.kind == APPLY:
            return combined(node.data, [self.weights(arg) for arg in node.args], self._spend)
        first = self.weights(node.args[0])
        if node.kind == PICK:
            options = [(weight, self.weights(node.args[1 + which])) for which, weight in first.items()]
            return mixed(options, self._spend) if len(options) > 1 else options[0][1]
        if node.data.cuts:
            return {values[0]: weight for values, weight in self._totals((node,)).items()}
        die = self._solver.one_die((node.data.body,), node.data.plate, {each: self._now[each] for each in node.given})
        return repeated(die, min(first), self._spend) if len(first) == 1 else for_each(first, die, self._spend)

    def _totals(self, nodes: Sequence[Node]) -> Joint:
        """Several totals over one plate, or one that keeps only some of its dice."""
        wanted: list[Total] = [node.data for node in nodes]
        roots = tuple(dict.fromkeys([root for each in wanted for root in (each.body, each.key) if root]))
        given = {each: self._now[each] for node in nodes for each in node.given}
        die = self._solver.one_die(roots, wanted[0].plate, given)
        if len(roots) == 1:
            die = {(value,): weight for value, weight in die.items()}
        asked = [
            Asked(
                roots.index(each.body),
                roots.index(each.key or each.body),
                [(cut.highest, given.get(cut.dice, cut.dice.low)) for cut in each.cuts],
            )
            for each in wanted
        ]
        found: list[tuple[int, Any]] = [
            (weight, totals(die, size, asked, self._spend)) for size, weight in self.weights(nodes[0].args[0]).items()
        ]
        joint: Any = mixed(found, self._spend) if len(found) > 1 else found[0][1]
        return dict(joint)


def _picked(which: int, *options: int) -> int:
    return options[which]


def _picker(variables: Sequence[Node], wanted: Sequence[Node]) -> Callable[[tuple[int, ...]], tuple[int, ...]]:
    places = [variables.index(each) for each in wanted]
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def _bits(ways: Joint) -> int:
    return max(ways.values()).bit_length()
