
// One search's part of the page. A problem's text only ever goes in as text nodes.

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const grouped = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);

// The digits of a board would only be in a sentence's way.
const isNameable = (node) => !changesOf(node) && hasShortName(node);

// Why the current state came next.
function why(replay) {
  const { act, node, pass, backtracked } = replay.step;
  if (act === "start" && replay.index > 0) return `Nothing is left within the limit, so it starts again for ${pass}.`;
  if (act === "start") return `The search begins with the start on the frontier${pass ? `, for ${pass}` : ""}.`;
  const name = isNameable(node) ? node.name : "This state";
  const back = backtracked ? `Backtrack ${counted(backtracked, "level")}. ` : "";
  const reason = `${back}${name} comes next because ${replay.choice}`;
  if (act === "expand") return `${reason}${node.isBackward ? " (the backward side)" : ""}.`;
  return replay.takesGoals ? `${reason}, and it is a goal.` : `${name} is a goal.`;
}

// What came of it.
function what(replay) {
  const happenings = replay.happenings();
  const ofKind = (kind) => happenings.filter((happening) => happening.kind === kind);
  const sentences = [];
  if (replay.step.act === "expand") {
    const { length } = ofKind(replay.kind.Generate);
    sentences.push(length ? `Expanding it generates ${counted(length, "successor")}.` : "It has no successors to try.");
  }
  for (const kind of replay.kinds) {
    const nodes = ofKind(kind).map(({ node }) => node);
    if (nodes.length === 0) continue;
    const isNamed = nodes.length <= 3 && nodes.every(isNameable);
    const which = isNamed ? nodes.map((node) => node.name).join("; ") : counted(nodes.length, "node");
    if (kind.drops || kind.name === "Improve" || kind.name === "Reopen") {
      sentences.push(`${capital(kind.word)} (${kind.meaning}): ${which}.`);
    } else if (kind.name === "Goal" && replay.step.act !== "goal") {
      sentences.push("The two sides meet.");
    }
  }
  return sentences.join(" ");
}

// Puts a node's board in a holder that is already on the page.
function showBoard(holder, node) {
  const canvas = Object.assign(element("canvas", ""), { role: "img", ariaLabel: node.name, title: node.name });
  holder.prepend(canvas);
  const { pen, width, height } = prepare(canvas);
  drawBoard(pen, node, 3, 3, width - 6, height - 6);
}

// Shows a state's text as large as its holder allows. In a drawing, what changed is shaded.
function showWords(holder, node) {
  const [text, before] = [node.sketch.text || node.sketch.node || node.name, node.parent?.sketch.text];
  const words = element("div", node.sketch.text ? "words text" : "words", text);
  if (text.includes("\n") && before?.length === text.length) {
    const old = [...before];
    words.replaceChildren(...[...text].map((letter, at) => (letter === old[at] ? letter : element("mark", "", letter))));
  }
  holder.append(words);
  const room = 0.94 * Math.min(holder.clientWidth / words.offsetWidth, holder.clientHeight / words.offsetHeight);
  if (room < 1) words.style.fontSize = `${Math.max(7, room * parseFloat(getComputedStyle(words).fontSize))}px`;
}

class Panel {
  constructor(replay) {
    this.replay = replay;
    this.root = document.querySelector("#panel").content.firstElementChild.cloneNode(true);
    document.querySelector("main").append(this.root);
    const start = replay.nodes[1];
    this.terrain = replay.map && start?.sketch.point ? new Terrain(replay) : null;
    this.root.classList.toggle("has-map", this.terrain !== null);
    this.root.classList.toggle("has-boards", Boolean(start && changesOf(start)));
    this.say(".entrant", replay.entrant);
    this.say(".instance", replay.instance && `on ${replay.instance}`);
    this.say(".key", start?.h ? "(g + h = f)" : "");
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  say(selector, text) {
    this.part(selector).textContent = text ?? "";
  }

  showLegend() {
    const kinds = this.replay.kinds.filter((kind, index) => (
      !["Start", "Pass"].includes(kind.name) && this.replay.events.some((value, at) => at % 2 === 0 && value === index)
    ));
    const entries = [...kinds.map((kind) => [lookOf(kind), kind]), [LOOKS.Current, { word: "current", meaning: "" }]];
    this.part(".legend").replaceChildren();
    for (const [look, { word, meaning }] of entries) {
      const canvas = element("canvas", "");
      this.part(".legend").append(Object.assign(element("li", "", canvas, word), { title: meaning }));
      const { pen, width } = prepare(canvas);
      drawMark(pen, look, width / 2, width / 2, width / 3.7);
    }
  }

  show(index, isCloseUp) {
    const { replay } = this;
    replay.seek(index);
    this.part(".story").classList.toggle("is-over", replay.isOver);
    if (!replay.step) return this.say(".why", replay.verdict);
    this.say(".why", why(replay));
    this.part(".what").replaceChildren(element("strong", "", replay.isOver ? `${replay.verdict} ` : ""), what(replay));
    const counters = [`expanded ${grouped(replay.expanded)}`, `generated ${grouped(replay.generated)}`, `frontier ${grouped(replay.step.waiting)}`];
    if (replay.isCut) counters.push(`cut at ${counted(replay.events.length / 2, "event")}`);
    this.say(".counters", counters.join(" · "));
    this.say(".pass", replay.pass);
    this.showFrontier();
    this.showCurrent();
    drawTree(this.part(".tree canvas"), replay, isCloseUp);
  }

  showCurrent() {
    const { node } = this.replay.step;
    const costs = node.h === null ? `g = ${node.g}` : `g = ${node.g}   h = ${node.h}   f = ${node.f}`;
    this.say(".costs", costs.replaceAll(" = ", "\u00a0=\u00a0"));
    this.say(".current h2", node.action === null ? "Current state" : `Current state (action: ${node.action})`);
    const figure = this.part(".current .figure");
    figure.replaceChildren();
    if (!this.terrain) return (changesOf(node) ? showBoard : showWords)(figure, node);
    figure.append(Object.assign(element("canvas", ""), { role: "img", ariaLabel: `The map, at ${node.name}` }));
    this.terrain.draw(figure.firstChild, this.replay);
  }

  showFrontier() {
    const { nodes, step: { frontier, waiting }, isOver } = this.replay;
    const list = this.part(".frontier ol");
    const items = frontier.map((id, place) => (
      element("li", place === 0 && !isOver ? "is-next" : "", element("small", "", sumOf(nodes[id])))
    ));
    list.replaceChildren(...items);
    items.forEach((item, place) => {
      const node = nodes[frontier[place]];
      if (changesOf(node)) showBoard(item, node);
      else item.prepend(Object.assign(element("div", "words", labelOf(node)), { title: node.name }));
    });
    const rest = waiting - frontier.length;
    if (rest > 0) list.append(element("li", "more", frontier.length ? `and ${grouped(rest)} more` : `${grouped(rest)} waiting`));
    if (waiting === 0) list.append(element("li", "more", "empty"));
  }
}
