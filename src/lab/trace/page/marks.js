
// The marks of the nodes' fates. Each fate has a shape of its own, so none relies on colour.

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

// A ring with a gap, as of a path that comes round to itself.
function loop(pen, x, y, radius) {
  pen.arc(x, y, radius, 0.3 * Math.PI, 1.7 * Math.PI);
  pen.lineTo(x, y);
}

const diamond = (pen, x, y, radius) => polygon(pen, x, y, radius * 1.5, 4);
const star = (pen, x, y, radius) => polygon(pen, x, y, radius * 1.7, 5, radius * 0.75);
const square = (pen, x, y, radius) => pen.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
const bar = (pen, x, y, radius) => pen.rect(x - 1.2 * radius, y - 0.35 * radius, 2.4 * radius, 0.7 * radius);
const triangle = (direction) => (pen, x, y, radius) => polygon(pen, x, y, direction * radius * 1.3, 3);
const dropped = (shape, paint) => ({ shape, speck: "#e9b4b0", ...paint });
const LOOKS = {
  Generate: { shape: circle, stroke: COLOUR.amber, fill: COLOUR.paper, speck: "#f0a500" },
  Expand: { shape: circle, fill: COLOUR.blue },
  Defer: { shape: triangle(-1), stroke: COLOUR.faint, fill: COLOUR.paper },
  BackUp: { shape: triangle(1), fill: COLOUR.amber },
  Improve: { shape: diamond, stroke: COLOUR.purple, fill: COLOUR.paper },
  Reopen: { shape: diamond, fill: COLOUR.purple },
  Goal: { shape: star, fill: COLOUR.green },
  Target: { shape: star, stroke: COLOUR.green, fill: COLOUR.paper },
  Start: { shape: (pen, x, y, radius) => polygon(pen, x, y, radius * 1.5, 5), stroke: COLOUR.paper, fill: COLOUR.ink },
  Current: { shape: (pen, x, y, radius) => circle(pen, x, y, radius * 1.6), stroke: COLOUR.ink },
  Duplicate: dropped((pen, x, y, radius) => cross(pen, x, y, radius * 0.8), { stroke: COLOUR.red }),
  Cycle: dropped(loop, { stroke: COLOUR.red }),
  DeadEnd: dropped(square, { fill: COLOUR.red }),
  Cut: dropped(bar, { fill: COLOUR.red }),
  Prune: dropped(triangle(-1), { fill: COLOUR.red }),
  Dominated: dropped(diamond, { stroke: COLOUR.red, fill: COLOUR.paper }),
  Discard: dropped(square, { stroke: COLOUR.red, fill: COLOUR.paper }),
  Path: { shape: (pen, x, y, radius) => pen.rect(x - 2 * radius, y - radius / 3, 4 * radius, radius / 1.5), fill: COLOUR.ink },
};

const lookOf = (kind) => LOOKS[kind.name];

// The kind of event that best describes a node now.
function kindOf({ fate, mark }) {
  const news = { Generate: ["Improve", "BackUp"], Expand: ["Reopen"] }[fate.name];
  return news?.includes(mark?.name) ? mark : fate;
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
