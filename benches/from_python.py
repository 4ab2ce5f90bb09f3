#!/usr/bin/env python3
"""The Python package against the loops and the libraries that its users would otherwise have.

    pip install ./bindings/python simpleai rustworkx
    benches/from_python.py [speed|interrupts]

Both sides get the same rules. They run in turns, their answers must agree, and each has its best time.
"""

import functools
import heapq
import itertools
import os
import random
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import rustworkx
import simpleai.search  # type: ignore[import-untyped, import-not-found, unused-ignore]

import statewalk

Board = tuple[int, ...]
TURNS = 7


class Tiles:
    equal_steps = True

    def __init__(self, board: str) -> None:
        self.board = tuple(map(int, board.split()))
        cells = range(len(self.board))
        side: int = round(len(self.board) ** 0.5)
        self.goal = (*cells[1:], 0)

        def gap(one: int, other: int) -> int:
            return abs(one // side - other // side) + abs(one % side - other % side)

        self.neighbours = [[other for other in cells if gap(cell, other) == 1] for cell in cells]
        self.gaps = [[gap(cell, tile - 1) if tile else 0 for tile in cells] for cell in cells]

    def start(self) -> Board:
        return self.board

    def is_goal(self, board: Board) -> bool:
        return board == self.goal

    def successors(self, board: Board) -> Iterator[tuple[int, Board, int]]:
        blank = board.index(0)
        for cell in self.neighbours[blank]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield cell, tuple(tiles), 1

    def heuristic(self, board: Board) -> int:
        return sum([gaps[tile] for gaps, tile in zip(self.gaps, board)])


def length(parents: dict[Board, Any], state: Board) -> int:
    actions = []
    while step := parents[state]:
        state, action = step
        actions.append(action)
    return len(actions)


def heapq_astar(puzzle: Tiles) -> int | None:
    """It breaks ties as statewalk does, so it expands the same states."""
    successors, heuristic, is_goal = puzzle.successors, puzzle.heuristic, puzzle.is_goal
    push, pop, start, order = heapq.heappush, heapq.heappop, puzzle.start(), 0
    frontier, costs = [(heuristic(start), 0, order, start)], {start: 0}
    parents: dict[Board, Any] = {start: None}
    while frontier:
        _, g, _, state = pop(frontier)
        g = -g
        if g > costs[state]:
            continue
        if is_goal(state):
            return length(parents, state)
        for action, child, step in successors(state):
            cost, known = g + step, costs.get(child)
            if known is None or cost < known:
                costs[child], parents[child] = cost, (state, action)
                order -= 1
                push(frontier, (cost + heuristic(child), -cost, order, child))
    return None


def deque_bfs(puzzle: Tiles) -> int | None:
    successors, is_goal, start = puzzle.successors, puzzle.is_goal, puzzle.start()
    frontier = deque([start])
    parents: dict[Board, Any] = {start: None}
    push, pop = frontier.append, frontier.popleft
    while frontier:
        state = pop()
        for action, child, _ in successors(state):
            if child not in parents:
                parents[child] = state, action
                if is_goal(child):
                    return length(parents, child)
                push(child)
    return None


def simpleai_astar(puzzle: Tiles) -> int:
    class Problem(simpleai.search.SearchProblem):  # type: ignore[misc]
        is_goal, heuristic = staticmethod(puzzle.is_goal), staticmethod(puzzle.heuristic)

        def actions(self, board: Board) -> list[Board]:
            return [child for _, child, _ in puzzle.successors(board)]

        def result(self, _: Board, child: Board) -> Board:
            return child

    return int(simpleai.search.astar(Problem(puzzle.start()), graph_search=True).cost)


def race(title: str, own: Callable[[], Any], other: Callable[[], Any]) -> None:
    best = [float("inf")] * 2
    for _ in range(TURNS):
        answers = []
        for side, solve in enumerate((own, other)):
            began = time.perf_counter()
            answers.append(solve())
            best[side] = min(best[side], time.perf_counter() - began)
        assert answers[0] == answers[1], (title, answers)
    print(f"{title:58} {best[0] * 1e3:8.1f} ms {best[1] * 1e3:8.1f} ms {best[1] / best[0]:6.2f}", flush=True)


def race_on_tiles(title: str, board: str, strategy: str, other: Callable[[Tiles], Any]) -> None:
    puzzle = Tiles(board)
    race(title, lambda: statewalk.solve(puzzle, strategy).cost, lambda: other(puzzle))


def race_on_a_graph(title: str, cost: Callable[[], float], side: int = 300) -> None:
    cells, last = range(side * side), side * side - 1
    pairs = [(cell, cell + 1) for cell in cells if (cell + 1) % side]
    edges = [(*pair, cost()) for pair in pairs + [(cell, cell + side) for cell in cells[:-side]]]
    own, peer = statewalk.Graph(edges, undirected=True), rustworkx.PyGraph[None, float]()
    peer.extend_from_weighted_edge_list(edges)
    weight = None if all(edge[2] == 1 for edge in edges) else float

    def total(path: Any) -> float:
        return round(sum(peer.get_edge_data(*step) for step in itertools.pairwise(path)), 6)

    race(
        title,
        lambda: total(statewalk.solve(own.route(0, last)).states),
        lambda: total(list(rustworkx.dijkstra_shortest_paths(peer, 0, last, weight_fn=weight)[last])),
    )


def speed() -> None:
    hardest, fifteen = "8 6 7 2 5 4 3 0 1", "1 6 8 12 13 5 3 2 0 10 15 4 11 9 14 7"
    print(f"{'':58} {'statewalk':>11} {'the other':>11} {'ratio':>6}")
    race_on_tiles("A* on the hardest 8-puzzle, against heapq", hardest, "astar", heapq_astar)
    race_on_tiles("A* on a 15-puzzle, against heapq", fifteen, "astar", heapq_astar)
    race_on_tiles("BFS on the hardest 8-puzzle, against deque", hardest, "bfs", deque_bfs)
    race_on_tiles("BFS on a 22-move board, against deque", "2 3 1 5 0 8 4 6 7", "bfs", deque_bfs)
    race_on_tiles("A* on a 22-move board, against simpleai", "2 3 1 5 0 8 4 6 7", "astar", simpleai_astar)
    draw = random.Random(0)
    race_on_a_graph("90,000 nodes with whole costs, against rustworkx", lambda: draw.randint(1, 100))
    race_on_a_graph("the same with fractions", lambda: draw.uniform(1, 100))
    race_on_a_graph("the same with no costs", lambda: 1)


def interrupt(title: str, work: Callable[[], Any], seconds: float = 3) -> None:
    """Another process sends the signal, as a terminal or a notebook does."""
    moment = time.time() + seconds
    program = f"import os, time; time.sleep({moment} - time.time()); os.kill({os.getpid()}, {signal.SIGINT:d})"
    with subprocess.Popen([sys.executable, "-c", program]) as sender:
        try:
            work()
            sender.kill()
            print(f"{title:58} ended first")
        except KeyboardInterrupt:
            print(f"{title:58} {(time.time() - moment) * 1e3:8.1f} ms", flush=True)
    time.sleep(1)


def interrupts() -> None:
    print("from Ctrl-C to KeyboardInterrupt, after 3 s of")
    endless, (board,) = Tiles("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"), statewalk.generate("tiles", 6)
    for title, problem, heuristic in (("rules in Python", endless, None), ("bundled", board, "manhattan")):
        interrupt(f"BFS, {title}", functools.partial(statewalk.solve, problem, "bfs"))
        interrupt(f"IDA*, {title}", functools.partial(statewalk.solve, problem, "ida-star", heuristic))
        interrupt(f"a Search, {title}", statewalk.Search(problem, "astar", heuristic).run)
        interrupt(f"compare, {title}", functools.partial(statewalk.compare, problem))
        interrupt(f"check, {title}", functools.partial(statewalk.check, problem, time_limit=60))
        interrupt(f"count, {title}", functools.partial(statewalk.count, problem))
        interrupt(f"distances, {title}", functools.partial(statewalk.distances, problem))
    interrupt("counting 24 queens", lambda: statewalk.count(statewalk.problem("queens", 24)))


if __name__ == "__main__":
    for part in (speed, interrupts):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
