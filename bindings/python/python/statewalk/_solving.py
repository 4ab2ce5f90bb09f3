"""Finding one solution, or many, or how many there are."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import _native
from ._options import Budget, Heuristic, Limits, Options, settings, whole
from ._requests import AnyProblem, Request
from ._results import Count, Event, Report, report

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    problem: AnyProblem,
    strategy: str | None = None,
    heuristic: Heuristic | None = None,
    *,
    any: bool = False,
    improve: bool = True,
    show: bool = False,
    **options: Unpack[Options],
) -> Report:
    """Finds a solution, by default a cheapest one.

    strategy: a name such as "bfs", "astar", "weighted-astar:2", "ida-star" or "auto".
    heuristic: a function of a state, or the name of one of the problem's; "none" is always there.
    any: finds some solution soon. With a `time_limit` it seeks better ones until then, unless `improve` is off.
    show: for a bundled problem, gives the report a `drawing`.
    """
    request = Request(problem, options, Options, strategy, heuristic)
    if any and strategy:
        raise ValueError("any=True chooses its own strategies: give either that or a strategy")
    if show and request.rules:
        raise ValueError("show=True draws a bundled problem: print report.states, or use statewalk.trace")
    return report(request.native.solve(request.settings, bool(any), bool(improve), bool(show)))


def solutions(
    problem: AnyProblem, limit: int, heuristic: Heuristic | None = None, **limits: Unpack[Limits]
) -> list[Report]:
    """Up to `limit` of the cheapest solutions, or of a constraint problem's.

    If another limit ends the list, its last report has the status "stopped", and no solution.
    """
    return _list(Request(problem, limits, Limits, None, heuristic), limit, are_ranked=False)


def paths(
    problem: AnyProblem, limit: int, heuristic: Heuristic | None = None, **limits: Unpack[Limits]
) -> list[Report]:
    """The `limit` cheapest paths that repeat no state, cheapest first. It stops as `solutions` does."""
    return _list(Request(problem, limits, Limits, None, heuristic), limit, are_ranked=True)


def _list(request: Request, limit: int, are_ranked: bool) -> list[Report]:
    return [
        report(row) for row in request.native.solve_many(request.settings, are_ranked, whole("limit", limit))
    ]


class _CountOptions(Budget, total=False):
    threads: int | None


def count(
    problem: AnyProblem,
    heuristic: Heuristic | None = None,
    *,
    limit: int | None = None,
    method: str | None = None,
    fundamental: bool = False,
    **options: Unpack[_CountOptions],
) -> Count:
    """Counts the cheapest paths without listing them, or a constraint problem's solutions on all cores.

    limit: stops at this many; 2 asks only whether the solution is unique.
    method, fundamental: as the command's, for a constraint problem.
    """
    request = Request(problem, options, _CountOptions, None, heuristic)
    most = None if limit is None else whole("limit", limit)
    fields = request.native.count(request.settings, most, method, bool(fundamental))
    return Count("stopped" if fields["reason"] else "counted", **fields)


class Search:
    """One strategy at work on one problem. A search in several runs ends exactly as an unbroken one does.

    It takes what `solve` does. A `Budget` here is that of each run. It may be used from any thread, by one at a
    time. After an exception in a callback, it cannot go on.
    """

    def __init__(
        self,
        problem: AnyProblem,
        strategy: str | None = None,
        heuristic: Heuristic | None = None,
        **options: Unpack[Options],
    ) -> None:
        request = Request(problem, options, Options, strategy, heuristic)
        if (request.settings.threads or 1) > 1:
            raise ValueError("a Search runs on one thread: solve takes more")
        self._budget = {name: value for name, value in options.items() if name in Budget.__annotations__}
        self._settings, self._native = request.settings, _native.Search(request.native, request.settings)
        self._backlog: deque[Event] = deque()

    def run(self, **budget: Unpack[Budget]) -> Report:
        """Goes on until there is a verdict or the budget is spent. Time and expansions count from now."""
        return report(self._native.run(settings(self._budget | dict(budget), Budget)))

    def step(self) -> list[Event]:
        """Makes one expansion, and gives its events. There are none once the search has ended."""
        if self._backlog:
            events, self._backlog = list(self._backlog), deque()
            return events
        return [
            Event(re.sub("(?<=.)(?=[A-Z])", "-", kind).lower(), *rest)
            for kind, *rest in self._native.step(self._settings)
        ]

    def events(self) -> Iterator[Event]:
        """Steps the search as its events are asked for. Leaving the loop loses none."""
        while events := self.step():
            self._backlog.extend(events)
            while self._backlog:
                yield self._backlog.popleft()

    @property
    def report(self) -> Report:
        """Where the search stands."""
        return report(self._native.run(None))
