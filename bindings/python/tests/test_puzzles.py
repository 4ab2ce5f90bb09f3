"""Puzzles in Python, against oracles."""

import itertools
import math
import random
from dataclasses import replace
from fractions import Fraction

import numpy
import pytest

import statewalk
from puzzles import OPTIMAL, STRATEGIES, Edges, Grid, Knapsack, Line, Tiles, assert_replays, changed
from statewalk import Search, check, distances, solve

COSTS = {
    "small": lambda draw: draw.randrange(10),
    "beyond floats": lambda draw: 2**60 + draw.randrange(10),
    "beyond their tolerance": lambda draw: 10**13 + draw.randrange(10),
    "mixed": lambda draw: draw.choice([draw.randrange(10), draw.randrange(40) / 4]),
}


def random_graph(seed, cost):
    """Its heuristic is admissible, and seldom consistent."""
    draw, nodes = random.Random(seed), "SGABCDE"
    puzzle = Edges([(draw.choice(nodes), draw.choice(nodes), cost(draw)) for _ in range(14)])
    known = puzzle.true_distances()
    for node in nodes:
        distance = known.get(node, math.inf)
        puzzle.estimates[node] = draw.choice([0, distance, max(0, distance - 1), min(distance, 2.5)])
    return puzzle, known


@pytest.mark.parametrize("cost", COSTS.values(), ids=COSTS)
def test_every_strategy_agrees_with_bellman_and_ford(cost):
    for seed in range(60):
        puzzle, known = random_graph(seed, cost)
        assert distances(puzzle, to_goals=True) == known
        for strategy in [*STRATEGIES, "weighted-astar:1"]:
            report = solve(puzzle, strategy)
            if "S" not in known:
                assert report.status == "unsolvable", (seed, strategy)
                continue
            assert_replays(puzzle, report)
            assert report.lower_bound <= known["S"], (seed, strategy)
            assert report.optimal or strategy not in OPTIMAL, (seed, strategy)
            assert report.cost == known["S"] or not report.optimal, (seed, strategy)


@pytest.mark.parametrize(
    ("step", "total"),
    [
        (3, 6),
        (3.0, 6),
        (True, 2),
        (numpy.int64(3), 6),
        (2**62 + 1, 2**63 + 2),
        (Fraction(1, 4), 0.5),
        (0.75, 1.5),
    ],
)
def test_a_whole_cost_is_an_exact_int(step, total):
    cost = solve(Edges([("S", "A", step), ("A", "G", step)], S=0.25)).cost
    assert (cost, type(cost)) == (total, type(total))


def test_a_large_bound_on_cost_is_exact():
    puzzle = Edges([("S", "G", 2**60 + 1)])
    assert [solve(puzzle, max_cost=2**60 + more).status for more in (0, 1)] == ["stopped", "solved"]


def test_infinity_is_a_dead_end_or_no_move():
    assert solve(Edges("S-A 1, A-B 1, S-G 9", A=math.inf)).expanded == 1
    assert solve(Edges("S-G inf")).status == "unsolvable"


def test_a_key_lets_states_be_lists_or_arrays():
    lists = changed(Tiles("231508467"), board=[2, 3, 1, 5, 0, 8, 4, 6, 7], key=tuple)
    report = solve(lists)
    assert (report.cost, report.end) == (22, [1, 2, 3, 4, 5, 6, 7, 8, 0])
    assert_replays(lists, report)

    class Lights:
        start, key = numpy.zeros(4, dtype=bool), staticmethod(numpy.ndarray.tobytes)

        def is_goal(self, lights):
            return lights.all()

        def successors(self, lights):
            return [(lamp, lights ^ (numpy.arange(4) == lamp), 1) for lamp in range(4)]

    assert (solve(Lights()).cost, len(distances(Lights()))) == (4, 16)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_symmetric_states_are_searched_once_and_the_path_is_real(strategy):
    mirrored = changed(Grid(5), key=lambda cell: tuple(sorted(cell)))
    assert_replays(mirrored, solve(mirrored, strategy))
    assert len(distances(mirrored)) == 15


def test_data_is_not_taken_for_an_optional_method():
    maze = changed(Grid(3), key=(1, 1), show=True, starts=[(2, 2)], layered=[1])
    assert solve(maze).cost == 4 and check(maze)


