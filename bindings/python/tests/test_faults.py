"""Exceptions, mistakes, Ctrl-C, memory and threads."""

import functools
import gc
import itertools
import math
import operator
import re
import subprocess
import sys
import threading
import traceback
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import statewalk
from puzzles import STRATEGIES, Edges, Grid, Knapsack, Line, Tiles, changed
from statewalk import Search, check, compare, count, distances, solve, trace

REQUESTS = {
    "solve": solve,
    "run": lambda puzzle: Search(puzzle).run(),
    "events": lambda puzzle: list(Search(puzzle).events()),
    "check": check,
    "compare": compare,
    "trace": trace,
    "count": count,
    "distances": distances,
    "solutions": lambda puzzle: statewalk.solutions(puzzle, 99),
    "paths": lambda puzzle: statewalk.paths(puzzle, 9),
}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc, or sends a signal")


class Oops(Exception):
    pass


def assert_each_call_may_raise(make, method, request):
    """Returns how many calls it tried."""
    for failing in itertools.count():
        puzzle, calls = make(), itertools.count()
        own = getattr(puzzle, method)

        def faulty(*arguments, own=own, calls=calls, failing=failing):
            if next(calls) == failing:
                raise Oops
            return own(*arguments)

        try:
            request(changed(puzzle, **{method: faulty}))
        except Oops as error:
            assert traceback.extract_tb(error.__traceback__)[-1].name == "faulty"
            assert next(calls) == failing + 1, "it was called again"
        else:
            assert next(calls) <= failing, "the exception was lost"
            return failing


def detour():
    return changed(Edges("S-A 1, S-B 4, A-B 1, B-G 5, A-S 0", A=6), key=str.lower, show=str.lower)


@pytest.mark.parametrize("name", REQUESTS)
def test_an_exception_in_any_call_reaches_the_caller(name):
    methods = "start successors is_goal heuristic key show goals predecessors".split()
    assert sum(assert_each_call_may_raise(detour, method, REQUESTS[name]) for method in methods) > 10


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_strategy_turns_an_exception_into_an_answer(strategy):
    def dominated():
        return changed(detour(), dominance_key=str, dominates=operator.eq)

    for method in "successors is_goal heuristic key predecessors dominance_key dominates".split():
        assert_each_call_may_raise(dominated, method, lambda puzzle: solve(puzzle, strategy))
    assert assert_each_call_may_raise(detour, "successors", lambda puzzle: solve(puzzle, strategy))


@pytest.mark.parametrize("name", ["solve", "run", "events", "check", "compare", "trace"])
@pytest.mark.parametrize("method", ["moves", "may_stop", "bound"])
def test_an_exception_in_rewards_reaches_the_caller(name, method):
    assert assert_each_call_may_raise(lambda: Knapsack(3, [(2, 2), (2, 3)]), method, REQUESTS[name])


