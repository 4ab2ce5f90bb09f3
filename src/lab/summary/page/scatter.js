
// The contest on log scales, a mark for each instance. It is drawn here, and not with the other
// plots, because the reader chooses the pair.

const chart = byId("scatter");
const menus = ["across", "up", "measure"].map(byId);
const [LEFT, RIGHT, TOP, BOTTOM] = [66, 440, 16, 316];
// A finger reaches this far, and a mark covers those within the smaller distance.
const [REACH, COVERED] = [30, 7];
// The share of an axis between its scale and a value that is not on it.
const GAP = 0.12;
const MOST_LISTED = 500;
// The marks from left to right, and the index of the one that is named.
let [marks, picked] = [[], -1];

function draw(tag, attributes, text = "") {
  const made = document.createElementNS(chart.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return chart.appendChild(made);
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function listOf(entries) {
  const said = (value) => (typeof value === "number" ? grouped(value) : value);
  const lines = entries.slice(0, MOST_LISTED).map(({ name, x, y }) => `${name}: ${said(x)} across, ${said(y)} up`);
  if (entries.length > MOST_LISTED) lines.push(`and ${grouped(entries.length - MOST_LISTED)} more`);
  return element("ul", ...lines.map((line) => element("li", line)));
}

function drawTitle(text, attributes, room) {
  const title = draw("text", attributes, text);
  if (title.getComputedTextLength() > room) title.style.fontSize = `${(14 * room) / title.getComputedTextLength()}px`;
}

function drawScatter(points, [across, up]) {
  chart.replaceChildren();
  marks = [];
  if (points.length === 0) {
    draw("text", { x: 230, y: 170 }, "There is nothing to plot: on no instance");
    return draw("text", { x: 230, y: 190 }, "did both run and one of them succeed.");
  }
  const powers = points.flatMap(({ x, y }) => [x, y]).filter((value) => value > 0)
    .map((value) => Math.floor(Math.log10(value))).sort((a, b) => a - b);
  const [low, high] = [powers[0] ?? 0, (powers.at(-1) ?? 0) + 1];
  // Zero and a stopped run have no place on the scale, so each gets a line of its own beyond it.
  const apart = [0, "stopped"].filter((value) => points.some(({ x, y }) => x === value || y === value));
  const [near, far] = [apart.includes(0) ? GAP : 0, apart.includes("stopped") ? 1 - GAP : 1];
  const share = (value) => (value === 0 ? 0 : value === "stopped" ? 1 : near + ((far - near) * (Math.log10(value) - low)) / (high - low));
  const place = (x, y) => [LEFT + share(x) * (RIGHT - LEFT), BOTTOM - share(y) * (BOTTOM - TOP)];

  const ticks = [...apart];
  for (let power = low; power <= high; power += Math.ceil((high - low) / 6)) ticks.push(10 ** power);
  for (const tick of ticks) {
    const [x, y] = place(tick, tick);
    const label = tick === "stopped" ? "stop" : tick.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 1 });
    draw("path", { class: apart.includes(tick) ? "grid apart" : "grid", d: `M${x} ${TOP}V${BOTTOM}M${LEFT} ${y}H${RIGHT}` });
    draw("text", { x, y: BOTTOM + 20 }, label);
    draw("text", { class: "upright", x: LEFT - 8, y: y + 5 }, label);
  }
  draw("path", { class: "even", d: `M${LEFT} ${BOTTOM}L${RIGHT} ${TOP}` });
  drawTitle(`across: ${across}`, { x: (LEFT + RIGHT) / 2, y: BOTTOM + 44 }, RIGHT - LEFT);
  drawTitle(`up: ${up}`, { transform: `translate(14 ${(TOP + BOTTOM) / 2}) rotate(-90)` }, BOTTOM - TOP);
  marks = points.map((point) => ({ ...point, at: place(point.x, point.y) }));
  marks.sort((a, b) => a.at[0] - b.at[0] || b.at[1] - a.at[1]);
  for (const { x, y, at: [cx, cy] } of marks) {
    if ([x, y].includes("stopped")) draw("path", { class: "stopped", d: `M${cx - 4} ${cy - 4}l8 8m0 -8l-8 8` });
    else draw("circle", { cx, cy, r: 4.5 });
  }
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

// Names a mark, and those that it covers.
function pick(index) {
  picked = index;
  chart.querySelector(".ring")?.remove();
  const mark = marks[index];
  if (!mark) return byId("picked").replaceChildren(marks.length ? "Point at a mark, touch it, or use the arrow keys." : "");
  draw("path", { class: "ring", d: `M${mark.at[0] - 9} ${mark.at[1]}a9 9 0 0 0 18 0a9 9 0 0 0 -18 0` });
  const covered = marks.filter((other) => other !== mark && distance(other.at, mark.at) <= COVERED);
  byId("picked").replaceChildren(listOf([mark, ...covered]));
}

function pickNearest({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(chart.getScreenCTM().inverse());
  const distances = marks.map(({ at }) => distance(at, [x, y]));
  const least = distances.reduce((a, b) => Math.min(a, b), REACH);
  if (least < REACH) pick(distances.indexOf(least));
}

function showVerdicts(entries, [across, up, measure]) {
  const having = (verdict) => entries.filter((entry) => entry.verdict === verdict);
  const count = (verdict) => grouped(having(verdict).length);
  const hasCrosses = marks.some(({ x, y }) => [x, y].includes("stopped"));
  byId("score").textContent = `By ${measure}, of ${grouped(marks.length)}, ${up} does better on ${count("up")} (below the line), `
    + `${across} on ${count("across")} (above it), and they tie on ${count("tie")}.`
    + (hasCrosses ? " A cross is an instance that one solved, where a limit stopped the other." : "");
  const headings = {
    up: `${up} does better`,
    across: `${across} does better`,
    tie: "They tie",
    stopped: "Left out, as both were stopped",
    unsolvable: "Left out as unsolvable",
    rejected: "Left out, as a run was rejected",
    "not run": "Left out, as a run was never made",
  };
  const lists = Object.entries(headings).filter(([verdict]) => having(verdict).length > 0).map(([verdict, heading]) => {
    const list = element("details", element("summary", `${heading}: ${count(verdict)}`), listOf(having(verdict)));
    list.dataset.verdict = verdict;
    return list;
  });
  byId("verdicts").replaceChildren(...lists);
}

function showContest() {
  const entries = contest(...menus.map((menu) => menu.selectedIndex));
  const names = menus.map((menu) => menu.value);
  drawScatter(entries.filter((entry) => entry.isPlotted), names);
  showVerdicts(entries, names);
  pick(-1);
}

// The address holds the choice, so the menus and the plot agree after Back, and a link keeps them.
function followAddress() {
  const chosen = new URLSearchParams(location.hash.slice(1));
  const usual = [Math.max(0, menus[0].length - 2), menus[1].length - 1, 0];
  menus.forEach((menu, index) => {
    menu.value = chosen.get(menu.id);
    if (menu.selectedIndex < 0) menu.selectedIndex = usual[index];
  });
  showContest();
}

for (const menu of menus) {
  menu.addEventListener("change", () => {
    if (hasAddress) history.replaceState(null, "", `#${new URLSearchParams(menus.map(({ id, value }) => [id, value]))}`);
    showContest();
  });
}
chart.addEventListener("pointermove", pickNearest);
chart.addEventListener("pointerdown", pickNearest);
chart.addEventListener("keydown", (event) => {
  const last = marks.length - 1;
  const index = { ArrowRight: picked + 1, ArrowUp: picked + 1, ArrowLeft: picked - 1, ArrowDown: picked - 1, Home: 0, End: last }[event.key];
  if (index === undefined) return;
  event.preventDefault();
  pick(Math.max(0, Math.min(index, last)));
});
// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = byId("verdicts").querySelectorAll("details:not([open])");
  const open = (isOpen) => folded.forEach((list) => list.toggleAttribute("open", isOpen));
  open(true);
  addEventListener("afterprint", () => open(false), { once: true });
});
addEventListener("hashchange", followAddress);
addEventListener("pageshow", followAddress);
followAddress();
