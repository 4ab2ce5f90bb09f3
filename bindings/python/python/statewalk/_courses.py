"""The problems of two courses, as they are."""

import math
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from ._rules import Puzzle

Key = Callable[[Any], Any]


def _puzzle(problem: Any, **methods: Any) -> Puzzle:
    """Rows and pages call it by the problem's own name."""
    puzzle: Puzzle = type(type(problem).__name__, (SimpleNamespace,), {})(**methods)
    return puzzle


def from_aima(problem: Any, h: Callable[[Any], float] | None = None, *, key: Key | None = None) -> Puzzle:
    """A `Problem` of aima-python, of the third edition or the fourth.

    h: a heuristic that takes a node with a `state`, in place of the problem's own.
    key: a hashable identity, if states are lists.
    """
    if not hasattr(problem, "initial"):
        raise TypeError(f"{type(problem).__name__} has no `initial`, so it is not one of AIMA's problems")
    estimate = h or getattr(problem, "h", None)

    def cost(state: Any, action: Any, following: Any) -> Any:
        if hasattr(problem, "action_cost"):
            return problem.action_cost(state, action, following)
        step = problem.path_cost(0, state, action, following)
        if not math.isclose(problem.path_cost(1, state, action, following), 1 + step):
            raise ValueError(
                "path_cost(c, ...) must be c plus a step's cost: put what else it needs in the state"
            )
        return step

    def successors(state: Any) -> Iterator[tuple[Any, Any, float]]:
        for action in problem.actions(state):
            following = problem.result(state, action)
            yield action, following, cost(state, action, following)

    def heuristic(state: Any) -> float:
        value: float = estimate(SimpleNamespace(state=state)) if estimate else 0
        # There, infinity is not a dead end: it is what a graph with no locations says of every node.
        return 0 if value == math.inf else value

    return _puzzle(
        problem,
        starts=[problem.initial],
        is_goal=getattr(problem, "goal_test", None) or problem.is_goal,
        successors=successors,
        heuristic=heuristic if estimate else None,
        key=key,
    )


def from_berkeley(
    problem: Any, heuristic: Callable[[Any, Any], float] | None = None, *, key: Key | None = None
) -> Puzzle:
    """A `SearchProblem` of Berkeley's CS 188, whose successors are (state, action, cost).

    heuristic: a function of a state and the problem, as the course writes one.
    key: a hashable identity, if states hold lists.
    """
    if not hasattr(problem, "getSuccessors"):
        raise TypeError(
            f"{type(problem).__name__} has no `getSuccessors`, so it is not one of Berkeley's problems"
        )
    return _puzzle(
        problem,
        start=problem.getStartState,
        is_goal=problem.isGoalState,
        successors=lambda state: [(action, to, cost) for to, action, cost in problem.getSuccessors(state)],
        heuristic=(lambda state: heuristic(state, problem)) if heuristic else None,
        key=key,
    )