def test_an_exception_in_comparing_states_reaches_the_caller():
    class Touchy(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            raise Oops

    puzzle = changed(Line(), start=Touchy(0), is_goal=bool, successors=lambda _: [("stay", Touchy(0), 1)])
    with pytest.raises(Oops):
        solve(puzzle)


def test_a_search_that_has_raised_claims_nothing_more():
    search = Search(changed(Line(), is_goal=lambda n: 1 / (5 - n) < 0))
    with pytest.raises(ZeroDivisionError):
        search.run()
    for again in search.run, search.step:
        with pytest.raises(statewalk.SearchError, match="failed"):
            again()
    assert (search.report.status, search.report.lower_bound) == ("stopped", 0)


def in_place(board):
    board.append(0)
    yield "grow", board, 1


def shallow(board):
    copy = list(board)
    copy[0][0] += 1
    yield "raise", copy, 1


@pytest.mark.parametrize(
    ("mistake", "error", "advice"),
    [
        ({"start": [0]}, TypeError, r"\[0\] is not hashable.*key\(self, state\)"),
        ({"successors": lambda n: [("a", (n, []), 1)]}, TypeError, "not hashable"),
        ({"key": lambda n: [n]}, TypeError, "a key must be a tuple"),
        ({"successors": lambda n: [(n + 1, 1)]}, TypeError, r"\(action, next state, cost\).*gave \(1, 1\)"),
        ({"successors": lambda n: [n + 1]}, TypeError, r"\(action, next state, cost\)"),
        ({"successors": lambda n: ["abc"]}, TypeError, r"\(action, next state, cost\)"),
        ({"successors": lambda n: None}, TypeError, "must yield.*gave None"),
        ({"successors": lambda n: [("a", n + 1, "1")]}, TypeError, "the cost of 'a' is '1': write a number"),
        ({"successors": lambda n: [("a", n + 1, 2**64)]}, OverflowError, "below 2"),
        ({"successors": lambda n: itertools.repeat((0, 0, math.inf))}, ValueError, "split a move"),
        ({"start": [[]], "key": len, "successors": in_place, "heuristic": None}, ValueError, "change a copy"),
        ({"heuristic": lambda n: None}, TypeError, "estimate for 0 is None.*math.inf for a dead end"),
        ({"heuristic": lambda n: -1}, ValueError, "0 or more"),
        ({"heuristic": lambda n: math.nan}, ValueError, "0 or more"),
        ({"heuristic": {0: 1}}, TypeError, "must be a method"),
        ({"start": lambda: None}, TypeError, "return the first state"),
        ({"starts": list}, ValueError, "needs some"),
        ({"is_goal": None}, TypeError, "no method `is_goal`"),
        ({"dominates": operator.le}, TypeError, "needs dominance_key"),
        ({"dominance_key": abs}, TypeError, "needs dominates"),
        ({"key": lambda n: None}, TypeError, "`key` gave None"),
        ({"is_goal": lambda n: (yield n == 3)}, TypeError, "not yield"),
        ({"undirected": True, "goals": [2]}, ValueError, "`is_goal` accepts"),
        ({"undirected": True, "goals": lambda: 3}, ValueError, "must list states"),
        ({"start": [[0]], "key": str, "successors": shallow, "heuristic": None}, ValueError, "within it too"),
    ],
)
def test_a_mistake_in_the_rules_gets_advice(mistake, error, advice):
    with pytest.raises(error, match=advice):
        solve(changed(Line(3), **mistake))


def test_a_triple_in_another_order_is_questioned():
    with pytest.warns(UserWarning, match="in this order") as caught:
        solve(changed(Line(), successors=lambda n: [(1, "East", 1)] if n == 0 else []))
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("keywords", "error", "advice"),
    [
        ({"strategy": "astr"}, statewalk.InputError, "did you mean `astar`"),
        ({"strategy": "bidirectional"}, TypeError, r"goals\(\)"),
        ({"strategy": "beam:0"}, statewalk.InputError, "1 or more"),
        ({"strategy": 3}, TypeError, "a name"),
        ({"strategy": "bfs", "heuristic": abs}, statewalk.InputError, "uses no heuristic"),
        ({"heuristic": "manhattan"}, statewalk.InputError, "unknown heuristic"),
        ({"cycles": "path"}, statewalk.InputError, "as `cycles` asks"),
        ({"timelimit": 1}, TypeError, "did you mean time_limit"),
        ({"time_limit": -1}, ValueError, "0 or more"),
        ({"time_limit": math.nan}, ValueError, "0 or more"),
        ({"max_expanded": 1.5}, ValueError, "whole"),
        ({"memory_limit": "1 GB"}, TypeError, "a number"),
        ({"threads": 2}, ValueError, "one thread"),
    ],
)
def test_a_mistake_in_a_keyword_gets_advice(keywords, error, advice):
    with pytest.raises(error, match=advice):
        solve(Line(3), **keywords)


@pytest.mark.parametrize("limit", [math.inf, 1e300, 10**400, None])
def test_a_huge_limit_is_none(limit):
    names = "time_limit memory_limit max_expanded max_depth max_cost seed".split()
    assert solve(Line(3), **dict.fromkeys(names, limit)).optimal


def test_a_class_in_place_of_a_puzzle_gets_advice():
    with pytest.raises(TypeError, match=r"Line\(\)"):
        solve(Line)


