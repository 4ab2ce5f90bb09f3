"""Small cases that other search libraries have got wrong."""

import math
import threading

import pytest

import statewalk
from puzzles import OPTIMAL, STRATEGIES, Edges, Grid, Line, Tiles, changed
from statewalk import Search, check, count, solve


def expanded(puzzle, strategy):
    return "".join(event.state for event in Search(puzzle, strategy).events() if event.kind == "expand")


@pytest.mark.parametrize("more", ["", ", A-S 0"])
def test_an_inconsistent_heuristic_reopens_a_state(more):
    puzzle = Edges("S-A 1, S-B 4, A-B 1, B-G 5" + more, A=6)
    assert {solve(puzzle, strategy).cost for strategy in OPTIMAL} == {7}
    assert expanded(puzzle, "astar") == "SBAB"


def test_a_cheaper_path_replaces_one_that_waits_with_an_observer_or_without():
    puzzle = Edges("S-A 7, S-B 1, B-A 2, A-G 1, S-G 6")
    watched = Search(puzzle)
    assert "improve" in [event.kind for event in watched.events()]
    assert watched.report.cost == solve(puzzle).cost == 4


def test_the_checker_names_an_overestimate():
    puzzle = Edges("S-A 1, A-G 1, S-G 5", A=10)
    finding = check(puzzle).findings[0]
    assert (finding.kind, finding.state, finding.path) == ("overestimate", "A", [("S", "A", 1)])
    assert "10" in finding.detail and finding.detail.endswith(" 1")
    assert solve(puzzle, heuristic="none").cost == 2


def test_an_estimate_at_the_goal_is_no_part_of_the_cost():
    puzzle = Edges("S-G 2", G=3)
    assert solve(puzzle).cost == 2
    assert ("goal-estimate", "G") in [finding[:2] for finding in check(puzzle).findings]


def test_free_cycles_end_every_strategy():
    puzzle = Edges("S-A 0, A-S 0, A-B 2, B-B 0, B-G 1")
    assert {solve(puzzle, strategy).cost for strategy in STRATEGIES} == {3}
    assert count(puzzle).solutions == 1


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_cycle_with_no_goal_is_unsolvable(strategy):
    assert solve(Edges("S-A 1, A-S 1"), strategy).status == "unsolvable"


@pytest.mark.parametrize("strategy", ["dfs", "bfs", "astar", "ida-star", "rbfs"])
def test_a_deep_chain_is_solved_and_dropped_on_a_small_stack(strategy):
    costs, usual = [], threading.stack_size(2 << 20)
    thread = threading.Thread(target=lambda: costs.append(solve(Line(300_000), strategy).cost))
    thread.start()
    threading.stack_size(usual)
    thread.join()
    assert costs == [300_000]


def test_dfs_takes_the_first_move_first():
    assert expanded(Edges("S-A 1, S-C 1, A-C 1, A-B 1, C-D 1"), "dfs") == "SACDB"


def test_a_sum_that_overflows_never_wraps_round():
    dear = [("S", "A", 200 << 56), ("A", "G", 100 << 56)]
    assert solve(Edges([*dear, ("S", "G", 250 << 56)])).cost == 250 << 56
    with pytest.raises(OverflowError, match=r"2\*\*64"):
        solve(Edges(dear))


@pytest.mark.parametrize("cost", [-1, -0.5, math.nan, -(10**30)])
def test_a_negative_cost_or_nan_is_an_error(cost):
    with pytest.raises(ValueError, match="write a number, 0 or more"):
        solve(Edges([("S", "A", cost), ("A", "G", 1)]))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_start_that_is_a_goal_is_solved_with_no_actions(strategy):
    report = solve(Grid(1), strategy)
    assert (report.status, report.actions, report.states, report.cost) == ("solved", [], [(0, 0)], 0)


def test_a_limit_of_zero_is_a_limit():
    assert [solve(Edges("S-G 1"), max_cost=most).status for most in (0, 1)] == ["stopped", "solved"]


def test_a_bound_that_cuts_nothing_leaves_a_proof():
    assert [solve(Edges("S-A 1"), max_cost=most).status for most in (9, 0)] == ["unsolvable", "stopped"]


def test_an_endless_space_stops_exactly_at_its_limit():
    report = solve(Line(), "bfs", max_expanded=500)
    assert (report.status, report.expanded, report.cost) == ("stopped", 500, None)


def test_a_stopped_search_gives_the_closest_state():
    assert solve(Line(50), max_expanded=10).closest == ([*range(11)], ["+"] * 10, 10)


def test_the_cheaper_of_two_parallel_edges_is_taken():
    report = solve(changed(Edges(""), successors=lambda _: [("walk", "G", 9), ("tram", "G", 2)]))
    assert (report.cost, report.actions) == (2, ["tram"])


def test_any_of_several_starts_may_begin_the_path():
    report = solve(changed(Edges("P-G 8, Q-A 1, A-G 2"), starts=lambda: "PQ"))
    assert (report.cost, report.states) == (3, ["Q", "A", "G"])


def test_ties_go_towards_the_goal():
    report = solve(Grid(20))
    assert (report.cost, report.expanded) == (38, 38)


def test_all_cheapest_paths_are_counted_and_listed():
    listed = statewalk.solutions(Grid(3), 100)
    assert {report.cost for report in listed} == {4}
    assert len({tuple(report.states) for report in listed}) == count(Grid(3)).solutions == 6
    assert count(Grid(31)).solutions == 118_264_581_564_861_424


def test_loopless_paths_come_cheapest_first():
    puzzle = Edges("S-A 1, S-B 2, A-B 1, A-G 4, B-G 1, B-A 1")
    assert [report.cost for report in statewalk.paths(puzzle, 9)] == [3, 3, 5, 7]
    assert statewalk.paths(puzzle, 0) == []
    assert statewalk.paths(puzzle, 9, max_expanded=1)[-1].status == "stopped"


def test_the_first_meeting_is_not_taken_for_the_best():
    assert solve(Edges("S-M 4, M-G 4, S-G 7"), "bidirectional").cost == 7


@pytest.mark.parametrize(("board", "states"), [("1 2 3/5 4 6/7 8 _", 181_440), ("1 2 3/5 4 _", 360)])
def test_parity_is_seen_at_once(board, states):
    problem = statewalk.problem("tiles", board)
    report = solve(problem)
    assert (report.status, report.expanded) == ("unsolvable", 0) and "parity" in report.reason
    assert len(statewalk.distances(problem)) == states


def test_rules_in_python_find_the_small_rectangle_unsolvable_too():
    assert solve(Tiles("123540")).status == "unsolvable"
    assert len(statewalk.distances(Tiles("123540"))) == 360


def test_parity_on_an_even_width_counts_the_blank_s_row():
    board = statewalk.problem("tiles", "1 2 3 4/5 6 7 8/9 10 11 _/13 14 15 12")
    assert solve(board, heuristic="manhattan").cost == 1


def test_a_repeated_tile_is_named_with_the_missing_one():
    with pytest.raises(statewalk.InputError, match="4.*5"):
        statewalk.problem("tiles", "1 2 3/4 4 6/7 8 _")
