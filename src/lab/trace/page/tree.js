
// The search tree: as cards while they are legible, and then as marks.

// Leaves stand side by side, and a parent in the middle of its leaves. Nodes follow their parents.
function layOut(nodes) {
  const first = nodes[0].id;
  const span = nodes.at(-1).id - first + 1;
  const [leaves, left, used] = [0, 1, 2].map(() => new Float64Array(span));
  const isShown = new Uint8Array(span);
  for (const node of nodes) isShown[node.id - first] = 1;
  const above = (node) => (node.parent && isShown[node.parent.id - first] ? node.parent.id - first : -1);
  for (const node of nodes.toReversed()) {
    const own = node.id - first;
    const parent = above(node);
    leaves[own] ||= 1;
    if (parent >= 0) leaves[parent] += leaves[own];
  }
  let [columns, rows] = [0, 0];
  for (const node of nodes) {
    const own = node.id - first;
    const parent = above(node);
    left[own] = parent < 0 ? columns : left[parent] + used[parent];
    if (parent < 0) columns += leaves[own];
    else used[parent] += leaves[own];
    rows = Math.max(rows, node.depth - nodes[0].depth + 1);
  }
  const cell = ({ id, depth }) => isShown[id - first]
    ? [left[id - first] + leaves[id - first] / 2, depth - nodes[0].depth + 0.5]
    : null;
  return { columns, rows, cell };
}

// The current node with its parent, its siblings and its children.
function closeUp(replay) {
  const { node: current } = replay.step;
  const top = current.parent ?? current;
  return replay.grown().filter((node) => node === top || node.parent === top || node.parent === current);
}

// The size of the cards if a layout has room for legible ones. A sum takes `letters` letters.
function cardFor({ columns, rows }, sample, letters, width, height, em) {
  const [across, down] = [width / columns, height / rows];
  if (changesOf(sample)) {
    // A board shrinks to leave room for its sum, beside it or below it, whichever costs it less.
    const type = Math.max(10, Math.min(0.9 * em, across / 6, down / 4));
    const room = 0.56 * letters * type;
    const beside = Math.min((across - room - 4) / 1.12, down * 0.72);
    const below = across >= 0.85 * room ? Math.min(across * 0.8, (down - 1.7 * type) / 1.1) : 0;
    const side = Math.min(Math.max(beside, below), 6 * em);
    const isLegible = side / Math.max(...changesOf(sample).size) >= ("chessboard" in sample.picture ? 5 : 8);
    const sumAt = beside > below ? "beside" : "below";
    if (isLegible) return { width: side, height: side, type, sumAt, room: Math.min(room, across) };
    // With no room for boards, the sums are what is worth keeping.
    const small = Math.min(em, across / (0.6 * letters + 0.6), down / 2.4);
    return small >= 9 && { width: (0.56 * letters + 0.4) * small, height: 1.5 * small, type: small, isSumAlone: true };
  }
  const type = Math.min(em, across / Math.max(5.6, 0.55 * letters), down / 3.9);
  return type >= 8 && { width: Math.min(across * 0.9, 16 * type), height: 2.9 * type, type };
}

function drawCard(pen, node, [x, y], { width, height, type, sumAt, room, isSumAlone }, isCurrent) {
  const [kind, left, top] = [kindOf(node), x - width / 2, y - height / 2];
  const look = lookOf(kind);
  const rim = sumAt ? Math.max(2, width / 22) : 0;
  pen.beginPath();
  pen.roundRect(left - rim, top - rim, width + 2 * rim, height + 2 * rim, type / 3);
  pen.fillStyle = { Expand: COLOUR.paleBlue, Goal: COLOUR.paleGreen }[node.fate.name] ?? COLOUR.paper;
  pen.fill();
  pen.setLineDash(node.fate.name === "Generate" ? [5, 3] : node.fate.drops ? [1, 3] : []);
  pen.strokeStyle = isCurrent && kind.name !== "Goal" ? COLOUR.ink : look.stroke ?? look.fill;
  pen.lineWidth = isCurrent ? 4 : 1.6;
  pen.stroke();
  pen.setLineDash([]);

  pen.globalAlpha = node.fate.drops ? 0.55 : 1;
  if (isSumAlone) {
    write(pen, sumOf(node), x, y + 0.1 * type, type, width - 2);
  } else if (sumAt && changesOf(node)) {
    drawBoard(pen, node, left, top, width, height);
    const [sumX, sumY] = sumAt === "beside" ? [left + width + rim + 2 + room / 2, y] : [x, top + height + rim + 0.7 * type];
    Object.assign(pen, { font: `${type}px ${FONT}`, strokeStyle: COLOUR.paper, lineWidth: 4 });
    pen.strokeText(sumOf(node), sumX, sumY, room);
    write(pen, sumOf(node), sumX, sumY, type, room);
  } else {
    write(pen, abridged(labelOf(node), Math.max(7, Math.floor((2.1 * width) / type))), x, y - 0.45 * type, type, width - 6, COLOUR.ink, "bold");
    write(pen, sumOf(node), x, y + 0.75 * type, 0.9 * type, width - 6);
  }
  pen.globalAlpha = 1;

  const [badgeX, badgeY] = [left - rim, top - (rim || (isSumAlone ? 0.35 : 0.2) * type)];
  if (node.taken !== null) {
    drawMark(pen, LOOKS.Expand, badgeX, badgeY, 0.66 * type);
    write(pen, node.taken, badgeX, badgeY + 0.05 * type, 0.85 * type, 1.15 * type, COLOUR.paper, "bold");
  }
  if (kind.name !== "Expand" && kind.name !== "Generate") {
    drawMark(pen, look, left + width + rim, badgeY, 0.5 * type);
  }
}

// Returns whether the nodes are cards.
function drawTree(canvas, replay, isCloseUp) {
  const { pen, width: outerWidth, height: outerHeight } = prepare(canvas);
  const em = parseFloat(getComputedStyle(canvas).fontSize);
  const margin = 0.5 * em;
  const [width, height] = [outerWidth - 2 * margin, outerHeight - 2 * margin];
  const nodes = isCloseUp ? closeUp(replay) : replay.grown();
  const fit = (shown) => {
    const layout = layOut(shown);
    const letters = shown.slice(-100).reduce((most, node) => Math.max(most, sumOf({ ...node, backedUp: null }).length), 0);
    return { layout, card: cardFor(layout, replay.step.node, letters + (replay.kind.BackUp ? 4 : 0), width, height, em) };
  };
  // A tree that will stay small is laid out once, so that nothing moves as it grows.
  const whole = isCloseUp ? [] : replay.fullyGrown();
  const still = whole.length > 0 && whole.length < 100 && fit(whole);
  const { layout, card } = still.card && !still.card.isSumAlone ? still : fit(nodes);
  const [across, down] = [width / layout.columns, height / layout.rows];
  const place = (node) => {
    const cell = layout.cell(node);
    return cell && [margin + cell[0] * across - (card.sumAt === "beside" ? card.room / 2 : 0), margin + cell[1] * down];
  };
  const radius = Math.max(1.2, Math.min(across / 2.4, down / 2.4, 0.4 * em));
  drawEdges(pen, nodes, place, COLOUR.line, card ? 1.5 : 1);
  if (!card) drawMarks(pen, nodes, place, radius);
  drawPath(pen, replay, place, radius);
  if (!card) return false;
  const current = replay.step.act === "start" ? null : replay.step.node;
  for (const node of nodes) drawCard(pen, node, place(node), card, node === current);
  return true;
}