def test_a_callback_may_search_but_not_in_its_own_search():
    def by_search(cell):
        with pytest.raises(TypeError):
            solve(changed(Line(), heuristic=lambda _: None))
        return solve(changed(Grid(4), start=cell)).cost

    assert solve(Grid(4), heuristic=by_search).expanded == 6
    search = Search(Grid(4), heuristic=lambda _: search.run().cost)
    with pytest.raises(statewalk.SearchError, match="already running"):
        search.run()


def in_a_process(program):
    preface = "import itertools, os, signal, threading, statewalk\nfrom puzzles import *\n"
    ran = subprocess.run(
        [sys.executable, "-c", preface + program],
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


def test_searches_within_searches_without_end_raise():
    program = """
def deeper(_):
    return statewalk.solve(Line(1), heuristic=deeper).cost
try:
    deeper(0)
except RecursionError:
    print("raised")
"""
    assert in_a_process(program) == "raised\n"


@linux_only
def test_ctrl_c_ends_work_that_would_never_end():
    program = """
board, = statewalk.generate("tiles", 7)
paused = statewalk.Search(board, "ida-star")
numbers = itertools.count(1)
built_in = changed(Line(), successors=lambda _: zip("a", numbers, [1]), is_goal=[].__contains__, heuristic=None)
signal.signal(signal.SIGINT, signal.default_int_handler)
for work in (
    lambda: statewalk.solve(Line()),
    lambda: statewalk.distances(built_in),
    lambda: statewalk.solve(changed(Line(), heuristic=lambda _: sum(1 for _ in itertools.count()))),
    lambda: statewalk.solve(board),
    lambda: statewalk.count(statewalk.problem("queens", 30)),
    paused.run,
):
    # Another thread can send it only if the search lets that run.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        work()
    except KeyboardInterrupt:
        print("interrupted")
before = paused.report.expanded
print(paused.run(max_expanded=10).expanded - before)
"""
    assert in_a_process(program) == "interrupted\n" * 6 + "10\n"


@linux_only
@pytest.mark.parametrize(
    "request_",
    [
        "statewalk.solve(board, 'bfs', memory_limit=32)",
        "statewalk.solve(board, 'astar', memory_limit=32)",
        "statewalk.Search(board, 'bfs', memory_limit=32).run()",
        "statewalk.distances(board, memory_limit=32)",
        "statewalk.solve(changed(board, board=list(board.board), key=tuple), 'bfs', memory_limit=32)",
        "statewalk.solve(grown(lambda n, _: tuple(range(n, n + 100))), 'bfs', memory_limit=32)",
        "statewalk.solve(grown(lambda n, _: tuple(range(n, n + 100)), stays=6), 'bfs', memory_limit=32)",
        "statewalk.solve(grown(lambda n, old: (n, (n, str(n)), *old[1:9])), 'ucs', memory_limit=32)",
    ],
)
def test_the_memory_limit_holds_within_a_half(request_):
    program = f"""
def kibibytes(field):
    return int(open("/proc/self/status").read().split(field + ":")[1].split()[0])
def grown(make, stays=0):
    moves = lambda old: [(0, old, 1)] * stays + [(bit, make(2 * old[0] + bit, old), 1) for bit in (0, 1)]
    return changed(Line(), start=(1,), successors=moves)
board = Tiles([14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3], 4)
before = kibibytes("RssAnon")
assert "memory" in {request_}.reason
print(kibibytes("VmHWM") - kibibytes("RssFile") - before)  # Less the pages of the library's code.
"""
    assert 16 << 10 <= int(in_a_process(program)) <= 48 << 10


def test_a_list_of_solutions_keeps_to_the_memory_limit():
    with pytest.raises(MemoryError, match="ask for fewer"):
        statewalk.solutions(Grid(30), math.inf, memory_limit=8)


@pytest.mark.parametrize("work", ["solve(Line())", "solve(Line(1), heuristic=endless)", "solve(board)"])
def test_the_interpreter_may_exit_while_a_daemon_thread_searches(work):
    program = f"""
import time
from statewalk import solve
board, = statewalk.generate("tiles", 7)
endless = lambda _: sum(1 for _ in itertools.count())
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)
os.lingering = Lingering()
threading.Thread(target=lambda: {work}, daemon=True).start()
time.sleep(0.2)
"""
    assert in_a_process(program) == ""


@linux_only
def test_a_forked_process_is_refused_a_bundled_search():
    program = """
import warnings
warnings.simplefilter("ignore", DeprecationWarning)
search = statewalk.Search(statewalk.problem("eight-puzzle", "231584675"))
if os.fork():
    os.wait()
    print(search.run().cost)
else:
    try:
        search.run()
    except statewalk.SearchError:
        print("refused", flush=True)
    os._exit(0)
"""
    assert in_a_process(program) == "refused\n22\n"


def test_searches_work_from_any_thread():
    puzzle, board = Tiles("231508467"), statewalk.problem("eight-puzzle", "231584675")
    with ThreadPoolExecutor(4) as pool:
        assert [report.cost for report in pool.map(solve, [puzzle, board] * 4)] == [22] * 8
    for search in Search(puzzle), Search(board):
        while search.report.status == "stopped":
            thread = threading.Thread(target=search.run, kwargs={"max_expanded": 100})
            thread.start()
            thread.join()
        assert search.report.cost == 22


ALIVE = weakref.WeakValueDictionary()


class Counted:
    """A state that refers to its puzzle."""

    def __init__(self, puzzle, n):
        self.puzzle, self.n, ALIVE[id(self)] = puzzle, n, self


class Ring:
    def start(self):
        return Counted(self, 0)

    def key(self, state):
        return state.n

    def is_goal(self, state):
        return state.n == 9

    def successors(self, state):
        return [(self.start, Counted(self, (state.n + step) % 20), 1) for step in (1, -1)]


@pytest.mark.parametrize("name", REQUESTS)
@pytest.mark.parametrize("raises", [False, True])
def test_a_request_leaks_nothing_even_if_its_puzzle_keeps_the_result(name, raises):
    puzzle = changed(Ring(), key=(lambda state: state.n + 0 // (state.n - 5)) if raises else Ring().key)
    try:
        puzzle.kept = REQUESTS[name](puzzle)
    except ZeroDivisionError as error:
        puzzle.kept = error
    assert isinstance(puzzle.kept, ZeroDivisionError) == raises
    del puzzle
    gc.collect()
    assert not ALIVE


def test_a_puzzle_that_holds_its_own_paused_search_is_collected():
    puzzle = Ring()
    puzzle.search = Search(puzzle)
    puzzle.search.run(max_expanded=4)
    gc.collect()
    assert puzzle.search.run().cost == 9
    del puzzle
    gc.collect()
    assert not ALIVE


@pytest.mark.parametrize("request_", [solve, count, distances])
def test_the_states_of_a_large_search_that_raised_are_freed_too(request_):
    action = object()
    references = sys.getrefcount(action)
    with pytest.raises(ZeroDivisionError):
        request_(changed(Line(), successors=lambda n: [(action, n + 1, 1 + 0 // (n - 30_000))]))
    for thread in threading.enumerate():
        if thread.name.startswith("statewalk"):
            thread.join()
    assert sys.getrefcount(action) == references


def test_the_engine_s_own_way_of_calling_agrees_with_the_safe_one():
    """A heuristic is called through the one `unsafe` function, and a key of dominance through PyO3."""

    class Twice:
        def __call__(self, n):
            return 2 * n

        def method(self, n):
            return 2 * n

    state = 10**15
    references = sys.getrefcount(state)
    for function in Twice(), Twice().method, lambda n: 2 * n, functools.partial(operator.mul, 2), (2).__mul__:
        puzzle = changed(Line(), start=state)
        assert Search(puzzle, heuristic=function, max_expanded=0).step()[0].h == function(state)
    for function in len, lambda: 0, functools.partial(divmod, 1, 2):
        with pytest.raises(TypeError) as safely:
            solve(changed(Line(3), dominance_key=function, dominates=operator.eq))
        with pytest.raises(TypeError, match=re.escape(str(safely.value))):
            solve(Line(3), heuristic=function)
    del puzzle
    assert sys.getrefcount(state) == references
