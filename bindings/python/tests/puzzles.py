"""What the tests share."""

import math
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
OPTIMAL = (
    "astar ucs ida-star rbfs sma-star branch-and-bound anytime-astar anytime-beam bidirectional auto".split()
)
STRATEGIES = OPTIMAL + "dfs bfs best-first lazy novelty weighted-astar iddfs beam".split()


class Edges:
    """A directed graph such as "S-A 1, A-G 2", from S to G. An unlisted estimate is 0."""

    def __init__(self, edges, **estimates):
        if isinstance(edges, str):
            words = [edge.replace("-", " ", 1).split() for edge in edges.split(",") if edge]
            edges = [(one, other, float(cost)) for one, other, cost in words]
        self.edges, self.estimates = edges, estimates

    def start(self):
        return "S"

    def is_goal(self, node):
        return node == "G"

    def successors(self, node):
        return [(edge, edge[1], edge[2]) for edge in self.edges if edge[0] == node]

    def heuristic(self, node):
        return self.estimates.get(node, 0)

    def goals(self):
        return ["G"]

    def predecessors(self, node):
        return [(one, cost) for one, other, cost in self.edges if other == node]

    def true_distances(self):
        """To the goal, by Bellman and Ford's method."""
        known = {"G": 0}
        for one, other, cost in self.edges * len(self.edges):
            if other in known:
                known[one] = min(known.get(one, math.inf), cost + known[other])
        return known


class Line:
    """From 0 upwards, to an end or for ever."""

    def __init__(self, end=None):
        self.end = end

    def start(self):
        return 0

    def is_goal(self, n):
        return n == self.end

    def successors(self, n):
        yield "+", n + 1, 1

    def heuristic(self, n):
        return self.end - n if self.end else 0


class Grid:
    """From corner to corner."""

    equal_steps = undirected = True

    def __init__(self, side):
        self.side, self.goals = side, [(side - 1, side - 1)]

    def start(self):
        return 0, 0

    def is_goal(self, cell):
        return cell in self.goals

    def successors(self, cell):
        for move, across, down in (("u", 0, -1), ("l", -1, 0), ("r", 1, 0), ("d", 0, 1)):
            x, y = cell[0] + across, cell[1] + down
            if 0 <= x < self.side and 0 <= y < self.side:
                yield move, (x, y), 1

    def heuristic(self, cell):
        return 2 * (self.side - 1) - sum(cell)


class Tiles:
    """A board of any width, with 0 for the blank."""

    equal_steps = True

    def __init__(self, board, width=3):
        self.board, self.width = tuple(map(int, board)), width

    def start(self):
        return self.board

    def is_goal(self, board):
        return tuple(board) == (*range(1, len(board)), 0)

    def gap(self, one, other):
        return abs(one // self.width - other // self.width) + abs(one % self.width - other % self.width)

    def successors(self, board):
        blank = board.index(0)
        for cell in (blank - self.width, blank - 1, blank + 1, blank + self.width):
            if 0 <= cell < len(board) and self.gap(cell, blank) == 1:
                tiles = list(board)
                tiles[blank], tiles[cell] = tiles[cell], 0
                yield board[cell], type(board)(tiles), 1

    def heuristic(self, board):
        return sum(self.gap(cell, tile - 1) for cell, tile in enumerate(board) if tile)

    def misplaced(self, board):
        return sum(0 != tile != cell + 1 for cell, tile in enumerate(board))

    def show(self, board):
        return [
            [tile or None for tile in board[at : at + self.width]] for at in range(0, len(board), self.width)
        ]


class Knapsack:
    """A state is the next item and the room that is left."""

    layered = True

    def __init__(self, room, items):
        self.room, self.items = room, items

    def start(self):
        return 0, self.room

    def may_stop(self, state):
        return state[0] == len(self.items)

    def moves(self, state):
        item, room = state
        for weight, value in self.items[item : item + 1]:
            yield None, (item + 1, room), 0
            if weight <= room:
                yield item, (item + 1, room - weight), value

    def bound(self, state):
        return sum(max(value, 0) for _, value in self.items[state[0] :])


def changed(puzzle, **attributes):
    vars(puzzle).update(attributes)
    return puzzle


def assert_replays(puzzle, path):
    assert path.states[0] == puzzle.start() and puzzle.is_goal(path.states[-1])
    steps = zip(path.states[:-1], path.actions, path.states[1:], strict=True)
    costs = [
        next(c for a, s, c in puzzle.successors(one) if (a, s) == (action, other))
        for one, action, other in steps
    ]
    assert sum(costs) == path.cost
