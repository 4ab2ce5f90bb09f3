
// States, on a canvas.

const COLOUR = {
  ink: "#17212b", faint: "#56626e", line: "#aab5c0", paper: "#ffffff", blue: "#0b5cad",
  paleBlue: "#dbe9f8", amber: "#b45f06", paleAmber: "#ffdf94", green: "#0a7346",
  paleGreen: "#c9efdb", red: "#b3261e", purple: "#7a2f9e",
};
const FONT = getComputedStyle(document.documentElement).fontFamily;

// Clears a canvas and fits it to its place on the page.
function prepare(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  return { pen, width, height };
}

function write(pen, text, x, y, size, room, colour = COLOUR.ink, weight = "normal") {
  pen.font = `${weight} ${size}px ${FONT}`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y, room);
}

const changesOf = (node) => node.picture.board ?? node.picture.chessboard;
const isListed = (node) => Boolean(node.picture.facts ?? node.picture.pieces);
const isDrawn = (node) => Boolean(changesOf(node)) || isListed(node) || Boolean(node.picture.text?.includes("\n"));
// A drawn state with a long text is better known by the action that made it.
const labelOf = (node) => (isListed(node) || (isDrawn(node) && node.name.length > 32) ? node.action ?? "start" : node.name);
const raised = (node) => (node.backedUp ? ` ↑${node.backedUp}` : "");
const sumOf = (node) => (node.h === null ? `g=${node.g}` : `${node.g}+${node.factor}${node.h}=${node.f}${raised(node)}`);

// Long names often begin alike, so it is their middle that goes.
function abridged(text, most) {
  const letters = [...text];
  if (letters.length <= most) return text;
  return `${letters.slice(0, Math.ceil((most - 1) / 2)).join("")}…${letters.slice(-Math.floor((most - 1) / 2)).join("")}`;
}

// A board is stored as its changes from its parent's.
function cellsOf(node) {
  const [cells, stored] = [new Map(), (each) => changesOf(each) ?? each.picture.pieces];
  for (let above = node; above; above = stored(above).whole ? null : above.parent) {
    for (const [place, label] of stored(above).cells) {
      if (!cells.has(place)) cells.set(place, label);
    }
  }
  return cells;
}

// Draws a board in the middle of a box. What the last move put down is bold and shaded.
function drawBoard(pen, node, x, y, width, height) {
  const [columns, rows] = changesOf(node).size;
  const side = Math.min(width / columns, height / rows);
  const [left, top] = [x + (width - side * columns) / 2, y + (height - side * rows) / 2];
  const cells = cellsOf(node);
  const before = node.parent && changesOf(node.parent) ? cellsOf(node.parent) : cells;
  const isChess = "chessboard" in node.picture;
  const gap = isChess ? 0 : Math.max(0.4, side / 28);
  pen.fillStyle = COLOUR.line;
  pen.fillRect(left - gap, top - gap, side * columns + 2 * gap, side * rows + 2 * gap);
  for (let place = 0; place < columns * rows; place += 1) {
    const [column, row, label] = [place % columns, Math.floor(place / columns), cells.get(place)];
    const isNew = label && label !== before.get(place);
    const plain = isChess ? ["#f6efe0", "#c9b592"][(column + row) % 2] : label ? COLOUR.paper : "#dfe4e9";
    pen.fillStyle = isNew ? COLOUR.paleAmber : plain;
    pen.fillRect(left + column * side + gap, top + row * side + gap, side - 2 * gap, side - 2 * gap);
    if (!label) continue;
    const [text, size] = isChess && label === "Q" ? [side < 9 ? "●" : "♛", 1] : [label, 0.68];
    const [middleX, middleY] = [left + (column + 0.5) * side, top + (row + 0.55) * side];
    write(pen, text, middleX, middleY, side * size, side * 0.9, COLOUR.ink, isNew ? "bold" : "normal");
  }
}
