// A board of cells for the pointer and the keyboard. The arrows move between cells, and space or Enter presses one.

import { element } from "./dom.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const within = (value, length) => Math.max(0, Math.min(value, length - 1));

// `look(x, y)` gives a cell's text, class and spoken label. A board with `drag` is pressed as the pointer goes down.
export function cellBoard({ className, label, columns, rows, look, press, drag }) {
  const cells = Array.from({ length: rows }, () => Array.from({ length: columns }, () => element("div", { role: "gridcell", tabIndex: -1 })));
  const board = element("div", { className: `cells ${className}`, role: "grid", ariaLabel: label }, ...cells.map((line) => element("div", { role: "row" }, ...line)));
  board.style.setProperty("--columns", columns);
  board.style.setProperty("--rows", rows);
  let at = [0, 0];
  cells[0][0].tabIndex = 0;

  const redraw = () => cells.forEach((line, y) => line.forEach((cell, x) => {
    const { text = "", kind = "", says } = look(x, y);
    Object.assign(cell, { textContent: text, className: kind, ariaLabel: `${says}, column ${x}, row ${y}` });
    cell.style.setProperty("--cost", Number(text) || 0);
  }));

  function moveTo([x, y]) {
    cells[at[1]][at[0]].tabIndex = -1;
    at = [within(x, columns), within(y, rows)];
    cells[at[1]][at[0]].tabIndex = 0;
  }

  function under({ clientX, clientY }) {
    const { left, top, width, height } = board.getBoundingClientRect();
    return [within(Math.floor(((clientX - left) / width) * columns), columns), within(Math.floor(((clientY - top) / height) * rows), rows)];
  }

  board.addEventListener(drag ? "pointerdown" : "click", (event) => {
    if (event.button !== 0) return;
    if (drag) board.setPointerCapture(event.pointerId);
    moveTo(under(event));
    press(...at);
    redraw();
  });
  board.addEventListener("pointermove", (event) => {
    if (!drag || !board.hasPointerCapture(event.pointerId)) return;
    // A quick stroke skips cells, so each on its way is visited.
    const end = under(event);
    while (String(at) !== String(end)) {
      const axis = Number(Math.abs(end[1] - at[1]) > Math.abs(end[0] - at[0]));
      moveTo(at.with(axis, at[axis] + Math.sign(end[axis] - at[axis])));
      drag(...at);
    }
    redraw();
  });
  board.addEventListener("keydown", (event) => {
    if (event.key in STEPS) {
      moveTo(at.map((value, axis) => value + STEPS[event.key][axis]));
      cells[at[1]][at[0]].focus();
    } else if (event.key === " " || event.key === "Enter") {
      press(...at);
      redraw();
    } else {
      return;
    }
    event.preventDefault();
  });
  redraw();
  return board;
}
