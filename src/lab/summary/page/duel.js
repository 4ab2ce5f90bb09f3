
// One strategy against another on log scales, a point for each instance. It is drawn here, and not
// with the other plots, because the reader chooses the pair.

const [chart, across, up, measure, score, source] =
  ["duel", "across", "up", "measure", "score", "duels"].map((id) => document.getElementById(id));
const instances = JSON.parse(source.textContent);
const [LEFT, RIGHT, TOP, BOTTOM] = [76, 490, 16, 322];

function add(parent, tag, attributes, text = "") {
  const made = document.createElementNS(chart.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return parent.appendChild(made);
}

function drawDuel() {
  const valueOf = (results, side) => results[side.selectedIndex]?.[measure.selectedIndex] ?? Infinity;
  const points = instances
    .map(({ name, results }) => ({ name, x: valueOf(results, across), y: valueOf(results, up) }))
    .filter(({ x, y }) => Math.min(x, y) < Infinity);
  const powers = points.flatMap(({ x, y }) => [x, y]).filter((value) => value > 0 && value < Infinity)
    .map((value) => Math.floor(Math.log10(value))).sort((a, b) => a - b);
  const [low, high] = [powers[0] ?? 0, (powers.at(-1) ?? 0) + 1];
  // Zero lies on the near edge, and an unsolved instance on the far one.
  const share = (value) => Math.max(0, Math.min(1, (Math.log10(value) - low) / (high - low)));
  const place = (x, y) => [LEFT + share(x) * (RIGHT - LEFT), BOTTOM - share(y) * (BOTTOM - TOP)];

  chart.replaceChildren();
  for (let power = low; power <= high; power += Math.ceil((high - low) / 8)) {
    const [x, y] = place(10 ** power, 10 ** power);
    const label = (10 ** power).toLocaleString("en", { notation: "compact", maximumSignificantDigits: 1 });
    add(chart, "path", { class: "grid", d: `M${x} ${TOP}V${BOTTOM}M${LEFT} ${y}H${RIGHT}` });
    add(chart, "text", { x, y: BOTTOM + 20 }, label);
    add(chart, "text", { class: "upright", x: LEFT - 8, y: y + 5 }, label);
  }
  add(chart, "path", { class: "even", d: `M${LEFT} ${BOTTOM}L${RIGHT} ${TOP}` });
  add(chart, "text", { x: (LEFT + RIGHT) / 2, y: BOTTOM + 46 }, across.value);
  add(chart, "text", { transform: `translate(18 ${(TOP + BOTTOM) / 2}) rotate(-90)` }, up.value);
  const said = (value) => (value < Infinity ? value.toLocaleString("en") : "not solved");
  for (const { name, x, y } of points) {
    const [cx, cy] = place(x, y);
    const mark = Math.max(x, y) < Infinity
      ? add(chart, "circle", { cx, cy, r: 4.5 })
      : add(chart, "path", { class: "unsolved", d: `M${cx - 4} ${cy - 4}l8 8m0 -8l-8 8` });
    add(mark, "title", {}, `${name}: ${said(x)} across, ${said(y)} up`);
  }

  const count = (test) => points.filter(test).length;
  const crosses = count(({ x, y }) => Math.max(x, y) === Infinity) ? " A cross is an instance that only one solved." : "";
  score.textContent = `Of ${points.length}, ${up.value} does better on ${count(({ x, y }) => y < x)} (below the line), `
    + `and ${across.value} on ${count(({ x, y }) => x < y)} (above it).${crosses}`;
}

across.selectedIndex = Math.max(0, across.length - 2);
up.selectedIndex = up.length - 1;
for (const choice of [across, up, measure]) choice.addEventListener("change", drawDuel);
drawDuel();
