"""Comparisons and traces, which a notebook shows as pages."""

from __future__ import annotations

import html
import os
import platform
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _messages, _native
from ._options import Options, whole
from ._requests import AnyProblem, Request
from ._rules import Heuristics

if TYPE_CHECKING:
    from typing_extensions import Unpack

USUAL_EVENTS = 50_000
FRAME_PIXELS = 680


def _frame(title: str, page: str) -> str:
    """A sandbox keeps the page's script and styles from the notebook, and from other pages in it."""
    return (
        f'<iframe title="{html.escape(title)}" sandbox="allow-scripts allow-downloads" allowfullscreen '
        f'style="width:100%;height:{FRAME_PIXELS}px;border:0" srcdoc="{html.escape(page)}"></iframe>'
    )


def _format_of(path: str | os.PathLike[str], formats: dict[str, str]) -> str:
    for ending, name in formats.items():
        if os.fspath(path).lower().endswith(ending):
            return name
    raise ValueError(f"the name of {os.fspath(path)} must end in one of {', '.join(formats)}")


class Comparison(list[dict[str, Any]]):
    """A row for each run, with the fields of a `Report` and its path as text. `pandas.DataFrame` takes it.

    A notebook shows it as a page of tables and plots, and `print` as a table.
    """

    _summary: _native.Summary
    _title: str
    _facts: list[tuple[str, str]]

    def __str__(self) -> str:
        return self._summary.text()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain list of the rows."""
        return list, (list(self),)

    def html(self) -> str:
        """The page, which needs no other file."""
        return self._summary.html(self._title, self._facts)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page as `.html`, or its plots as `.svg`, whole or not at all."""
        is_plot = _format_of(path, {".html": "html", ".htm": "html", ".svg": "svg"}) == "svg"
        _native.save(path, self._summary.svg() if is_plot else self.html())

    def _repr_html_(self) -> str:
        return _frame(self._title, self.html())

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))


def compare(
    problems: AnyProblem | Iterable[AnyProblem] | Mapping[str, AnyProblem],
    strategies: str | Iterable[str] | None = None,
    heuristics: Heuristics = None,
    *,
    repeat: int | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Runs each informed strategy with each heuristic, and each uninformed one once, on each problem.

    problems: one, or several, or a mapping from their names to them.
    strategies: names, or "all". By default they are dfs, bfs, best-first and astar.
    heuristics: functions, names, or a mapping from names to functions.
    repeat: times each run so often, and keeps the median.

    Each run has 10 seconds, unless there is a `time_limit`. It warns of two runs that cannot both be right.
    """
    repeats = None if repeat is None else whole("repeat", repeat, least=1)
    named = _named(problems)
    if isinstance(strategies, Iterable) and not isinstance(strategies, str):
        strategies = list(strategies)
    if isinstance(heuristics, Iterable) and not isinstance(heuristics, str | Mapping):
        heuristics = list(heuristics)
    rows, summary = Comparison(), _native.Summary()
    for number, (name, problem) in enumerate(named, start=1):
        request = Request(problem, options, Options)
        if name is None:
            name = request.native.instance + (f" {number}" if request.rules and len(named) > 1 else "")
        names = (request.strategies(strategies), request.heuristics(heuristics))
        rows += summary.compare(request.native, name, names, repeats, request.settings)
    for disagreement in summary.disagreements():
        _messages.warn(disagreement)
    given = ", ".join(f"{name}={value}" for name, value in options.items())
    rows._summary, rows._title = summary, f"Strategies on {request.native.name}"
    rows._facts = [
        ("version", f"statewalk {_native.VERSION}, Python {platform.python_version()}"),
        ("options", given or "none"),
    ]
    return rows


def _named(problems: Any) -> list[tuple[str | None, Any]]:
    if hasattr(problems, "start") or hasattr(problems, "starts") or not isinstance(problems, Iterable):
        return [(None, problems)]
    if isinstance(problems, Mapping):
        named: list[tuple[str | None, Any]] = [(str(name), it) for name, it in problems.items()]
    else:
        named = [(None, problem) for problem in problems]
    if not named:
        raise ValueError("there is no problem to compare strategies on")
    return named


class Trace:
    """A recording of one search, or of two side by side. A notebook plays it, and `print` gives its table."""

    def __init__(self, traces: _native.Traces) -> None:
        self._traces = traces

    def __repr__(self) -> str:
        return "\n".join(self._traces.verdicts())

    def __str__(self) -> str:
        return self._traces.render("text")

    @property
    def is_cut(self) -> bool:
        """Whether a search had more events than `max_events`."""
        return self._traces.is_cut

    def html(self) -> str:
        """The page that plays it, which needs no other file."""
        return self._traces.render("html")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it whole or not at all: as `.html`, `.txt`, Graphviz's `.dot`, or Posthoc's `.trace.json`."""
        formats = {".html": "html", ".htm": "html", ".txt": "text", ".dot": "dot", ".trace.json": "posthoc"}
        _native.save(path, self._traces.render(_format_of(path, formats)))

    def _repr_html_(self) -> str:
        return _frame("A search, step by step", self.html())


def trace(
    problem: AnyProblem,
    strategy: str | Iterable[str] | None = None,
    heuristic: Heuristics = None,
    *,
    max_events: int = USUAL_EVENTS,
    **options: Unpack[Options],
) -> Trace:
    """Records the real search, until it has had `max_events`. Two strategies, or two heuristics, play side by side."""
    request = Request(problem, options, Options)
    names = (request.strategies(strategy), request.heuristics(heuristic))
    return Trace(_native.Traces(request.native, names, whole("max_events", max_events), request.settings))
