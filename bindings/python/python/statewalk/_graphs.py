"""Routes in a graph that is built once, from edges or from networkx."""

import reprlib
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from types import SimpleNamespace
from typing import Any

from . import _native
from ._bundled import Problem

Estimates = Mapping[Any, float] | Callable[[Any], float]


class Graph:
    """A graph in native memory. Its nodes are any hashable objects, and reports give those back.

    edges: tuples (from, to), (from, to, cost) or (from, to, cost, label); or any graph of networkx.
    undirected: lets every edge be crossed both ways. A graph of networkx says so itself.
    weight: for networkx, the attribute that is an edge's cost. An edge without it costs 1, and with `None` all do.

    >>> from statewalk import solve
    >>> solve(Graph([("S", "A", 1), ("A", "G", 2), ("S", "G", 4)]).route("S", "G")).states
    ['S', 'A', 'G']
    """

    def __init__(self, edges: Any, *, undirected: bool = False, weight: str | None = "weight") -> None:
        self._numbers: dict[Any, int] = {}
        if hasattr(edges, "is_directed"):
            self._numbers = {node: number for number, node in enumerate(edges)}
            undirected = undirected or not edges.is_directed()
            edges = _edges_of_networkx(edges, weight)
        elif isinstance(edges, Mapping | str):
            raise TypeError(f"a graph is a list of tuples (from, to, cost), not a {type(edges).__name__}")
        elif weight != "weight":
            raise TypeError("weight is for a graph of networkx: in a tuple, the cost comes third")
        elif _is_matrix(edges):
            raise TypeError("this may be an adjacency matrix: give each edge as a tuple (from, to, cost)")
        numbered = [self._numbered(edge) for edge in edges]
        self._nodes = list(self._numbers)
        self._native = _native.Graph(self._nodes, numbered, bool(undirected))

    def _numbered(self, edge: Any) -> tuple[int, int, float, str | None]:
        parts = () if isinstance(edge, str) or not isinstance(edge, Iterable) else tuple(edge)
        if not 2 <= len(parts) <= 4:
            raise TypeError(
                f"an edge is (from, to), (from, to, cost) or that with a label, not {reprlib.repr(edge)}"
            )
        numbers = self._numbers
        return (
            numbers.setdefault(parts[0], len(numbers)),
            numbers.setdefault(parts[1], len(numbers)),
            parts[2] if len(parts) > 2 else 1,
            str(parts[3]) if len(parts) > 3 else None,
        )

    def __repr__(self) -> str:
        return f"<Graph of {len(self._nodes):,} nodes>"

    def route(self, start: Any, goal: Any, estimates: Estimates | None = None) -> Problem:
        """The problem of the cheapest way. A list or a set stands for any of its nodes.

        estimates: a mapping or a function from a node to its estimate, which is then the heuristic. A node that
        the mapping lacks has 0. The function is called now, for every node.
        """
        ends = (self._ends(start), self._ends(goal))
        listed = None
        if isinstance(estimates, Mapping):
            listed = [estimates.get(node, 0) for node in self._nodes]
        elif callable(estimates):
            listed = list(map(estimates, self._nodes))
        elif estimates is not None:
            raise TypeError("estimates is a mapping or a function from a node to its estimate")
        name = f"{reprlib.repr(start)} to {reprlib.repr(goal)}"
        return Route(self._native.route(name, ends, listed), self, ends)

    def _ends(self, given: Any) -> list[int]:
        is_several = isinstance(given, frozenset) and given not in self._numbers
        nodes = [given] if isinstance(given, Hashable) and not is_several else list(given)
        for node in nodes:
            if node not in self._numbers:
                raise _native.InputError(f"the graph has no node {reprlib.repr(node)}")
        return [self._numbers[node] for node in nodes]

    def _edges_at(self, node: Any, enters: bool) -> list[tuple[Any, float]]:
        return [
            (self._nodes[other], cost) for other, cost in self._native.edges_at(self._numbers[node], enters)
        ]


def _is_matrix(edges: Any) -> bool:
    """A small one could be read as edges. A larger one has rows too long for that."""
    if not isinstance(edges, Collection) or not 2 <= len(edges) <= 4:
        return False
    return all(
        isinstance(row, Collection)
        and not isinstance(row, tuple)
        and len(row) == len(edges)
        and list(row)[place] == 0
        for place, row in enumerate(edges)
    )


def _edges_of_networkx(graph: Any, weight: str | None) -> Iterator[tuple[Any, Any, float]]:
    if not isinstance(weight, str | None):
        raise TypeError("weight is the name of an attribute of the edges, or None")
    if weight not in (None, "weight") and graph.edges:
        names = {name for *_, attributes in graph.edges(data=True) for name in attributes}
        if weight not in names:
            raise ValueError(f"no edge has the attribute {weight!r}; they have {sorted(map(str, names))}")
    for one, other, attributes in graph.edges(data=True):
        yield one, other, attributes.get(weight, 1)


class Route(Problem):
    """One query on a `Graph`."""

    def __init__(self, native: _native.Problem, graph: Graph, ends: tuple[list[int], list[int]]) -> None:
        super().__init__(native)
        self._graph, self._ends = graph, ends

    def _rules(self) -> Any:
        """The same as a puzzle, whose table of distances holds the nodes themselves."""
        graph = self._graph
        starts, goals = ([graph._nodes[number] for number in numbers] for numbers in self._ends)
        return SimpleNamespace(
            starts=starts,
            goals=goals,
            is_goal=set(goals).__contains__,
            successors=lambda node: [(other, other, cost) for other, cost in graph._edges_at(node, False)],
            predecessors=lambda node: graph._edges_at(node, True),
        )
