
// One search's part of the page.

// Puts a node's board in a holder that is already on the page.
function showBoard(holder, node) {
  const canvas = Object.assign(element("canvas", ""), { role: "img", ariaLabel: node.name, title: node.name });
  holder.prepend(canvas);
  const { pen, width, height } = prepare(canvas);
  drawBoard(pen, node, 3, 3, width - 6, height - 6);
}

const showState = (holder, node) => (changesOf(node) ? showBoard : showWords)(holder, node);

// The last moves of a path that is longer than this say enough.
const MOST_MOVES_SHOWN = 60;
const joined = (moves) => moves.join(moves.some((move) => move.includes(" ")) ? ", " : " ");

class Panel {
  constructor(replay, terrain) {
    this.replay = replay;
    this.root = document.querySelector("#panel").content.firstElementChild.cloneNode(true);
    document.querySelector("main").append(this.root);
    const start = replay.nodes[1] ?? replay.untakenStart;
    this.terrain = start?.picture.point ? terrain : null;
    this.root.classList.toggle("has-map", this.terrain !== null);
    this.root.classList.toggle("has-boards", Boolean(start && changesOf(start)));
    this.say(".configuration", replay.configuration);
    this.say(".instance", replay.instance && `on ${replay.instance}`);
    this.say(".caption", replay.caption);
    this.root.classList.toggle("has-lists", Boolean(start && isListed(start)));
    this.say(".key", start?.h ? `(g + ${replay.factor}h = f${replay.kind.BackUp ? " ↑ backed-up f" : ""})` : "");
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  say(selector, text) {
    this.part(selector).textContent = text ?? "";
  }

  // What stays the same from step to step, until the page's size changes.
  layOut() {
    this.part(".story").style.minHeight = "";
    this.shownGoals = null;
    this.showLegend();
  }

  showLegend() {
    const { kinds, events, kind, nodes } = this.replay;
    const seen = new Set(events.filter((_, at) => at % 2 === 0).map((index) => kinds[index]));
    // A node that a cheaper one replaces is a duplicate, with no event of its own.
    if (nodes.some((node) => node?.replaces)) seen.add(kind.Duplicate);
    const shown = kinds.filter((each) => (seen.has(each) || each === kind.Generate) && !["Start", "Pass"].includes(each.name));
    const entry = (each) => [lookOf(each), each.word, each.meaning];
    this.fillLegend(".tree .legend", [...shown.map(entry), [LOOKS.Current, "current"], [LOOKS.Path, "its path"]]);
    this.part(".tree .legend").append(element("li", "numbered", element("span", "badge", "1"), "the step that took it"));
    this.fillLegend(".current .legend", this.terrain?.legend(shown.filter((each) => isMapped(each) && each !== kind.Goal).map(entry)) ?? []);
    const { facts, pieces } = nodes[1]?.picture ?? {};
    const marks = facts ? [["mark", "new"], ["del", "gone"]] : pieces ? [["mark", "moved"]] : [];
    this.part(".current .legend").append(...marks.map(([tag, word]) => element("li", "", element(tag, "", word))));
  }

  fillLegend(selector, entries) {
    this.part(selector).replaceChildren();
    for (const [look, word, meaning = ""] of entries) {
      const canvas = element("canvas", "");
      this.part(selector).append(Object.assign(element("li", "", canvas, word), { title: meaning }));
      const { pen, width } = prepare(canvas);
      drawMark(pen, look, width / 2, width / 2, width / 3.7);
    }
  }

  showGoal() {
    const [shown, figure] = [this.replay.knownGoals(), this.part(".goal .figure")];
    if (this.shownGoals === shown.length) return;
    this.shownGoals = shown.length;
    this.part(".goal").hidden = shown.length === 0;
    this.say(".goal h2", !this.replay.goals.length ? "Goal found" : shown.length > 1 ? "Goals" : "Goal");
    figure.replaceChildren();
    if (shown.length === 0) return;
    const names = shown.slice(0, 3).map((goal) => goal.name).join("\n") + (shown.length > 3 ? "\n…" : "");
    showState(figure, isDrawn(shown[0]) ? shown[0] : { name: names, picture: {} });
  }

  // The problem itself says that it is unsolvable, or a limit allowed no step.
  showUnsearched() {
    this.say(".why", this.replay.verdict);
    this.say(".current h2", "Start");
    this.part(".current").hidden = !this.replay.untakenStart;
    this.showGoal();
    if (this.replay.untakenStart) this.showFigure(this.replay.untakenStart);
  }

  show(index, isCloseUp) {
    const { replay } = this;
    replay.seek(index);
    const story = this.part(".story");
    story.dataset.ending = replay.isOver ? replay.ending : "";
    this.root.classList.toggle("has-no-steps", !replay.step);
    if (!replay.step) return this.showUnsearched();
    this.say(".why", why(replay));
    this.part(".what").replaceChildren(what(replay), element("strong", "", replay.isOver ? ` ${replay.verdict}` : ""));
    // It grows to fit its sentences and does not shrink again, which keeps the pictures still.
    story.style.minHeight = `${story.offsetHeight}px`;
    const counters = [`expanded ${grouped(replay.expanded)}`, `generated ${grouped(replay.generated)}`];
    if (replay.step.isComplete) counters.push(`frontier ${grouped(replay.step.waiting)}`);
    if (replay.isCut) counters.push(`cut at ${counted(replay.events.length / 2, "event")}`);
    this.say(".counters", counters.join(" · "));
    this.say(".pass", replay.pass);
    this.showMoves();
    this.showGoal();
    this.showFrontier();
    this.showCurrent();
    this.part(".numbered").classList.toggle("is-unused", !drawTree(this.part(".tree canvas"), replay, isCloseUp));
  }

  showMoves() {
    const { isOver, moves, step: { node } } = this.replay;
    if (isOver && moves) {
      this.say(".moves strong", `Solution, ${counted(moves.length, "move")}:`);
      return this.say(".moves span", joined(moves) || "none");
    }
    const last = [];
    for (let at = node; at.action !== null && last.length < MOST_MOVES_SHOWN; at = at.parent) last.unshift(at.action);
    this.say(".moves strong", "Moves to here:");
    this.say(".moves span", node.isBackward ? "unknown on the backward side" : `${last.length < node.depth ? "… " : ""}${joined(last) || "none"}`);
  }

  showCurrent() {
    const { node } = this.replay.step;
    const backedUp = this.replay.takenFor ? `   backed\u00a0up = ${this.replay.takenFor}` : "";
    const costs = node.h === null ? `g = ${node.g}` : `g = ${node.g}   h = ${node.h}   ${this.replay.factor ? `g + ${this.replay.factor}h` : "f"} = ${node.f}${backedUp}`;
    this.say(".costs", costs.replaceAll(" = ", "\u00a0=\u00a0"));
    const heading = this.terrain ? `State ${node.name}` : "State";
    this.say(".current h2", node.action === null ? heading : `${heading} after: ${node.action}`);
    this.showFigure(node);
  }

  showFigure(node) {
    const figure = this.part(".current .figure");
    figure.replaceChildren();
    if (!this.terrain) return showState(figure, node);
    figure.append(Object.assign(element("canvas", ""), { role: "img", ariaLabel: `The map, at ${node.name}` }));
    this.terrain.draw(figure.firstChild, this.replay);
  }

  showFrontier() {
    const { nodes, step: { frontier, waiting, isComplete }, isOver } = this.replay;
    const list = this.part(".frontier ol");
    if (!isComplete) return list.replaceChildren(element("li", "more", "unknown: the trace was cut within this step"));
    const items = frontier.map((id, place) => (
      element("li", place === 0 && !isOver ? "is-next" : "", element("small", "", sumOf(nodes[id])))
    ));
    list.replaceChildren(...items);
    items.forEach((item, place) => {
      const node = nodes[frontier[place]];
      if (changesOf(node)) showBoard(item, node);
      else item.prepend(Object.assign(element("div", "words", abridged(labelOf(node), 60)), { title: node.name }));
    });
    const rest = waiting - frontier.length;
    if (rest > 0) list.append(element("li", "more", frontier.length ? `and ${grouped(rest)} more` : `${grouped(rest)} waiting`));
    if (waiting === 0) list.append(element("li", "more", "empty"));
  }
}
