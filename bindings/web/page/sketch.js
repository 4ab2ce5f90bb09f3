// Draws a small graph from left to right, in layers by the number of edges from its start.

const [WIDTH, MARGIN, RADIUS, ROW] = [360, 26, 13, 58];

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function layersOf(nodes, start) {
  const left = new Set(nodes.keys());
  const layers = [];
  for (let layer = [start]; left.size > 0;) {
    layer.forEach((node) => left.delete(node));
    layers.push(layer);
    const next = new Set(layer.flatMap((node) => nodes[node].edges.map(([to]) => to)).filter((node) => left.has(node)));
    layer = next.size ? [...next] : [...left].slice(0, 1);
  }
  return layers;
}

// An edge bends where it might lie on another, or pass through a node.
function edge([x, y], [endX, endY], cost, { isBent, hasArrow }) {
  const length = Math.hypot(endX - x, endY - y);
  if (length === 0) return [];
  const [alongX, alongY, bend] = [(endX - x) / length, (endY - y) / length, isBent ? 0.25 * length : 0];
  const [middleX, middleY] = [(x + endX) / 2 + alongY * bend, (y + endY) / 2 - alongX * bend];
  const share = (RADIUS + 3) / Math.hypot(endX - middleX, endY - middleY);
  const d = `M${x} ${y}Q${middleX} ${middleY} ${endX + (middleX - endX) * share} ${endY + (middleY - endY) * share}`;
  // Costs stand before the middle, where edges that cross would share one spot.
  const at = (from, middle, to) => 0.36 * from + 0.48 * middle + 0.16 * to;
  return [
    shape("path", { d, "marker-end": hasArrow ? "url(#arrow)" : "none" }),
    shape("text", { class: "cost", x: at(x, middleX, endX), y: at(y, middleY, endY) }, cost),
  ];
}

export function sketch(nodes, { from, to, undirected }) {
  const layers = layersOf(nodes, Math.max(0, nodes.findIndex(({ name }) => name === from.trim())));
  const height = ROW * Math.max(2, ...layers.map((layer) => layer.length)) + 12;
  const [depths, places] = [[], []];
  layers.forEach((layer, depth) => layer.forEach((node, index) => {
    depths[node] = depth;
    places[node] = [MARGIN + (depth * (WIDTH - 2 * MARGIN)) / Math.max(1, layers.length - 1), ((index + 0.5) * height) / layer.length - 6];
  }));
  const edges = nodes.flatMap((node, one) => node.edges.filter(([other]) => !undirected || one < other).flatMap(([other, cost]) => {
    const isMutual = !undirected && nodes[other].edges.some(([back]) => back === one);
    return edge(places[one], places[other], cost, { isBent: isMutual || Math.abs(depths[one] - depths[other]) !== 1, hasArrow: !undirected });
  }));
  const marks = nodes.flatMap(({ name, h }, node) => {
    const [x, y] = places[node];
    return [
      shape("circle", { class: name === to.trim() ? "to" : name === from.trim() ? "from" : "", cx: x, cy: y, r: RADIUS }),
      shape("text", { class: name.length > 2 ? "name is-long" : "name", x, y }, name.slice(0, 9)),
      shape("text", { class: "estimate", x, y: y + RADIUS + 9 }, `h=${h}`),
    ];
  });
  const arrow = shape("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" }, shape("path", { d: "M1 1L7 4L1 7Z" }));
  return shape("svg", { class: "graph", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": "The graph" }, arrow, ...edges, ...marks);
}
