
// States and the marks of their fates, on a canvas. Each fate has a shape as well as a colour.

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

const changesOf = (node) => node.sketch.board ?? node.sketch.chessboard;
// A long state is better known by the action that made it.
const hasShortName = (node) => node.name.length <= 32;
const labelOf = (node) => (hasShortName(node) ? node.name : node.action ?? "start");
const sumOf = (node) => (node.h === null ? `g=${node.g}` : `${node.g}+${node.h}=${node.f}`);

// A board is stored as its changes from its parent's.
function cellsOf(node) {
  const cells = new Map();
  for (let above = node; above; above = changesOf(above).whole ? null : above.parent) {
    for (const [place, label] of changesOf(above).cells) {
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
  const isChess = "chessboard" in node.sketch;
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

function polygon(pen, x, y, radius, corners, inner = radius) {
  for (let corner = 0; corner <= 2 * corners; corner += inner === radius ? 2 : 1) {
    const [angle, reach] = [(corner * Math.PI) / corners, corner % 2 ? inner : radius];
    pen[corner ? "lineTo" : "moveTo"](x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
}

function circle(pen, x, y, radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function cross(pen, x, y, radius) {
  for (const side of [-radius, radius]) {
    pen.moveTo(x - radius, y + side);
    pen.lineTo(x + radius, y - side);
  }
}

const diamond = (pen, x, y, radius) => polygon(pen, x, y, radius * 1.5, 4);
const star = (pen, x, y, radius) => polygon(pen, x, y, radius * 1.7, 5, radius * 0.75);
const LOOKS = {
  Generate: { shape: circle, stroke: COLOUR.amber, fill: COLOUR.paper, speck: "#f0a500" },
  Expand: { shape: circle, fill: COLOUR.blue },
  Defer: { shape: (pen, x, y, radius) => polygon(pen, x, y, radius * 1.2, 3), stroke: COLOUR.faint, fill: COLOUR.paper },
  Improve: { shape: diamond, stroke: COLOUR.purple, fill: COLOUR.paper },
  Reopen: { shape: diamond, fill: COLOUR.purple },
  Goal: { shape: star, fill: COLOUR.green },
  Target: { shape: star, stroke: COLOUR.green, fill: COLOUR.paper },
  Current: { shape: (pen, x, y, radius) => circle(pen, x, y, radius * 1.6), stroke: COLOUR.ink },
  Dropped: { shape: (pen, x, y, radius) => cross(pen, x, y, radius * 0.8), stroke: COLOUR.red, speck: "#e9b4b0" },
};

const lookOf = (kind) => LOOKS[kind.name] ?? LOOKS.Dropped;

// The kind of event that best describes a node now.
function kindOf({ fate, mark }) {
  const isNews = mark?.name === { Generate: "Improve", Expand: "Reopen" }[fate.name];
  return mark && isNews ? mark : fate;
}

function drawMark(pen, { shape, stroke, fill }, x, y, radius) {
  pen.beginPath();
  shape(pen, x, y, radius);
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: Math.max(1, radius / 2.6) });
  if (fill) pen.fill();
  if (stroke) pen.stroke();
}

// Returns a test that is true the first time that it meets each spot of this size.
function spotter({ canvas }, size) {
  const columns = Math.ceil(canvas.clientWidth / size) + 1;
  const met = new Uint8Array(columns * (Math.ceil(canvas.clientHeight / size) + 1));
  return (x, y) => {
    const spot = Math.floor(y / size) * columns + Math.floor(x / size);
    return !met[spot] && (met[spot] = 1);
  };
}

// Marks many nodes. Of those that fall on one spot, only the first is drawn. Specks too small to
// have a shape differ in lightness.
function drawMarks(pen, nodes, place, radius) {
  const isNewSpot = spotter(pen, 1.5 * radius);
  for (const node of nodes) {
    const [x, y] = place(node);
    if (!isNewSpot(x, y)) continue;
    const look = lookOf(kindOf(node));
    if (radius >= 2) {
      drawMark(pen, look, x, y, radius);
    } else {
      pen.fillStyle = look.speck ?? look.stroke ?? look.fill;
      pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
  }
}

// Joins nodes to their parents, leaving out lines that would only cover others.
function drawEdges(pen, nodes, place, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: width > 2 ? "round" : "butt" });
  const isNewSpot = spotter(pen, width > 2 ? 1 : 3);
  for (const node of nodes) {
    const to = place(node);
    const from = to && node.parent && isNewSpot(to[0], to[1]) && place(node.parent);
    if (!from) continue;
    pen.beginPath();
    pen.moveTo(...from);
    pen.lineTo(...to);
    pen.stroke();
  }
  pen.lineCap = "butt";
}

// The current node's way from the start, and a ring round it.
function drawPath(pen, replay, place, radius) {
  const [path, isSolution] = [replay.path(), replay.showsSolution];
  drawEdges(pen, path, place, isSolution ? COLOUR.green : COLOUR.ink, Math.max(2.5, radius / 2));
  const end = place(path[0]);
  if (end) drawMark(pen, isSolution ? LOOKS.Goal : LOOKS.Current, ...end, Math.max(5, radius));
}
