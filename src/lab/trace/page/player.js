
// The controls. Every panel shows the same step, or its last.

const control = (id) => document.getElementById(id);
const replays = JSON.parse(control("traces").textContent).map((trace) => new Replay(trace));
const terrains = Terrain.ofEach(replays);
const panels = replays.map((replay, index) => new Panel(replay, terrains[index]));
const lastStep = Math.max(0, ...replays.map((replay) => replay.last));
// Browsers limit how often an address may change.
const MILLISECONDS_BETWEEN_ADDRESSES = 120;
let [position, isCloseUp, frameRequest, addressTimer] = [0, false, null, null];

// An address that ends in #12 opens at step 12.
const linkedStep = () => parseInt(location.hash.slice(1), 10) || 0;

function updateAddress() {
  if (!hasAddress || addressTimer !== null || linkedStep() === position) return;
  history.replaceState(null, "", `#${position}`);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    updateAddress();
  }, MILLISECONDS_BETWEEN_ADDRESSES);
}

function show(step) {
  position = Math.max(0, Math.min(step, lastStep));
  control("slider").value = position;
  control("position").textContent = `step ${grouped(position)} of ${grouped(lastStep)}`;
  for (const panel of panels) panel.show(position, isCloseUp);
  updateAddress();
}

function pause() {
  cancelAnimationFrame(frameRequest);
  frameRequest = null;
  control("play").textContent = "Play";
}

// Steps are owed by the clock, so a slow machine skips drawings and keeps the pace.
function play() {
  if (position === lastStep) show(0);
  let [owed, before] = [1, performance.now()];
  const frame = (now) => {
    owed += (Math.max(0, Math.min(now - before, 500)) / 1000) * control("speed").value;
    before = now;
    if (owed >= 1) show(position + Math.floor(owed));
    owed %= 1;
    if (position === lastStep) pause();
    else frameRequest = requestAnimationFrame(frame);
  };
  control("play").textContent = "Pause";
  frameRequest = requestAnimationFrame(frame);
}

function jump(step) {
  pause();
  show(step);
}

function changeSpeed(change) {
  const speed = control("speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + change, speed.length - 1));
}

const BUTTONS = {
  first: () => jump(0),
  back: () => jump(position - 1),
  play: () => (frameRequest === null ? play() : pause()),
  next: () => jump(position + 1),
  last: () => jump(lastStep),
  zoom: () => {
    isCloseUp = !isCloseUp;
    control("zoom").setAttribute("aria-pressed", isCloseUp);
    show(position);
  },
};

// A presenter's clicker sends Page Up and Page Down.
const KEYS = {
  " ": BUTTONS.play, Home: BUTTONS.first, End: BUTTONS.last, z: BUTTONS.zoom, Z: BUTTONS.zoom,
  ArrowLeft: BUTTONS.back, PageUp: BUTTONS.back, ArrowRight: BUTTONS.next, PageDown: BUTTONS.next,
  "+": () => changeSpeed(1), "=": () => changeSpeed(1), "-": () => changeSpeed(-1),
};

for (const [id, press] of Object.entries(BUTTONS)) control(id).addEventListener("click", press);
control("slider").max = lastStep;
control("slider").addEventListener("input", ({ target }) => jump(Number(target.value)));
addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.ctrlKey || event.altKey || event.metaKey) return;
  // A focused button or menu keeps the space bar. The menu has the up and down arrows too.
  if (event.key === " " && event.target.matches("button, select")) return;
  event.preventDefault();
  KEYS[event.key]();
});

function redraw() {
  for (const panel of panels) panel.layOut();
  show(position);
}

// A narrow screen has room for one panel, and a tab for each.
const tabs = panels.map(({ replay }) => element("button", "", replay.configuration));

function choosePanel(chosen) {
  tabs.forEach((tab, index) => {
    tab.setAttribute("aria-pressed", index === chosen);
    panels[index].root.classList.toggle("is-behind", index !== chosen);
  });
  redraw();
}

tabs.forEach((tab, index) => tab.addEventListener("click", () => choosePanel(index)));
if (tabs.length > 1) control("tabs").append(...tabs);

// The label keeps the width of its longest text, so that nothing beside it moves.
control("position").style.minWidth = `${`step  of `.length + 2 * grouped(lastStep).length}ch`;
addEventListener("hashchange", () => jump(linkedStep()));
addEventListener("resize", redraw);
addEventListener("beforeprint", redraw);
position = linkedStep();
choosePanel(0);

// A notebook's frame may get its size only after this script has run, and with no event.
const firstLayout = new ResizeObserver(() => {
  if (document.body.clientWidth === 0) return;
  firstLayout.disconnect();
  redraw();
});
if (document.body.clientWidth === 0) firstLayout.observe(document.body);
