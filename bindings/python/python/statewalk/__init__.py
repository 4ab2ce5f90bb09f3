"""State-space search: describe a puzzle once, and every strategy solves it.

>>> import statewalk
>>> class Doubling:
...     def start(self): return 1
...     def is_goal(self, n): return n == 100
...     def successors(self, n): return [("+1", n + 1, 1), ("*2", n * 2, 1)]
>>> report = statewalk.solve(Doubling())
>>> report.cost, report.optimal, report.states
(8, True, [1, 2, 3, 6, 12, 24, 25, 50, 100])

A puzzle is any object with those three methods. `Puzzle` lists the optional ones, and `Options` the keywords.
"""

from . import _exiting as _exiting
from ._bundled import Problem, generate, pddl, problem, problems, register_planner
from ._checking import Check, Finding, check
from ._courses import from_aima, from_berkeley
from ._distances import Distances, distances
from ._graphs import Graph
from ._native import VERSION as __version__
from ._native import InputError, SearchError
from ._options import Budget, Limits, Options
from ._pages import Comparison, Trace, compare, trace
from ._results import Count, Event, Path, Report
from ._rules import Puzzle, Rewards
from ._solving import Search, count, paths, solutions, solve

__all__ = [
    "Budget",
    "Check",
    "Comparison",
    "Count",
    "Distances",
    "Event",
    "Finding",
    "Graph",
    "InputError",
    "Limits",
    "Options",
    "Path",
    "Problem",
    "Puzzle",
    "Report",
    "Rewards",
    "Search",
    "SearchError",
    "Trace",
    "__version__",
    "check",
    "compare",
    "count",
    "distances",
    "from_aima",
    "from_berkeley",
    "generate",
    "paths",
    "pddl",
    "problem",
    "problems",
    "register_planner",
    "solutions",
    "solve",
    "trace",
]
