"""The bundled problems, which run at native speed and without the interpreter's lock."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._options import whole

File = str | os.PathLike[str]


class Problem:
    """One instance of a bundled problem. Its states and its actions are texts, as the command writes them."""

    def __init__(self, native: _native.Problem) -> None:
        self._native = native

    @property
    def name(self) -> str:
        """The problem's name, such as "tiles"."""
        return self._native.name

    @property
    def instance(self) -> str:
        """What rows call this instance."""
        return self._native.instance

    def __repr__(self) -> str:
        return f"<Problem {self.name} {self.instance}>"


def _text(name: str, value: Any) -> str:
    """An instance may be given as its cells, as rows of them, or as the text of each row."""
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, str) or not isinstance(value, Iterable):
        return "_" if value is None else str(value)
    parts = list(value)
    if any(isinstance(part, Iterable) and not isinstance(part, str) for part in parts):
        gap = "" if name == "grid" else " "
        rows = (row if isinstance(row, str) else gap.join(_text(name, it) for it in row) for row in parts)
        return "/".join(rows)
    texts = [_text(name, part) for part in parts]
    # No cell of a board has over two characters.
    are_rows = name in ("grid", "graph", "cover") or any(len(text) > 2 for text in texts)
    are_texts = all(isinstance(part, str) for part in parts)
    return ("/" if are_rows and are_texts and name != "permutation" else " ").join(texts)


def _options(problem: str, given: Mapping[str, Any]) -> list[tuple[str, str]]:
    """`from_` stands for `from`, which Python keeps for itself."""
    return [
        (name.rstrip("_").replace("_", "-"), "" if value is True else _text(problem, value))
        for name, value in given.items()
        if value is not None and value is not False
    ]


def problems(
    name: str, instances: Any = "", /, *, file: File | Iterable[File] = (), **options: Any
) -> list[Problem]:
    """Every instance in a text, or in one or more files. Otherwise it is as `problem`."""
    files = [os.fspath(it) for it in ([file] if isinstance(file, str | os.PathLike) else file)]
    if isinstance(instances, os.PathLike):
        instances, files = "", [os.fspath(instances), *files]
    text = _text(name, instances)
    if text and files:
        raise TypeError("give either an instance or a file")
    return [Problem(native) for native in _native.read(name, text, files, _options(name, options))]


def problem(name: str, instance: Any = "", /, *, file: File | Iterable[File] = (), **options: Any) -> Problem:
    """One instance, written as for the command, or read from a `file`.

    name: "eight-puzzle", "tiles", "queens", "sudoku", "cover", "grid", "graph", "permutation" or "pddl".
    options: the problem's own, such as `goal="snail"` or `definition="2x2x2"`.

    >>> problem("tiles", "1 2 3/4 5 6/7 _ 8")
    <Problem tiles 1 2 3/4 5 6/7 _ 8>
    """
    return _only(problems(name, instance, file=file, **options))


def _only(read: list[Problem]) -> Problem:
    if len(read) > 1:
        raise _native.InputError(f"there are {len(read)} instances: statewalk.problems reads them all")
    return read[0]


def pddl(domain: File, problem: File) -> Problem:
    """A planning task, from the paths of its two files."""
    return _only(problems("pddl", file=[domain, problem]))


def generate(
    name: str,
    size: int | str = "",
    /,
    *,
    count: int = 1,
    moves: int | None = None,
    seed: int = 0,
    **options: Any,
) -> list[Problem]:
    """Solvable instances: random ones, or ones that are so many random `moves` from a goal."""
    steps = None if moves is None else whole("moves", moves)
    number, seed = whole("count", count, least=1), whole("seed", seed)
    return list(map(Problem, _native.generate(name, str(size), number, steps, seed, _options(name, options))))


def register_planner(environment: Any = None) -> None:
    """Makes "statewalk" and "statewalk-opt" engines of `unified-planning`, by default in its global environment.

    The first finds some plan soon, and the second a cheapest one.
    """
    from unified_planning.environment import get_environment

    factory = get_environment(environment).factory
    for name, engine in (("statewalk", "Planner"), ("statewalk-opt", "OptimalPlanner")):
        if name not in factory.engines:
            factory.add_engine(name, f"{__package__}._planning", engine)
