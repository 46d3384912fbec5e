"""Decides what must be remembered while a graph is solved, and for how long.

A node that only one other reads is simply worked out within it. One that several read is a variable: its values are
listed beside those of the variables that it is tied to, until the last of its readers has been worked out.
"""

from collections.abc import Sequence
from typing import NamedTuple

from roundshot.notation.working.graph import APPLY, CONSTANT, PICK, SUM, Node, Plate


class Stage(NamedTuple):
    """Works out `nodes` for each value of the variables that it `reads`. Of those tied to them, it `keeps` some.

    A `plain` stage rolls nothing. One that stands `alone` gives a roll that is tied to nothing else, and read once.
    """

    nodes: tuple[Node, ...]
    reads: tuple[Node, ...]
    keeps: tuple[Node, ...]
    plain: bool
    alone: bool


class Order:
    """The `stages` that come before the roots can be read, and the variables that each other node `reads`."""

    def __init__(self, roots: Sequence[Node], scope: Plate) -> None:
        self.stages: list[Stage] = []
        self.reads: dict[Node, tuple[Node, ...]] = {}
        self._scope = scope
        self._sums: dict[Plate, list[Node]] = {}
        self._shared = set(roots if len(roots) > 1 else ())
        self._left = dict.fromkeys(self._within(roots), 1)
        self._tied: dict[Node, list[Node]] = {}
        self._plain: set[Node] = set()
        self._count(list(self._left))
        if self._shared:
            for root in self._within(roots):
                self._visit(root)

    def _within(self, nodes: Sequence[Node]) -> list[Node]:
        return [node for node in nodes if node.scope is self._scope and node.kind != CONSTANT]

    def _count(self, waiting: list[Node]) -> None:
        """How often each node is read. The totals over one plate are worked out together, and read its size once."""
        while waiting:
            node = waiting.pop()
            args = node.args
            if node.kind == SUM:
                sums = self._sums.setdefault(node.data.plate, [])
                sums.append(node)
                args = node.given if len(sums) > 1 else args + node.given
                self._shared.update(self._within(node.given), sums if len(sums) > 1 else ())
            elif node.kind == APPLY and len(args) > 2:
                self._shared.update(self._within(args))
            for arg in self._within(args):
                if arg in self._left:
                    self._left[arg] += 1
                    self._shared.add(arg)
                else:
                    self._left[arg] = 1
                    waiting.append(arg)

    def _visit(self, node: Node) -> dict[Node, int]:
        """How often this reads each variable, itself or through nodes that have no stage."""
        if node in self._tied:
            return {node: 1}
        nodes = tuple(self._sums[node.data.plate]) if node.kind == SUM else (node,)
        args = node.args + tuple([each for total in nodes for each in total.given])
        reads: dict[Node, int] = {}
        plain = node.kind == APPLY or node.kind == PICK
        for arg in self._within(args):
            for variable, count in self._visit(arg).items():
                reads[variable] = reads.get(variable, 0) + count
            plain = plain and (arg in self._tied or arg in self._plain)
        # The last reader of a variable has a stage, so that the variable is forgotten at once.
        if node not in self._shared and all(self._left[each] > count for each, count in reads.items()):
            self.reads[node] = tuple(reads)
            if plain:
                self._plain.add(node)
            return reads
        for variable, count in reads.items():
            self._left[variable] -= count
        keeps = [
            each for each in dict.fromkeys([each for read in reads for each in self._tied[read]]) if self._left[each]
        ]
        alone = not keeps and node not in self._shared
        self.stages.append(Stage(nodes, tuple(reads), tuple(keeps), plain, alone))
        if alone:
            return {}
        tied = [*keeps, *nodes]
        self._tied.update(dict.fromkeys(tied, tied))
        return {node: 1}
