"""Testing a puzzle's contracts and its heuristic."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ._options import Budget, Heuristic
from ._requests import AnyProblem, Request

if TYPE_CHECKING:
    from typing_extensions import Unpack

# All of the 8-puzzle fits, and an endless space takes seconds.
USUAL_STATES = 250_000
VERDICTS = {True: "yes", False: "no", None: "not established, though no counterexample was seen"}


class Finding(NamedTuple):
    """A smallest example of one kind of fault, such as "overestimate" or "inconsistency".

    `path` holds the actions that lead to `state`. `other` is the second state involved, if there is one.
    """

    kind: str
    state: Any
    detail: str
    other: Any
    path: list[Any]


@dataclass(frozen=True, repr=False)
class Check:
    """What `check` established. It is true if no fault was found, and every finding is real.

    states, reason: how many states were seen, and why some may be unseen.
    admissible, consistent: `None` if a partial walk could not establish it.
    informedness: the mean of the estimate over the true cost.
    """

    heuristic: str
    states: int
    reason: str | None
    admissible: bool | None
    consistent: bool | None
    informedness: float | None
    findings: list[Finding]
    _drawings: list[list[str]] = field(compare=False)

    @property
    def complete(self) -> bool:
        """Whether every reachable state was seen."""
        return self.reason is None

    def __bool__(self) -> bool:
        return not self.findings

    def __repr__(self) -> str:
        lines = [
            f"all {self.states:,} reachable states were seen"
            if self.complete
            else f"only {self.states:,} states were seen: {self.reason}",
            f"heuristic: {self.heuristic}",
            f"admissible: {VERDICTS[self.admissible]}",
            f"consistent: {VERDICTS[self.consistent]}",
        ]
        if self.informedness is not None:
            lines.append(f"informed: h is {self.informedness:.0%} of the true cost on average")
        for finding, drawings in zip(self.findings, self._drawings, strict=True):
            lines += [f"{finding.kind}: {finding.detail}", *map(_labelled, ("  at ", "  and "), drawings)]
        if not self.findings:
            lines.append("no faults" if self.complete else "no faults in the states seen")
        return "\n".join(lines)


def _labelled(label: str, drawing: str) -> str:
    return label.ljust(6) + drawing.replace("\n", "\n" + " " * 6)


def check(problem: AnyProblem, heuristic: Heuristic | None = None, **budget: Unpack[Budget]) -> Check:
    """Walks the reachable states, works out their true distances, and holds the heuristic against those.

    It tests `key`, `predecessors`, dominance, a bound and the flags too. With rules in Python, it expands
    250,000 states unless it is given `max_expanded` or `time_limit`.
    """
    request = Request(problem, budget, Budget, None, heuristic)
    if request.rules and not {"max_expanded", "time_limit"} & budget.keys():
        request.settings.max_expanded = USUAL_STATES
    fields = request.native.check(request.settings)
    fields["findings"] = [Finding(*finding) for finding in fields["findings"]]
    draw = request.rules.drawing if request.rules else str
    drawings = [
        [draw(it.state), *([] if it.other is None else [draw(it.other)])] for it in fields["findings"]
    ]
    return Check(**fields, _drawings=drawings)
