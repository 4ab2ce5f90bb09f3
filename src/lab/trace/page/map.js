
// A problem's map, with the search spreading over it.

// A larger map is cropped to the part that the search will touch.
const MOST_CELLS_UNCROPPED = 64;

class Terrain {
  constructor(replay) {
    const rows = replay.map.map((row) => [...row]);
    const size = [rows.reduce((most, row) => Math.max(most, row.length), 1), Math.max(1, rows.length)];
    this.walls = Object.assign(document.createElement("canvas"), { width: size[0], height: size[1] });
    const image = new ImageData(...size);
    rows.forEach((row, y) => row.forEach((cell, x) => {
      image.data.set(cell === "#" ? [74, 85, 96, 255] : [242, 245, 248, 255], 4 * (y * size[0] + x));
    }));
    this.walls.getContext("2d").putImageData(image, 0, 0);

    const points = replay.nodes.map((node) => node?.sketch.point).filter(Boolean);
    [[this.left, this.columns], [this.top, this.rows]] = size.map((length, axis) => {
      if (length <= MOST_CELLS_UNCROPPED) return [0, length];
      const least = points.reduce((found, point) => Math.min(found, point[axis]), length);
      const most = points.reduce((found, point) => Math.max(found, point[axis]), 0);
      const from = Math.max(0, least - 8);
      return [from, Math.min(length, most + 9) - from];
    });
  }

  draw(canvas, replay) {
    const { pen, width, height } = prepare(canvas);
    const { left, top, columns, rows } = this;
    const side = Math.min(width / columns, height / rows);
    const [x, y] = [(width - side * columns) / 2, (height - side * rows) / 2];
    pen.imageSmoothingEnabled = side < 1;
    pen.drawImage(this.walls, left, top, columns, rows, x, y, side * columns, side * rows);
    const place = ({ sketch: { point } }) => (
      point && [x + (point[0] - left + 0.5) * side, y + (point[1] - top + 0.5) * side]
    );
    // A duplicate's cell already has the mark of the node that was kept.
    const isMarked = (node) => node.sketch.point && !["Duplicate", "Cycle"].includes(node.fate.name);
    const radius = side < 5 ? Math.max(0.6, Math.min(side / 2, 1.9)) : Math.max(2.1, side / 3.6);
    drawMarks(pen, replay.grown().filter(isMarked).reverse(), place, radius);
    const target = replay.ends.length === 1 && !replay.showsSolution && place(replay.nodes[replay.ends[0]]);
    if (target) drawMark(pen, LOOKS.Target, ...target, Math.max(5, 0.8 * radius));
    drawPath(pen, replay, place, radius);
  }
}