def test_a_heuristic_is_a_function_or_a_method_s_name():
    puzzle = Tiles("413726580")
    by_name, by_function = solve(puzzle, heuristic="misplaced"), solve(puzzle, heuristic=puzzle.misplaced)
    assert replace(by_name, seconds=0) == replace(by_function, seconds=0) and by_name.heuristic == "misplaced"
    assert solve(puzzle, heuristic="none").expanded > by_name.expanded
    assert not solve(changed(puzzle, may_overestimate=True)).optimal
    assert solve(puzzle, heuristic="none").optimal


def test_any_finds_a_real_solution():
    puzzle = Tiles("867254301")
    assert_replays(puzzle, solve(puzzle, any=True))
    assert solve(Grid(4), any=True, time_limit=60).optimal
    assert solve(puzzle, any=True, time_limit=60, improve=False).cost == solve(puzzle, any=True).cost


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_search_in_pieces_ends_as_an_unbroken_one(strategy):
    puzzle = changed(Tiles("413726580"), undirected=True, goals=[(1, 2, 3, 4, 5, 6, 7, 8, 0)])
    search, whole = Search(puzzle, strategy, max_depth=12), solve(puzzle, strategy, max_depth=12)
    assert search.report.expanded == 0
    while search.step() and search.run(max_expanded=3).reason == "the limit on expansions was reached":
        pass
    measured = {"seconds": 0, "bytes": 0, "improvements": []}
    assert replace(search.report, **measured) == replace(whole, **measured)


def test_leaving_the_events_loses_none():
    search = Search(Grid(3))
    one_at_a_time = list(iter(lambda: next(search.events(), None), None))
    assert one_at_a_time == list(Search(Grid(3)).events())
    assert one_at_a_time[0][:5] == ("start", (0, 0), None, 0, 4) and one_at_a_time[-1].kind == "goal"


def test_the_budget_of_a_search_is_that_of_each_run():
    search = Search(Line(), max_expanded=5)
    assert [search.run().expanded, search.run().expanded, search.run(max_expanded=1).expanded] == [5, 10, 11]
    assert search.run(max_expanded=None, time_limit=0.01).reason == "the time limit was reached"


def test_a_table_gives_distances_paths_and_a_perfect_heuristic():
    table = distances(Grid(4))
    assert table == {(x, y): x + y for x in range(4) for y in range(4)} and (4, 4) not in table
    assert table.histogram() == {0: 1, 1: 2, 2: 3, 3: 4, 4: 3, 5: 2, 6: 1}
    assert_replays(Grid(4), table.path((3, 3)))
    assert table.path((4, 4)) is None and table.estimate((4, 4)) == math.inf
    assert check(Grid(4), distances(Grid(4), to_goals=True).estimate).informedness == 1


def test_a_partial_table_says_so():
    table = distances(Line(), max_expanded=10)
    assert not table.complete and table[5] == 5 and 0 < table.estimate(99) <= 99


class Trip:
    """At each station, pay 2 or use some tokens. More tokens are never worse."""

    def start(self):
        return 0, 40

    def is_goal(self, state):
        return state[0] == 30

    def successors(self, state):
        station, tokens = state
        if station < 30:
            yield "pay", (station + 1, tokens), 2
            if tokens > station % 5:
                yield "tokens", (station + 1, tokens - 1 - station % 5), 0


def test_dominance_prunes_and_a_false_one_is_found():
    pruned = changed(
        Trip(), dominance_key=lambda state: state[0], dominates=lambda one, other: one[1] >= other[1]
    )
    plain, report = solve(Trip()), Search(pruned).run()
    assert (report.cost, report.optimal) == (plain.cost, True) and check(pruned)
    assert 0 < report.dominated and report.expanded == solve(pruned).expanded < plain.expanded
    finding = check(changed(pruned, dominates=lambda one, other: one[1] <= other[1])).findings[0]
    assert finding.kind == "false-dominance" and finding.state[0] == finding.other[0]


