// Sliding tiles: a start and a goal, each set by sliding.

import { cellBoard } from "../cells.js";
import { button, element, hint, menu, row } from "../dom.js";
import code from "../texts/tiles-heuristic.txt";

const SIZES = ["3×2", "3×3", "4×3", "4×4"];
const SHUFFLING_MOVES = 12;

const rowsOf = (text) => text.split("/").map((line) => line.split(" ").map(Number));
const textOf = (rows) => rows.map((line) => line.join(" ")).join("/");
const sizeOf = (rows) => `${rows[0].length}×${rows.length}`;

function solved(size) {
  const [columns, rows] = size.split("×").map(Number);
  return textOf(Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => (y * columns + x + 1) % (columns * rows))));
}

function blankOf(rows) {
  const y = rows.findIndex((line) => line.includes(0));
  return [rows[y].indexOf(0), y];
}

// Slides a tile towards the blank, with those between them.
function slide(rows, x, y) {
  let [across, down] = blankOf(rows);
  while ((across === x) !== (down === y)) {
    const [nextX, nextY] = [across + Math.sign(x - across), down + Math.sign(y - down)];
    [rows[down][across], rows[nextY][nextX]] = [rows[nextY][nextX], 0];
    [across, down] = [nextX, nextY];
  }
}

function shuffled(rows) {
  let before = [];
  for (let move = 0; move < SHUFFLING_MOVES; move += 1) {
    const [x, y] = blankOf(rows);
    const onward = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].filter((cell) => rows[cell[1]]?.[cell[0]] && String(cell) !== String(before));
    slide(rows, ...onward[Math.floor(Math.random() * onward.length)]);
    before = [x, y];
  }
  return textOf(rows);
}

const swapped = (text) => text.replace(/\b[12]\b/g, (tile) => 3 - tile);

function board(name, label, rows, change) {
  const look = (x, y) => (rows[y][x] ? { text: rows[y][x], says: `tile ${rows[y][x]}` } : { kind: "blank", says: "blank" });
  const press = (x, y) => {
    slide(rows, x, y);
    change({ [name]: textOf(rows) });
  };
  const cells = cellBoard({ className: "tiles", label, columns: rows[0].length, rows: rows.length, look, press });
  return element("div", {}, element("span", { className: "label" }, label), cells);
}

function editor(fields, change) {
  const [start, goal] = [fields.start, fields.goal].map(rowsOf);
  return [
    element("div", { className: "boards" }, board("start", "Start", start, change), board("goal", "Goal", goal, change)),
    hint("Press a tile in the blank’s row or column to slide it."),
    row(
      menu("Size", SIZES.map((size) => [size, size]), sizeOf(start), (size) => change({ start: shuffled(rowsOf(solved(size))), goal: solved(size) }, true)),
      button("Shuffle", () => change({ start: shuffled(start) }, true)),
      button("Swap 1 and 2", () => change({ start: swapped(textOf(start)) }, true)),
      button("Reset", () => change({ start: textOf(goal) }, true)),
    ),
  ];
}

export const tiles = {
  title: "Tiles",
  heuristics: ["manhattan", "misplaced", "linear-conflict"],
  code,
  fields: { start: "2 8 3/1 6 4/7 0 5", goal: "1 2 3/8 0 4/7 6 5" },
  accepts({ start, goal }) {
    const size = sizeOf(rowsOf(start));
    const summed = (text) => String([rowsOf(text).map((line) => line.length), rowsOf(text).flat().sort()]);
    return SIZES.includes(size) && [start, goal].every((text) => summed(text) === summed(solved(size)));
  },
  statement: ({ start, goal }) => ({ problem: "tiles", files: { board: start }, options: [["goal", goal]] }),
  editor,
};
