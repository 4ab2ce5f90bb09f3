"""The bundled problems, graphs, the planner and the command."""

import codecs
import json
import random
import signal
import subprocess
import sys
from pathlib import Path

import networkx
import pytest
import unified_planning.shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.io import PDDLReader

import statewalk
from puzzles import CHECKOUT, OPTIMAL
from statewalk import Graph, InputError, Search, compare, count, distances, problem, solve

COMMAND = Path(sys.executable).with_name("statewalk")
PDDL = CHECKOUT / "examples/pddl"
SUDOKU = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
INSTANCES = [
    ("eight-puzzle", "283164705", {"goal": "snail"}),
    ("tiles", "1 2 3/4 5 6/7 _ 8", {}),
    ("queens", "6", {}),
    ("sudoku", SUDOKU, {}),
    ("cover", "a b / a / b / a b", {}),
    ("grid", "S.#./..#G/....", {}),
    ("graph", "S,A,1/A,G,2.5/S,G,4", {"from": "S", "to": "G"}),
    ("permutation", "R U", {"definition": "2x2x2"}),
]


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("STATEWALK_CACHE", str(tmp_path / "cache"))


def command(*words):
    return subprocess.run([COMMAND, *words], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("name", "text", "options"), INSTANCES)
def test_a_report_is_the_command_s_row(name, text, options):
    words = [word for option, value in options.items() for word in (f"--{option}", value)]
    row = json.loads(command("solve", name, text, *words, "--format", "json").stdout)
    report = solve(problem(name, text, **options))
    assert report.status == "solved"
    assert {field: getattr(report, field) for field in row} == row | {"seconds": report.seconds}


@pytest.mark.parametrize(("name", "text", "options"), INSTANCES)
def test_every_problem_is_paused_compared_checked_and_traced(name, text, options):
    instance, limits = problem(name, text, **options), {"max_expanded": 200}
    search = Search(instance, "bfs")
    assert search.step()[0].kind == "start"
    assert search.run().actions == solve(instance, "bfs").actions
    assert search.report.states[-1] == search.report.end
    assert "solved" in {row["status"] for row in compare(instance, "dfs, bfs, ucs, iddfs", max_expanded=2000)}
    assert statewalk.check(instance, None if name in ("queens", "sudoku", "cover") else "none", **limits)
    assert "bfs" in statewalk.trace(instance, "bfs", **limits).html()


def test_counts_and_distances_are_the_published_ones():
    queens = problem("queens", 8)
    assert [count(queens).solutions, count(queens, fundamental=True).solutions] == [92, 12]
    assert (count(queens, limit=2).status, len(statewalk.solutions(queens, 100))) == ("stopped", 92)
    table = distances(problem("eight-puzzle", "123456780"))
    assert (sum(table.values()), table.histogram()[31], table.complete) == (3_986_672, 2, True)
    assert not distances(problem("eight-puzzle", "123456780"), memory_limit=1).complete
    with pytest.raises(InputError, match="cost the same"):
        distances(problem("grid", "S9G", costs=True))


def test_a_board_may_be_rows_and_its_solution_drawn():
    report = solve(problem("tiles", [[1, 2, 3], [4, 5, 6], [7, 0, 8]]), show=True)
    assert report.states == ["1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0"] and "7 8 ." in report.drawing


def test_generated_instances_are_the_command_s():
    boards = statewalk.generate("tiles", 3, count=4, moves=9, seed=5)
    written = command("generate", "tiles", "3", "--count", "4", "--moves", "9", "--seed", "5").stdout
    assert [board.instance for board in boards] == written.splitlines()


