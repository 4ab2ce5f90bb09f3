
// A problem's map, with the search spreading over it.

// A larger map is cropped to the part that the searches will touch.
const MOST_CELLS_UNCROPPED = 64;
const GROUND = { "#": [74, 85, 96], "~": [150, 200, 235], open: [242, 245, 248] };
// Dearer ground is browner.
for (let cost = 2; cost <= 9; cost += 1) GROUND[cost] = [244 - 5 * cost, 234 - 8 * cost, 208 - 12 * cost];

// A duplicate's cell already has the mark of the node that was kept.
const isMapped = (kind) => !["Duplicate", "Cycle"].includes(kind.name);

function wave(pen, x, y, radius) {
  pen.moveTo(x - radius, y);
  pen.bezierCurveTo(x - radius / 3, y - radius, x + radius / 3, y + radius, x + radius, y);
}

class Terrain {
  // Searches on one map share a terrain, so that they are cropped alike.
  static ofEach(replays) {
    const shared = new Map();
    return replays.map(({ map }) => {
      if (!map) return null;
      const key = map.join("\n");
      if (!shared.has(key)) shared.set(key, new Terrain(map, replays.filter((other) => other.map?.join("\n") === key)));
      return shared.get(key);
    });
  }

  constructor(map, replays) {
    this.cells = map.map((row) => [...row]);
    this.hasWater = map.some((row) => row.includes("~"));
    this.hasCosts = map.some((row) => /[2-9]/.test(row));
    const size = [this.cells.reduce((most, row) => Math.max(most, row.length), 1), Math.max(1, map.length)];
    this.ground = Object.assign(document.createElement("canvas"), { width: size[0], height: size[1] });
    const image = new ImageData(...size);
    image.data.fill(255);
    this.cells.forEach((row, y) => row.forEach((cell, x) => image.data.set(GROUND[cell] ?? GROUND.open, 4 * (y * size[0] + x))));
    this.ground.getContext("2d").putImageData(image, 0, 0);

    const points = replays.flatMap(({ nodes, goals }) => nodes.concat(goals)).map((node) => node?.picture.point).filter(Boolean);
    [[this.left, this.columns], [this.top, this.rows]] = size.map((length, axis) => {
      if (length <= MOST_CELLS_UNCROPPED) return [0, length];
      const least = points.reduce((found, point) => Math.min(found, point[axis]), length);
      const most = points.reduce((found, point) => Math.max(found, point[axis]), 0);
      const from = Math.max(0, least - 8);
      return [from, Math.min(length, most + 9) - from];
    });
  }

  // `marks` are the entries for what the search leaves on the map.
  legend(marks) {
    const patch = (cell) => ({ shape: (pen, x, y, radius) => square(pen, x, y, 1.7 * radius), fill: `rgb(${GROUND[cell]})` });
    const entries = [[LOOKS.Start, "start"], [LOOKS.Target, "goal"], ...marks, [patch("#"), "wall"]];
    if (this.hasWater) entries.push([patch("~"), "water"]);
    if (this.hasCosts) entries.push([patch("5"), "cost to enter"]);
    return entries;
  }

  draw(canvas, replay) {
    const { pen, width, height } = prepare(canvas);
    const { left, top, columns, rows } = this;
    const type = 0.75 * parseFloat(getComputedStyle(canvas).fontSize);
    // Room for the coordinates.
    const [marginX, marginY] = [type * (0.65 * String(top + rows).length + 0.6), 1.4 * type];
    const side = Math.min((width - marginX - type) / columns, (height - marginY) / rows);
    if (!(side > 0)) return;
    const [x, y] = [(width + marginX - type - side * columns) / 2, (height + marginY - side * rows) / 2];
    const middle = (column, row) => [x + (column - left + 0.5) * side, y + (row - top + 0.5) * side];
    pen.imageSmoothingEnabled = side < 1;
    pen.drawImage(this.ground, left, top, columns, rows, x, y, side * columns, side * rows);
    if ((this.hasWater || this.hasCosts) && side >= 8) this.drawSigns(pen, middle, side);

    const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000].find((cells) => cells * side >= 1.4 * marginX) ?? 10_000;
    const ticks = (from, length) => Array.from({ length }, (_, index) => from + index).filter((at) => at % every === 0);
    for (const column of ticks(left, columns)) write(pen, column, middle(column, 0)[0], y - marginY / 2, type, undefined, COLOUR.faint);
    for (const row of ticks(top, rows)) write(pen, row, x - marginX / 2, middle(0, row)[1], type, undefined, COLOUR.faint);

    const place = ({ picture: { point } }) => point && middle(...point);
    const isMarked = (node) => node.picture.point && isMapped(node.fate);
    const radius = side < 5 ? Math.max(0.6, Math.min(side / 2, 1.9)) : Math.max(2.1, side / 3.6);
    drawMarks(pen, replay.grown().filter(isMarked).reverse(), place, radius);
    const mark = (look, nodes) => nodes.map(place).filter(Boolean).forEach((at) => drawMark(pen, look, ...at, Math.max(5, 0.9 * radius)));
    mark(LOOKS.Target, replay.knownGoals());
    if (!replay.step) return mark(LOOKS.Start, [replay.untakenStart]);
    drawPath(pen, replay, place, radius);
    mark(LOOKS.Start, replay.nodes.slice(1, replay.steps[0].end + 1).filter((node) => !node.parent && !node.isBackward));
  }

  // Colour alone does not tell water or a cost. A digit keeps to a corner, clear of the node's mark.
  drawSigns(pen, middle, side) {
    for (let row = this.top; row < this.top + this.rows; row += 1) {
      for (let column = this.left; column < this.left + this.columns; column += 1) {
        const [cell, [x, y]] = [this.cells[row]?.[column], middle(column, row)];
        if (cell === "~") drawMark(pen, { shape: wave, stroke: COLOUR.blue }, x, y, side / 3.5);
        if (cell > 1) write(pen, cell, x - 0.32 * side, y - 0.26 * side, Math.max(7, 0.42 * side));
      }
    }
  }
}
