"""What a puzzle in Python has, and its methods as the native half calls them."""

import inspect
import itertools
import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Protocol

from . import _memory, _messages
from ._options import Heuristic

Method = Callable[..., Any]
Heuristics = Heuristic | Iterable[Heuristic] | Mapping[str, Heuristic] | None

NO_HEURISTIC = (
    "a puzzle with rewards has no heuristic: give it a method bound(state), "
    "which is never less than what can still be gained"
)


class Puzzle(Protocol):
    """A state space. No base class is needed, and a state is any hashable object that no move changes.

    These are optional:

    heuristic(state): an estimate of the cost to a goal, or `math.inf` for a dead end.
    key(state): a hashable identity, if states are lists or arrays, or symmetric ones are to be searched once.
    show(state): a text, or rows of cells, for traces and findings.
    starts(): every start, in place of `start`.
    goals(), predecessors(state): every goal, and tuples (earlier state, cost), for searching backwards.
    dominates(state, other), dominance_key(state): whether a state is at least as good as another with its key.
    equal_steps, undirected, layered, may_overestimate: set one to `True` if it holds.
    """

    def start(self) -> Any:
        """Where the search begins."""

    def is_goal(self, state: Any, /) -> bool | None:
        """Whether the state ends the search."""

    def successors(self, state: Any, /) -> Iterable[tuple[Any, Any, float]]:
        """Each move as (action, next state, cost), in a fixed order. No cost is negative."""


class Rewards(Protocol):
    """A state space in which moves gain something, and the most is wanted.

    `bound(state)` is optional: the most that can still be gained, or more. So are `key`, `show`, `dominates`,
    `dominance_key` and `layered`, as in a `Puzzle`.
    """

    def start(self) -> Any:
        """Where the search begins, with nothing gained."""

    def may_stop(self, state: Any, /) -> bool | None:
        """Whether a solution may end here."""

    def moves(self, state: Any, /) -> Iterable[tuple[Any, Any, float]]:
        """Each move as (action, next state, gain). A loss is a negative gain."""


def _method(puzzle: object, name: str) -> Method | None:
    """Data of that name, such as a maze's `key`, is the puzzle's own affair."""
    found = getattr(puzzle, name, None)
    return found if callable(found) else None


def _value(found: Any) -> Any:
    return found() if callable(found) else found


def _refusal(puzzle: object, lacking: str) -> TypeError:
    name = type(puzzle).__name__
    if hasattr(puzzle, "route"):
        return TypeError("a graph needs a query: write graph.route(start, goal)")
    if hasattr(puzzle, "is_directed"):
        return TypeError("for a graph of networkx, write statewalk.Graph(graph).route(start, goal)")
    if hasattr(puzzle, "getSuccessors"):
        return TypeError(f"{name} is one of Berkeley's problems: write statewalk.from_berkeley(problem)")
    if hasattr(puzzle, "initial") and hasattr(puzzle, "result"):
        return TypeError(f"{name} is one of AIMA's problems: write statewalk.from_aima(problem)")
    return TypeError(
        f"{name} has no method `{lacking}`. A puzzle needs start(), successors(state) and is_goal(state); "
        "with rewards, start(), moves(state) and may_stop(state)"
    )