def test_files_are_read_as_the_command_reads_them(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_bytes(codecs.BOM_UTF16_LE + "# easy\r\n123456708\r\n\r\n231584675\r\n".encode("utf-16-le"))
    reports = map(solve, statewalk.problems("eight-puzzle", file=path))
    assert [(it.cost, it.line, it.title) for it in reports] == [(1, 2, "easy"), (22, 4, None)]
    with pytest.raises(InputError, match="2 instances"):
        problem("eight-puzzle", path)
    path.write_text("123456708\n12\n")
    with pytest.raises(InputError, match="boards.txt: line 2"):
        statewalk.problems("eight-puzzle", file=path)


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: problem("tile", "1"), "did you mean `tiles`"),
        (lambda: problem("tiles", "1 2/3 _", gaol="snail"), "did you mean `goal`"),
        (lambda: problem("tiles"), "give an instance"),
        (lambda: problem("pddl", "(define)", plan="plan.txt"), "only the command"),
        (lambda: statewalk.pddl("no-domain.pddl", "no-problem.pddl"), "cannot be read"),
        (lambda: Search(problem("queens", 8), "annealing"), "cannot pause"),
        (lambda: Graph([(1, 2)]).route(1, 3), "no node 3"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, advice):
    with pytest.raises(InputError, match=advice):
        make()


@pytest.mark.parametrize(
    "kind", [networkx.Graph, networkx.DiGraph, networkx.MultiGraph, networkx.MultiDiGraph]
)
def test_routes_agree_with_networkx(kind):
    for seed in range(10):
        draw, graph, nodes = random.Random(seed), kind(), [1, "1", (0, 1), " a", "a", "", "é", "e\u0301", 2.5]
        graph.add_nodes_from(nodes)
        for _ in range(12):
            weight = draw.choice([{}, {"length": draw.randrange(9) * [1, 0.25][seed % 2]}])
            graph.add_edge(draw.choice(nodes), draw.choice(nodes), **weight)
        own, known = Graph(graph, weight="length"), networkx.shortest_path_length(graph, 1, weight="length")
        assert distances(own.route(1, [])) == known
        for goal in nodes:
            assert distances(own.route(1, goal), to_goals=True).get(1) == known.get(goal)
            for report in (solve(own.route(1, goal), strategy) for strategy in OPTIMAL):
                assert report.cost == known.get(goal)
                assert report.status == "unsolvable" or networkx.is_path(graph, report.states)
                assert goal not in known or report.states == [1, *report.actions]


def test_a_graph_takes_labels_several_ends_and_estimates():
    graph = Graph([("S", "G", 9, "walk"), ("S", "G", 2, "tram"), ("Q", "A"), ("A", "G", 2**60 + 1)])
    assert solve(graph.route("S", "G")).actions == ["tram"]
    assert solve(graph.route(["Q", "G"], {"A"})).states == ["Q", "A"]
    assert solve(graph.route("Q", "G", {"Q": 5})).cost == 2**60 + 2
    finding = statewalk.check(graph.route("S", "G", lambda node: 2.5 * (node == "S"))).findings[0]
    assert (finding.kind, finding.state) == ("overestimate", "S")
    with pytest.raises(ValueError, match="the cost from 1 to 2 is -1"):
        Graph([(1, 2, -1)])


def test_pddl_takes_two_paths():
    files = PDDL / "stage/domain.pddl", PDDL / "stage/solo.pddl"
    row = json.loads(command("solve", "pddl", *files, "--format", "json").stdout)
    assert solve(statewalk.pddl(*files)).actions == row["actions"]


def errand():
    """The way round costs 2 + 2, and the direct road 5."""
    place = up.UserType("Place")
    at, toll = up.Fluent("At", where=place), up.Fluent("toll", up.IntType(), a=place, b=place)
    go = up.InstantaneousAction("Go To", a=place, b=place)
    go.add_precondition(at(go.a))
    go.add_effect(at(go.a), False)
    go.add_effect(at(go.b), True)
    task, (home, park, shop) = (
        up.Problem("errand"),
        (up.Object(it, place) for it in ("Home", "and", "my shop")),
    )
    task.add_fluent(at, default_initial_value=False)
    task.add_fluent(toll, default_initial_value=5)
    task.add_objects([home, park, shop])
    task.add_action(go)
    for fact, value in (at(home), True), (toll(home, park), 2), (toll(park, shop), 2):
        task.set_initial_value(fact, value)
    task.add_goal(at(shop))
    task.add_quality_metric(up.MinimizeActionCosts({go: toll(go.a, go.b)}))
    return task


