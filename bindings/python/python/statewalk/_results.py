"""What searches and counts give."""

import reprlib
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

_BRIEF = reprlib.Repr()
_BRIEF.maxlist, _BRIEF.maxstring = 40, 200


class Path(NamedTuple):
    """`actions[i]` leads from `states[i]` to `states[i + 1]`."""

    states: list[Any]
    actions: list[Any]
    cost: float


@dataclass(frozen=True, repr=False)
class Report:
    """How a run ended, and what it took. The fields have the names of the command's.

    status: "solved", "unsolvable" or "stopped". `reason` says why it is not solved, or not to be trusted.
    cost, actions, states, end: those of the best solution found, or `None`. A whole cost is an exact `int`.
    optimal: whether this run guarantees that none is cheaper, given an admissible heuristic.
    lower_bound: no solution is cheaper than this.
    objective, bound: with rewards, what the best solution gains, and what none can beat.
    closest: if it was stopped, the path to the state with the least estimate.
    improvements: the seconds at which an anytime strategy found each better solution, and its cost or objective.
    drawing: with `show=True`, the solution drawn as text.
    """

    problem: str
    instance: str
    strategy: str
    heuristic: str
    status: Literal["solved", "unsolvable", "stopped"]
    reason: str | None
    cost: float | None
    actions: list[Any] | None
    states: list[Any] | None
    end: Any
    lower_bound: float | None
    optimal: bool
    objective: float | None
    bound: float | None
    closest: Path | None
    improvements: list[tuple[float, float]]
    drawing: str | None
    expanded: int
    expanded_before_last_layer: int | None
    generated: int
    evaluated: int
    duplicates: int
    dominated: int
    reopened: int
    peak_frontier: int
    bytes: int
    seconds: float
    line: int | None
    title: str | None

    def __repr__(self) -> str:
        names = ("status", "reason", "cost", "objective", "optimal", "strategy", "expanded", "actions")
        known = [name for name in names if getattr(self, name) is not None]
        return f"Report({', '.join(f'{name}={_BRIEF.repr(getattr(self, name))}' for name in known)})"


def report(fields: dict[str, Any]) -> Report:
    fields["closest"] = fields["closest"] and Path(*fields["closest"])
    return Report(**fields)


@dataclass(frozen=True)
class Count:
    """How many solutions a constraint problem has, or how many cheapest paths any other has.

    status: "counted", or "stopped" for some `reason`. `solutions` is then a lower bound, or `None`.
    cost, states: what each path costs, and how many states lie on any of them.
    """

    status: Literal["counted", "stopped"]
    solutions: int | None
    reason: str | None
    seconds: float
    cost: float | None = None
    states: int | None = None
    heuristic: str | None = None
    method: str | None = None


class Event(NamedTuple):
    """Something that happened to one node of the search tree.

    kind: "start", "expand", "generate", "duplicate", "improve", "reopen", "dead-end", "goal", and so on.
    g, h: the cost so far and the estimate, which is `None` at a dead end. With rewards, `g` is the gain so far.
    id, parent: the node and its parent, counted from 1. A node that was made during `run` has 0.
    threshold: for "pass" and "back-up", the new limit or the new f.
    beaten_by: for "dominated", the node that beat it.
    backward: whether it belongs to the backward side of a bidirectional search.
    """

    kind: str
    state: Any
    action: Any
    g: float
    h: float | None
    id: int
    parent: int | None
    threshold: float | None
    beaten_by: int | None
    backward: bool
