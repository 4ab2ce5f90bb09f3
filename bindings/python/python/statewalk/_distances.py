"""The distance to every state."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._graphs import Route
from ._options import Budget
from ._requests import AnyProblem, Request
from ._results import Path

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Listed:
    """A bundled problem's table, which keeps only the text of each state."""

    def __init__(self, distances: dict[str, float], reason: str | None) -> None:
        self.get, self.states, self.reason, self._distances = distances.get, distances.keys, reason, distances

    def __len__(self) -> int:
        return len(self._distances)

    def estimate(self, state: Any) -> float | None:
        return self.get(state, 0 if self.reason else None)

    def histogram(self) -> list[tuple[float, int]]:
        return sorted(Counter(self._distances.values()).items())

    def path(self, state: Any) -> None:
        raise TypeError("a bundled problem's table keeps no paths: solve it with that state as its goal")


class Distances(Mapping[Any, float]):
    """A mapping from each state to its distance. States with one key are one entry."""

    def __init__(self, table: _native.Table | _Listed) -> None:
        self._table = table

    def __getitem__(self, state: Any) -> float:
        if (distance := self._table.get(state)) is None:
            raise KeyError(state)
        return distance

    def __iter__(self) -> Iterator[Any]:
        return iter(self._table.states())

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"<Distances of {len(self):,} states{f', not all: {self.reason}' if self.reason else ''}>"

    @property
    def complete(self) -> bool:
        """Whether every state with a path is in the table."""
        return self.reason is None

    @property
    def reason(self) -> str | None:
        """Why the table is partial, if it is. The distances that it has are still right."""
        return self._table.reason

    def histogram(self) -> dict[float, int]:
        """The number of states at each distance, the least first."""
        return dict(self._table.histogram())

    def path(self, state: Any) -> Path | None:
        """A cheapest path from a start to the state, or from the state to a goal."""
        found = self._table.path(state)
        return Path(*found) if found else None

    def estimate(self, state: Any) -> float:
        """The distance, or a cost that it is not below. Of a table to the goals, this is a consistent heuristic."""
        estimate = self._table.estimate(state)
        return math.inf if estimate is None else estimate


def distances(problem: AnyProblem, *, to_goals: bool = False, **budget: Unpack[Budget]) -> Distances:
    """The distance of every state from the nearest start, or with `to_goals` to the nearest goal.

    If the budget is spent, the table is partial. A bundled problem other than a `Graph` needs equal steps, and
    its states are texts.
    """
    request = Request(problem._rules() if isinstance(problem, Route) else problem, budget, Budget)
    if not request.rules:
        if to_goals:
            raise ValueError(
                "a bundled problem's distances are from its start: give the goal as the instance"
            )
        return Distances(_Listed(*_native.explore(request.native, request.settings)))
    if request.rules.has_rewards:
        raise TypeError(f"distances need costs, and {request.rules.name} has rewards")
    if to_goals:
        request.rules.require_predecessors("a table to the goals")
    return Distances(_native.Table(request.rules, request.settings, bool(to_goals)))
