// Setups that each make one point of a course.

import { usualSetup } from "./setup.js";
import { sideOf } from "./strategies.js";

// A side is a strategy, perhaps with a heuristic after a space.
function lesson(title, kind, sides, point, fields = {}) {
  const usual = usualSetup(kind);
  const side = ([strategy, heuristic]) => ({ ...sideOf(kind, strategy), ...(heuristic && { heuristic }) });
  return { title, setup: { ...usual, point, sides: sides.map((text) => side(text.split(" "))), fields: { ...usual.fields, ...fields } } };
}

const maze = (...rows) => ({ maze: rows.join("\n") });

export const LESSONS = [
  lesson("Greedy search goes wrong", "maze", ["best-first", "astar"],
    "Greedy search runs at the goal and forgets what the way has cost. Press Play, then draw a wall.", maze(
      "...............",
      "..#########....",
      "..#...#...#....",
      "..#.#.#.#.#....",
      "S...#...#.....G",
      "..#########....",
      "...............",
      "...............",
      "...............",
    )),
  lesson("Breadth-first or depth-first", "maze", ["bfs", "dfs"],
    "Breadth-first search spreads in rings, and finds the fewest steps. Depth-first search follows one path as far as it can."),
  lesson("Fewest steps is not cheapest", "maze", ["bfs", "ucs"],
    "Breadth-first search counts steps, so it wades through the swamp. Uniform cost walks round it.", maze(
      "...............",
      "......333......",
      ".....39993.....",
      ".....39993.....",
      "..S..39993..G..",
      ".....39993.....",
      ".....39993.....",
      "......333......",
      "...............",
    )),
  lesson("A better heuristic expands less", "tiles", ["astar misplaced", "astar manhattan"],
    "Both heuristics are admissible, so both answers are optimal. The one that is nearer the truth expands fewer states.",
    { start: "2 8 1/4 6 3/0 7 5" }),
  lesson("An estimate that is too high", "graph", ["astar", "ucs"],
    "B’s estimate is more than its true cost, so A* misses the cheapest route. Check the heuristic, then mend it.",
    { estimates: "S, 6\nA, 5\nB, 9\nC, 4\nD, 2" }),
  lesson("IDA* trades time for memory", "tiles", ["ida-star misplaced", "astar misplaced"],
    "IDA* keeps only its path, and starts again with a higher bound. A* keeps every state, and expands each once.",
    { start: "2 8 1/0 4 3/7 6 5" }),
  lesson("Backtracking", "queens", ["dfs"],
    "One queen goes in each row. Where no square is safe, the search takes back its last choice."),
  lesson("Planning: Sussman’s anomaly", "pddl", ["astar goal-count"],
    "Stacking b on c meets half of the goal at once, but the plan must first move c out of the way."),
  lesson("Write your own puzzle", "rules", ["astar"],
    "A start, a goal test and the moves are all that a search needs. Change the jugs, or write another puzzle."),
];
