// Where results are shown. A replay or a report is the engine's own page, in a sandboxed frame.

import { byId, element } from "./dom.js";

const [stage, notice] = [byId("stage"), byId("notice")];
let [frame, onStep] = [null, null];

// A new frame is laid out behind the old one, which stays until then so that an edit does not flash.
function reveal(shown) {
  for (const other of [...stage.children].filter((each) => each !== shown)) other.remove();
  shown.classList.remove("is-loading");
  stage.classList.remove("is-stale");
  stage.inert = false;
}

function load(title, srcdoc, onload) {
  stage.querySelector(".is-loading")?.remove();
  frame = element("iframe", { title, className: "is-loading", sandbox: "allow-scripts", srcdoc, onload });
  stage.append(frame);
}

export function showReplay(page, step, stepped) {
  onStep = stepped;
  load("The search, step by step", `${page}<script type="module">${import.meta.bridge}</script>`, () => command({ step }));
}

export function showReport(page) {
  load("Every strategy", page, ({ target }) => target === frame && reveal(frame));
}

export function showElement(shown) {
  frame = null;
  reveal(stage.appendChild(shown));
}

// Sends a replay a `step` to go to, or a `key` to act on.
export const command = (message) => frame?.contentWindow?.postMessage(message, "*");

addEventListener("message", ({ source, data }) => {
  if (!frame || source !== frame.contentWindow) return;
  reveal(frame);
  onStep(data.step);
});

// With nothing to say, the notice goes.
export function say(...children) {
  notice.replaceChildren(...children);
  notice.hidden = children.length === 0;
}

// Says why what the stage shows is not the answer to the puzzle as it now stands.
export function sayInstead(...children) {
  stage.querySelector(".is-loading")?.remove();
  frame = null;
  stage.classList.add("is-stale");
  stage.inert = true;
  say(...children);
}