def plan(task, timeout=600, **choice):
    statewalk.register_planner()
    with up.OneshotPlanner(**choice) as planner:
        result = planner.solve(task, timeout=timeout)
    if result.plan:
        assert up.PlanValidator(name="sequential_plan_validator").validate(task, result.plan)
    return result


def test_the_engines_give_plans_that_unified_planning_accepts():
    cellar = PDDLReader().parse_problem(str(PDDL / "house/domain.pddl"), str(PDDL / "house/cellar.pddl"))
    assert plan(cellar, name="statewalk").status == Status.SOLVED_SATISFICING
    cheapest = plan(errand(), problem_kind=errand().kind, optimality_guarantee="SOLVED_OPTIMALLY")
    assert (cheapest.engine_name, cheapest.status) == ("statewalk-opt", Status.SOLVED_OPTIMALLY)
    assert list(map(str, cheapest.plan.actions)) == ["Go To(Home, and)", "Go To(and, my shop)"]
    assert len(plan(errand(), name="statewalk", params={"strategy": "bfs"}).plan.actions) == 1


def test_the_engines_tell_a_limit_from_a_proof():
    task = errand()
    assert plan(task, timeout=0, name="statewalk-opt").status == Status.TIMEOUT
    task.add_goal(task.fluent("At")(task.object("Home")))
    assert plan(task, name="statewalk").status == Status.UNSOLVABLE_PROVEN


def test_the_command_has_its_version_its_exit_codes_and_its_own_name(tmp_path):
    assert command("--version").stdout == f"statewalk {statewalk.__version__}\n"
    assert [command("solve", "eight-puzzle", it).returncode for it in ("123456708", "213456780", "1")] == [
        0,
        1,
        2,
    ]
    page = tmp_path / "report.html"
    words = ["compare", "eight-puzzle", "123456708", "--report", page]
    subprocess.run([sys.executable, "-m", "statewalk", *words], check=True, capture_output=True)
    assert ">statewalk compare eight-puzzle 123456708" in page.read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_ends_the_command():
    words = [COMMAND, "count", "queens", "--file", "-"]
    # A child ignores what its parent did, as in a shell's background job.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as running:
        signal.signal(signal.SIGINT, usual)
        running.stdin.write("4\n30\n")
        running.stdin.close()
        assert "2 solutions" in running.stdout.readline()
        running.send_signal(signal.SIGINT)
        assert running.wait(60) == -signal.SIGINT


@pytest.mark.parametrize(
    ("name", "given", "options", "cost"),
    [
        ("tiles", list("123456708"), {}, 1),
        ("tiles", ["123", "456", "708"], {}, 1),
        ("tiles", [["1", "2", "3"], ["4", "5", "6"], ["7", None, "8"]], {}, 1),
        ("tiles", [*map(str, range(1, 15)), "0", "15"], {}, 1),
        ("grid", ["S#", ".G"], {}, 2),
        ("grid", [list("S#"), list(".G")], {}, 2),
        ("graph", [("S", "A", 1), ("A", "G", 2)], {"from_": "S", "to": "G"}, 3),
        ("permutation", ["R", "U"], {"definition": "2x2x2"}, 2),
    ],
)
def test_an_instance_may_be_a_list(name, given, options, cost):
    assert solve(problem(name, given, **options), "ucs").cost == cost


def test_what_only_looks_like_a_graph_is_refused():
    with pytest.raises(TypeError, match="adjacency matrix"):
        statewalk.Graph([[0, 1, 4], [1, 0, 2], [4, 2, 0]])
    with pytest.raises(TypeError, match="comes third"):
        statewalk.Graph([(0, 1, 4)], weight=None)
    with pytest.raises(ValueError, match="they have .'length'."):
        statewalk.Graph(networkx.Graph([(0, 1, {"length": 4})]), weight="lenght")
    with pytest.raises(TypeError, match="route"):
        statewalk.solve(statewalk.Graph([(0, 1)]))