@pytest.mark.parametrize("strategy", [None, "astar", "branch-and-bound", "auto"])
def test_rewards_agree_with_trying_every_load(strategy):
    for seed in range(20):
        draw, unit = random.Random(seed), [1, 0.25][seed % 2]
        items = [(draw.randint(1, 9), draw.randint(-3, 9) * unit) for _ in range(7)]
        loads = [load for size in range(8) for load in itertools.combinations(items, size)]
        best = max(
            sum(value for _, value in load) for load in loads if sum(weight for weight, _ in load) <= 15
        )
        knapsack = Knapsack(15, items)
        if seed % 4 > 1:
            changed(
                knapsack,
                dominance_key=lambda state: state[0],
                dominates=lambda one, other: one[1] >= other[1],
            )
        for report in solve(knapsack, strategy), Search(knapsack, strategy).run():
            assert (report.objective, report.bound, report.optimal, report.cost) == (best, best, True, None)
            assert sum(items[item][1] for item in report.actions if item is not None) == best
            assert [state[0] for state in report.states] == [*range(8)]
            assert unit != 1 or type(report.objective) is int


def test_rewards_are_checked_and_traced_in_their_own_terms():
    knapsack = Knapsack(5, [(3, 4), (3, 5), (2, 1)])
    assert check(knapsack) and "Solved with objective 6 (optimal)" in repr(statewalk.trace(knapsack, "astar"))
    assert [event.g for event in Search(knapsack, "astar").events() if event.kind == "goal"] == [6]
    assert check(changed(knapsack, bound=lambda _: 0)).findings[0].kind == "underestimate"


def test_a_cycle_that_gains_is_an_error():
    with pytest.raises(statewalk.SearchError, match="without end"):
        solve(changed(Knapsack(0, []), layered=False, bound=None, moves=lambda state: [("again", state, 1)]))


class Aima:
    """What aima-python's problems have, in its third edition."""

    initial = 1

    def actions(self, n):
        return ["+1", "*2"] if n < 10 else []

    def result(self, n, action):
        return n + 1 if action == "+1" else n * 2

    def goal_test(self, n):
        return n == 10

    def path_cost(self, so_far, _n, action, _following):
        return so_far + (1 if action == "+1" else 2)

    def h(self, node):
        return int(node.state != 10)


def test_a_problem_of_aima_is_taken_as_it_is():
    report = solve(statewalk.from_aima(Aima()))
    assert (report.problem, report.cost, report.states) == ("Aima", 6, [1, 2, 4, 5, 10])
    assert solve(statewalk.from_aima(Aima(), h=lambda node: math.inf)).cost == 6
    fourth = changed(Aima(), goal_test=None, is_goal=lambda n: n == 10, action_cost=lambda *_: 1)
    assert solve(statewalk.from_aima(fourth)).cost == 4
    with pytest.raises(ValueError, match="path_cost"):
        solve(statewalk.from_aima(changed(Aima(), path_cost=lambda so_far, *_: max(so_far, 3))))
    with pytest.raises(TypeError, match="from_aima"):
        solve(Aima())


class Berkeley:
    goal = (2, 1)

    def getStartState(self):
        return 0, 0

    def isGoalState(self, cell):
        return cell == self.goal

    def getSuccessors(self, cell):
        return [((cell[0] + 1, cell[1]), "East", 1), ((cell[0], cell[1] + 1), "North", 2)]


def test_a_problem_of_berkeley_is_taken_as_it_is():
    report = solve(statewalk.from_berkeley(Berkeley(), lambda cell, problem: int(cell != problem.goal)))
    assert (report.cost, sorted(report.actions)) == (4, ["East", "East", "North"]) and report.evaluated
    with pytest.raises(TypeError, match="from_berkeley"):
        solve(Berkeley())


@pytest.mark.parametrize("value", [True, 1, lambda: True])
def test_a_flag_is_set_by_any_true(value):
    assert not statewalk.solve(changed(Line(3), may_overestimate=value)).optimal


def test_the_heuristic_none_drops_a_bound():
    too_low = changed(Knapsack(3, [(2, 2), (2, 3)]), bound=lambda _: 1 / 0)
    assert statewalk.solve(too_low, heuristic="none").objective == 3


def test_a_move_that_loses_everything_is_no_move():
    assert statewalk.solve(Knapsack(3, [(1, -math.inf), (2, 3)])).objective == 3


@pytest.mark.parametrize("mistake", [{"heuristic": abs}, {"may_overestimate": True}])
def test_rewards_have_no_heuristic(mistake):
    with pytest.raises(TypeError, match="bound"):
        statewalk.solve(changed(Knapsack(3, []), **mistake))
