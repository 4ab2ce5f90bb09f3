"""The keywords that several functions take."""

import difflib
import math
import numbers
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

Heuristic = str | Callable[[Any], float]

MOST_THREADS = 1024
GREATEST_WHOLE = 2**64 - 1
CYCLES = ("table", "path", "undo")


class Budget(TypedDict, total=False):
    """What a run may spend. Zero means zero, and `None` no limit.

    time_limit: seconds.
    max_expanded: states expanded.
    memory_limit: MiB, 4096 by default. It counts Python's states too.
    """

    time_limit: float | None
    max_expanded: int | None
    memory_limit: float | None


class Limits(Budget, total=False):
    """A `Budget`, and how far a search may look.

    max_depth: the most steps in a path.
    max_cost: the greatest cost of a path.
    """

    max_depth: int | None
    max_cost: float | None


class Options(Limits, total=False):
    """`Limits`, and how to search.

    cycles: how a depth-first strategy recognises a repeated state.
    threads: for a bundled problem, the threads of one search; 1 by default.
    seed: fixes anything random; 0 by default.
    """

    cycles: Literal["table", "path", "undo"] | None
    threads: int | None
    seed: int


@dataclass
class Settings:
    """The keywords of one request, checked for the native half."""

    strategy: str | None = None
    heuristic: str | None = None
    time_limit: float | None = None
    max_expanded: int | None = None
    memory_limit: float | None = 4096
    max_depth: int | None = None
    max_cost: float | None = None
    cycles: str | None = None
    threads: int | None = None
    seed: int = 0

    @property
    def cost_bound(self) -> str | None:
        """As text, since a float would round a large whole number."""
        return None if self.max_cost is None else str(self.max_cost)


def whole(name: str, value: Any, least: int = 0) -> int:
    """It may be written as `1e6` or `math.inf` too."""
    if amount(name, value) < least or (value < math.inf and value != int(value)):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}")
    return int(min(value, GREATEST_WHOLE))


def amount(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not operator.ge(value, 0):
        raise ValueError(f"{name} must be 0 or more, not {value!r}")
    return min(operator.index(value), 2**128) if isinstance(value, numbers.Integral) else float(value)


def strategy_name(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f'a strategy is a name such as "astar", not {value!r}')
    return value


def checked(name: str, value: Any) -> Any:
    match name:
        case "time_limit" | "memory_limit" | "max_cost":
            return amount(name, value)
        case "threads":
            return min(whole(name, value, least=1), MOST_THREADS)
        case "cycles" if value not in CYCLES:
            raise ValueError(f"cycles must be one of {CYCLES}, not {value!r}")
        case "cycles":
            return value
    return whole(name, value)


def settings(given: Mapping[str, Any], offered: type, strategy: str | None = None) -> Settings:
    """`offered` is the class that lists the keywords of the caller."""
    made, names = Settings(None if strategy is None else strategy_name(strategy)), offered.__annotations__
    for name, value in given.items():
        if name not in names:
            near = difflib.get_close_matches(name, names, n=1)
            advice = f"did you mean {near[0]}?" if near else f"it takes {', '.join(names)}"
            raise TypeError(f"this function has no option {name}; {advice}")
        if value is not None or name != "seed":
            setattr(made, name, None if value is None else checked(name, value))
    return made
