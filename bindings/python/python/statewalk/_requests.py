"""A puzzle or a bundled problem, made ready for one request."""

from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._bundled import Problem
from ._options import Heuristic, Settings, settings, strategy_name
from ._rules import Heuristics, Puzzle, Rewards, Rules

AnyProblem = Puzzle | Rewards | Problem


class Request:
    """`rules` is `None` for a bundled problem."""

    def __init__(
        self,
        problem: AnyProblem,
        given: Mapping[str, Any],
        offered: type,
        strategy: str | None = None,
        heuristic: Heuristic | None = None,
    ) -> None:
        self.settings: Settings = settings(given, offered, strategy)
        self.rules: Rules | None = None
        if isinstance(problem, Problem):
            self.native = problem._native
        else:
            self.rules = Rules(problem)
            self.native = _native.Problem(self.rules)
            if (self.settings.threads or 1) > 1:
                raise ValueError("rules in Python run on one thread: only a bundled problem takes threads")
        self.strategies(strategy)
        if heuristic is not None:
            self.settings.heuristic = self._offer(heuristic)

    def _offer(self, heuristic: Heuristic, name: str | None = None) -> str:
        if self.rules:
            return self.rules.offer(heuristic, name)
        if not isinstance(heuristic, str):
            raise TypeError("a bundled problem runs no Python: name one of its heuristics")
        return heuristic

    def strategies(self, given: str | Iterable[str] | None) -> list[str]:
        names = list(map(strategy_name, _listed(given)))
        if self.rules and "bidirectional" in map(str.lower, names):
            self.rules.require_predecessors("bidirectional search")
        return names

    def heuristics(self, given: Heuristics) -> list[str]:
        if isinstance(given, Mapping):
            return [self._offer(heuristic, str(name)) for name, heuristic in given.items()]
        return [self._offer(heuristic) for heuristic in _listed(given)]


def _listed(given: Any) -> list[Any]:
    """A text may hold several names, with commas between them."""
    if isinstance(given, str):
        return [name.strip() for name in given.split(",")]
    return [] if given is None else [given] if callable(given) else list(given)
