"""statewalk as an engine of `unified-planning`."""

from typing import Any

from unified_planning.engines import Engine, OptimalityGuarantee, PlanGenerationResult
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.mixins import OneshotPlannerMixin
from unified_planning.engines.results import LogLevel, LogMessage
from unified_planning.io import PDDLWriter
from unified_planning.model import ProblemKind
from unified_planning.plans import ActionInstance, SequentialPlan

from . import _bundled, _messages
from ._results import Report
from ._solving import solve

FEATURES = """
    ACTION_BASED FLAT_TYPING HIERARCHICAL_TYPING
    NEGATIVE_CONDITIONS DISJUNCTIVE_CONDITIONS EXISTENTIAL_CONDITIONS UNIVERSAL_CONDITIONS EQUALITIES
    CONDITIONAL_EFFECTS FORALL_EFFECTS STATIC_FLUENTS_IN_BOOLEAN_ASSIGNMENTS FLUENTS_IN_BOOLEAN_ASSIGNMENTS
    PLAN_LENGTH ACTIONS_COST STATIC_FLUENTS_IN_ACTIONS_COST UNDEFINED_INITIAL_NUMERIC
    INT_NUMBERS_IN_ACTIONS_COST REAL_NUMBERS_IN_ACTIONS_COST
"""


class Planner(Engine, OneshotPlannerMixin):  # type: ignore[misc]
    """Finds some plan soon. Its parameters are the keywords of `statewalk.solve`."""

    name = "statewalk"
    is_optimal = False

    def __init__(self, **options: Any) -> None:
        Engine.__init__(self)
        OneshotPlannerMixin.__init__(self)
        self._options = {"any": not self.is_optimal and "strategy" not in options} | options

    @staticmethod
    def supported_kind() -> ProblemKind:
        return ProblemKind(FEATURES.split(), version=2)

    @staticmethod
    def supports(problem_kind: ProblemKind) -> bool:
        return bool(problem_kind <= Planner.supported_kind())

    @classmethod
    def satisfies(cls, optimality_guarantee: OptimalityGuarantee) -> bool:
        return cls.is_optimal or optimality_guarantee == OptimalityGuarantee.SATISFICING

    def _solve(
        self, problem: Any, heuristic: Any = None, timeout: float | None = None, output_stream: Any = None
    ) -> PlanGenerationResult:
        if heuristic is not None:
            _messages.warn("statewalk derives its heuristic from the task, and ignores the one given")
        writer = PDDLWriter(problem, rewrite_bool_assignments=True)
        task = _bundled.problem("pddl", writer.get_domain() + writer.get_problem())
        options: dict[str, Any] = {"time_limit": timeout, "improve": False} | self._options
        report = solve(task, **options)
        if output_stream is not None:
            output_stream.write(f"{report}\n")
        steps = (map(writer.get_item_named, action.strip("()").split()) for action in report.actions or [])
        instances = [ActionInstance(action, objects) for action, *objects in steps]
        return PlanGenerationResult(
            _status(report, has_metric=bool(problem.quality_metrics)),
            None if report.actions is None else SequentialPlan(instances, problem.environment),
            self.name,
            metrics={"engine_internal_time": str(report.seconds), "expanded": str(report.expanded)},
            log_messages=[LogMessage(LogLevel.INFO, report.reason)] if report.reason else [],
        )


class OptimalPlanner(Planner):
    """Finds a cheapest plan."""

    name = "statewalk-opt"
    is_optimal = True


def _status(report: Report, has_metric: bool) -> Status:
    if report.actions is not None:
        return Status.SOLVED_OPTIMALLY if report.optimal and has_metric else Status.SOLVED_SATISFICING
    if report.status == "unsolvable":
        return Status.UNSOLVABLE_PROVEN
    limits = {"the time limit was reached": Status.TIMEOUT, "the memory limit was reached": Status.MEMOUT}
    return limits.get(report.reason or "", Status.UNSOLVABLE_INCOMPLETELY)
