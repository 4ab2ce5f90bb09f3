// The page: its controls change the setup, and each change is searched again.

import { offerSharing, ownLink } from "./share.js";
import { button, byId, heading, markPressed } from "./dom.js";
import { KINDS } from "./kinds/index.js";
import { LESSONS } from "./lessons.js";
import { decoded } from "./link.js";
import { Runner } from "./run.js";
import { usesCode, usualSetup } from "./setup.js";
import * as stage from "./stage.js";
import { sideMenus } from "./strategies.js";
import { textField } from "./text.js";
import { Work } from "./work.js";

// The pauses before a search, and the least time between two saves. Browsers limit how often a tab's history changes.
const MILLISECONDS = { afterDrawing: 60, afterTyping: 500, betweenSaves: 400 };
// A presenter's clicker sends Page Up and Page Down.
const REPLAY_KEYS = [" ", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End", "+", "=", "-", "z", "Z"];

const work = new Work();
const runner = new Runner(work, saveSoon);
let [runTimer, saveTimer] = [null, null];

function saveSoon() {
  saveTimer ??= setTimeout(save, MILLISECONDS.betweenSaves);
}

function save() {
  clearTimeout(saveTimer);
  saveTimer = null;
  work.save();
}

function runAfter(milliseconds) {
  clearTimeout(runTimer);
  runner.cancel();
  runTimer = setTimeout(() => runner.run(), milliseconds);
  byId("undo").disabled = work.past.length === 0;
  saveSoon();
}

// One who has seen the answer wants to see the next one. Otherwise the replay begins again.
function edit(changes) {
  work.edit({ ...changes, step: work.setup.step === "last" ? "last" : 0 });
  runAfter(document.activeElement.matches("textarea, input") ? MILLISECONDS.afterTyping : MILLISECONDS.afterDrawing);
}

// The control that had the focus is made anew, and its like gets the focus.
function rebuild(id, children) {
  const nameOf = (control) => control.ariaLabel ?? control.textContent;
  const focused = byId(id).contains(document.activeElement) && nameOf(document.activeElement);
  byId(id).replaceChildren(...children);
  [...byId(id).querySelectorAll("button, select, input")].find((control) => nameOf(control) === focused)?.focus();
}

function showEditor() {
  rebuild("editor", KINDS[work.setup.kind].editor(work.setup.fields, (fields, isRebuilt) => {
    edit({ fields: { ...work.setup.fields, ...fields } });
    if (isRebuilt) showEditor();
  }));
}

function showSides() {
  const { setup } = work;
  rebuild("sides", sideMenus(setup, (sides) => {
    edit({ sides });
    // After the focus has moved, if Tab ended the edit.
    setTimeout(showSides);
  }));
  const [label, rows] = setup.kind === "rules" ? ["The rules, in JavaScript", 20] : ["Your heuristic, in JavaScript", 7];
  rebuild("code", usesCode(setup) ? [textField("code", label, setup.code, rows, edit)] : []);
  document.body.classList.toggle("has-text", usesCode(setup) || Boolean(KINDS[setup.kind].hasLongLines));
}

function show() {
  const { kind, view, point } = work.setup;
  markPressed(byId("kinds").children, (each) => each.value === kind);
  markPressed(byId("views").children, (each) => each.dataset.view === view);
  byId("point").textContent = point;
  byId("save").textContent = view === "compare" ? "Save report" : "Save replay";
  showEditor();
  showSides();
  runAfter(0);
  save();
}

function showUnsearched() {
  show();
  clearTimeout(runTimer);
}

// Code that fills the memory takes the tab with it, and would do so again at each reload.
function resume() {
  if (!work.setup.isBusy) return show();
  showUnsearched();
  runner.sayStopped();
}

function open(setup) {
  work.open(setup);
  show();
}

async function openLink(link) {
  try {
    open(await decoded(link));
  } catch (error) {
    if (!work.setup) work.open(LESSONS[0].setup);
    showUnsearched();
    stage.sayInstead(heading(error.message), button("Go on without it", show, "main"));
  }
}

for (const [kind, { title }] of Object.entries(KINDS)) {
  const choose = () => kind !== work.setup.kind && open(work.lastOf(kind) ?? usualSetup(kind));
  byId("kinds").append(Object.assign(button(title, choose), { value: kind }));
}
byId("lessons").append(...LESSONS.map(({ title }, index) => new Option(title, index)));
byId("lessons").addEventListener("change", ({ target }) => target.value && open(LESSONS[target.value].setup));
// The same lesson can be chosen again.
byId("lessons").addEventListener("blur", ({ target }) => (target.value = ""));
byId("views").addEventListener("click", ({ target: { dataset: { view } } }) => {
  if (!view) return;
  work.adjust({ view });
  show();
});
byId("undo").addEventListener("click", () => {
  work.undo();
  show();
});
byId("widen").addEventListener("click", () => markPressed([byId("widen")], () => document.body.classList.toggle("is-wide")));
offerSharing(() => work.setup, openLink);

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, altKey, metaKey } = event;
  if (key === "Escape") return byId("stop").click();
  if (event.defaultPrevented || ctrlKey || altKey || metaKey || !REPLAY_KEYS.includes(key) || work.setup.view !== "watch") return;
  if (target.closest(key === " " ? "button, select, input, textarea, dialog, pre" : "select, input, textarea, dialog, pre")) return;
  event.preventDefault();
  stage.command({ key });
});
addEventListener("hashchange", () => location.hash && openLink(location.hash));
addEventListener("beforeunload", save);
addEventListener("visibilitychange", save);

// A link comes before what is stored, and a saved copy's own link does so until its tab has work of its own.
const link = location.hash || (!history.state && ownLink);
if (link) openLink(link);
else if (work.setup) resume();
else open(LESSONS[0].setup);
