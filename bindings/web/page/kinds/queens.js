// Queens, with some that are placed before the search.

import { cellBoard } from "../cells.js";
import { button, hint, menu, row } from "../dom.js";

const SIZES = Array.from({ length: 15 }, (_, index) => String(index + 2));
const squaresOf = (placed) => placed.split(" ").filter(Boolean);

function editor({ size, placed }, change) {
  const squares = new Set(squaresOf(placed));
  const look = (x, y) => ({ kind: (x + y) % 2 ? "dark" : "", ...(squares.has(`${y},${x}`) ? { text: "♛", says: "queen" } : { says: "empty" }) });
  const press = (x, y) => {
    if (!squares.delete(`${y},${x}`)) squares.add(`${y},${x}`);
    change({ placed: [...squares].join(" ") });
  };
  return [
    cellBoard({ className: "queens", label: "The board", columns: Number(size), rows: Number(size), look, press }),
    hint("Press a square to fix a queen there, or to take it away."),
    row(
      menu("Size", SIZES.map((each) => [each, `${each} queens`]), size, (chosen) => change({ size: chosen, placed: "" }, true)),
      button("Clear", () => change({ placed: "" }, true)),
    ),
  ];
}

export const queens = {
  title: "Queens",
  heuristics: ["remaining"],
  isConstraint: true,
  fields: { size: "6", placed: "" },
  accepts: ({ size }) => SIZES.includes(size),
  statement: ({ size, placed }) => ({ problem: "queens", files: { queens: size }, options: squaresOf(placed).map((square) => ["place", square]) }),
  editor,
};
