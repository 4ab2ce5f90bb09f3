// A maze, with walls and costs to draw and ends to drag.

import { cellBoard } from "../cells.js";
import { button, checkbox, markPressed, menu, row } from "../dom.js";
import code from "../texts/maze-heuristic.txt";

const SIZES = ["9×6", "15×9", "21×13", "30×18"];
const TOOLS = [["#", "Wall"], ["3", "Cost 3"], ["9", "Cost 9"], [".", "Erase"], ["S", "Start"], ["G", "Goal"]];
const LOOKS = {
  "#": { kind: "wall", says: "wall" },
  ".": { says: "open" },
  S: { kind: "start", text: "S", says: "start" },
  G: { kind: "goal", text: "G", says: "goal" },
};
let tool = "#";

const cellsOf = (text) => text.split("\n").map((line) => [...line]);
const textOf = (cells) => cells.map((line) => line.join("")).join("\n");
const isEnd = (cell) => cell === "S" || cell === "G";

// What fits is kept. An end that does not fit goes to a corner.
function resized(cells, [columns, rows]) {
  const kept = Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => cells[y]?.[x] ?? "."));
  for (const end of ["G", "S"].filter((each) => !kept.flat().includes(each))) {
    const [x, y] = [[columns - 1, rows - 1], [0, 0]].find(([across, down]) => !isEnd(kept[down][across]));
    kept[y][x] = end;
  }
  return kept;
}

function board(cells, change) {
  // What the stroke paints, and what lies under the end that it drags.
  let [paint, covered] = [tool, "."];

  function drag(x, y) {
    if (isEnd(cells[y][x]) || cells[y][x] === paint) return;
    if (isEnd(paint)) {
      const line = cells.find((each) => each.includes(paint));
      [line[line.indexOf(paint)], covered] = [covered, cells[y][x]];
    }
    cells[y][x] = paint;
    change({ maze: textOf(cells) });
  }

  function press(x, y) {
    const cell = cells[y][x];
    [paint, covered] = [isEnd(cell) ? cell : cell === tool ? "." : tool, "."];
    drag(x, y);
  }

  const look = (x, y) => LOOKS[cells[y][x]] ?? { kind: "cost", text: cells[y][x], says: `cost ${cells[y][x]}` };
  return cellBoard({ className: "maze", label: "The maze", columns: cells[0].length, rows: cells.length, look, press, drag });
}

function editor({ maze: text, diagonal }, change) {
  const cells = cellsOf(text);
  const tools = TOOLS.map(([value, label]) => Object.assign(button(label, () => choose(value)), { value }));
  const choose = (value) => {
    tool = value;
    markPressed(tools, (each) => each.value === tool);
  };
  choose(tool);
  const resize = (size) => change({ maze: textOf(resized(cells, size.split("×").map(Number))) }, true);
  return [
    board(cells, change),
    row(...tools),
    row(
      menu("Size", SIZES.map((size) => [size, size]), `${cells[0].length}×${cells.length}`, resize),
      button("Clear", () => change({ maze: textOf(cells).replace(/[^SG\n]/g, ".") }, true)),
      checkbox("Diagonal moves", diagonal, (checked) => change({ diagonal: checked })),
    ),
  ];
}

export const maze = {
  title: "Maze",
  heuristics: ["manhattan", "octile"],
  code,
  fields: {
    maze: [
      "...............",
      "....#######....",
      "..........#....",
      "..........#....",
      ".S........#..G.",
      "..........#....",
      "..........#....",
      "....#######....",
      "...............",
    ].join("\n"),
    diagonal: false,
  },
  accepts({ maze: text }) {
    const cells = cellsOf(text);
    return /^[.#2-9\n]*(S[.#2-9\n]*G|G[.#2-9\n]*S)[.#2-9\n]*$/.test(text)
      && cells.every((line) => SIZES.includes(`${line.length}×${cells.length}`));
  },
  statement: ({ maze: text, diagonal }) => ({
    problem: "grid",
    files: { maze: text },
    options: [["moves", diagonal ? "8" : "4"], ...(/\d/.test(text) ? [["costs", ""]] : [])],
  }),
  editor,
};