class Rules:
    """A puzzle's methods, with `None` for each that it lacks. With rewards, the goals are where it may stop."""

    weigh = staticmethod(_memory.weigh)
    word = str

    def __init__(self, puzzle: Any) -> None:
        if isinstance(puzzle, type):
            raise TypeError(f"{puzzle.__name__} is a class: give an instance, as in {puzzle.__name__}()")
        self.puzzle, self.name = puzzle, type(puzzle).__name__
        self.has_rewards = not _method(puzzle, "successors") and bool(_method(puzzle, "may_stop"))
        self.successors = self._required("moves" if self.has_rewards else "successors")
        self.is_goal = self._required("may_stop" if self.has_rewards else "is_goal")
        if inspect.isgeneratorfunction(self.is_goal):
            raise TypeError("the test for a goal must return True or False, and not yield it")
        self.starts = self._starts()
        self.key, self.show = _method(puzzle, "key"), _method(puzzle, "show")
        self.equal_steps, self.layered, self.may_overestimate = map(
            self._is_set, ("equal_steps", "layered", "may_overestimate")
        )
        self.dominates, self.dominance_key = _method(puzzle, "dominates"), _method(puzzle, "dominance_key")
        if self.dominates and not self.dominance_key:
            raise TypeError("`dominates` needs dominance_key(state): what states must share to be compared")
        if self.dominance_key and not self.dominates:
            raise TypeError("`dominance_key` needs dominates(state, other): whether one is at least as good")
        predecessors = self._predecessors()
        self.goals = self._goals() if predecessors else []
        self.predecessors = predecessors if self.goals else None
        if self.has_rewards and (self.may_overestimate or _method(puzzle, "heuristic")):
            raise TypeError(NO_HEURISTIC)
        self.heuristics: list[tuple[str, Method]] = []
        usual = "bound" if self.has_rewards else "heuristic"
        if method := _method(puzzle, usual):
            self.heuristics.append(("bound" if self.has_rewards else "default", method))
        elif getattr(puzzle, "heuristic", None) is not None:
            raise TypeError(f"{self.name}.heuristic must be a method that takes a state")

    def _is_set(self, flag: str) -> bool:
        """Other data of that name, such as a list, is the puzzle's own affair."""
        value = _value(getattr(self.puzzle, flag, None))
        return isinstance(value, Hashable) and value in {True}

    def _required(self, name: str) -> Method:
        if method := _method(self.puzzle, name):
            return method
        raise _refusal(self.puzzle, name)

    def _starts(self) -> list[Any]:
        if not _method(self.puzzle, "starts") and hasattr(self.puzzle, "start"):
            start = _value(self.puzzle.start)
            if start is None:
                raise TypeError("`start` gave None: return the first state")
            return [start]
        if not hasattr(self.puzzle, "starts"):
            raise _refusal(self.puzzle, "start")
        starts = list(_value(self.puzzle.starts))
        if not starts or (self.has_rewards and len(starts) > 1):
            raise ValueError(f"`starts` gave {len(starts)} states: a puzzle needs some, and with rewards one")
        return starts

    def _goals(self) -> list[Any]:
        """A search backwards from the wrong states would call the puzzle unsolvable."""
        given = _value(self.puzzle.goals)
        goals = list(given) if isinstance(given, Iterable) else None
        if goals is None or not all(map(self.is_goal, goals)):
            raise ValueError(f"`goals` must list states that `is_goal` accepts, not {reprlib.repr(given)}")
        return goals

    def _predecessors(self) -> Method | None:
        if self.has_rewards or not hasattr(self.puzzle, "goals"):
            return None
        if self._is_set("undirected") and not _method(self.puzzle, "predecessors"):
            successors = self.successors
            return lambda state: (move[1:] for move in successors(state))
        return _method(self.puzzle, "predecessors")

    def require_predecessors(self, purpose: str) -> None:
        if not self.predecessors:
            raise TypeError(
                f"{purpose} needs goals(), and either predecessors(state) that yields (earlier state, cost) "
                "or `undirected = True`"
            )

    def offer(self, heuristic: Heuristic, name: str | None = None) -> str:
        """Makes a function, or the puzzle's method of some name, one of the heuristics. Returns its name."""
        taken = {"none", *(known.lower() for known, _ in self.heuristics)}
        if isinstance(heuristic, str):
            method = _method(self.puzzle, heuristic.replace("-", "_"))
            if heuristic.lower() in taken or not method:
                return heuristic
            return self.offer(method, name or heuristic)
        if not callable(heuristic):
            raise TypeError(f"a heuristic is a function of a state, or a name, not {reprlib.repr(heuristic)}")
        if self.has_rewards:
            raise TypeError(NO_HEURISTIC)
        base = name or str(getattr(heuristic, "__name__", "heuristic")).strip("<>")
        numbered = (f"{base}-{number}" for number in itertools.count(2))
        name = next(it for it in itertools.chain([base], numbered) if it.lower() not in taken)
        self.heuristics.append((name, heuristic))
        return name

    def picture(self, state: Any) -> str | list[list[str]]:
        shown = self.show(state) if self.show else str(state)
        if isinstance(shown, str):
            return shown
        try:
            return [["" if cell is None else str(cell) for cell in row] for row in shown]
        except TypeError:
            raise TypeError(
                f"`show` must return a text or rows of cells, not {reprlib.repr(shown)}"
            ) from None

    def line(self, state: Any) -> str:
        picture = self.picture(state)
        if isinstance(picture, str):
            return "/".join(picture.splitlines())
        return "/".join(" ".join(cell or "_" for cell in row) for row in picture)

    def drawing(self, state: Any) -> str:
        picture = self.picture(state)
        if isinstance(picture, str):
            return picture
        width = max((len(cell) for row in picture for cell in row), default=0)
        return "\n".join(" ".join((cell or ".").rjust(width) for cell in row) for row in picture)

    @staticmethod
    def features(key: Any) -> list[int]:
        """What `novelty` looks for: the parts of a key, each with its place."""
        if isinstance(key, frozenset):
            return [hash(part) for part in key]
        places = enumerate(key) if isinstance(key, tuple | str | bytes) else ()
        return [hash((place, part % 1024 if isinstance(part, int) else part)) for place, part in places]

    @staticmethod
    def question_order(state: Any, action: Any, following: Any) -> None:
        """Three things in another order would be searched as a puzzle that nobody meant."""
        is_bare_state = isinstance(state, tuple | list) and len(state) == 3
        if type(following) is not type(state) and (type(action) is type(state) or is_bare_state):
            _messages.warn(
                f"the first move leads from {reprlib.repr(state)} to {reprlib.repr(following)}, by the action "
                f"{reprlib.repr(action)}. If that is not meant, yield (action, next state, cost) in this order"
            )
