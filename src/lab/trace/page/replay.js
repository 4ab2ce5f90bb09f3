// One trace, wound to any step. Nothing here draws.

const alone = ([name, picture]) => ({ name, picture, parent: null, action: null });

class Replay {
  constructor({ nodes, steps, ...rest }) {
    Object.assign(this, rest);
    // Ids count from 1, and 0 is "no node".
    this.nodes = [null];
    for (const [parent, name, action, g, h, f, picture, replaces, isBackward, beatenBy] of nodes) {
      const [id, above] = [this.nodes.length, this.nodes[parent]];
      const depth = above ? above.depth + 1 : 0;
      this.nodes.push({ id, parent: above, depth, name, action, g, h, f, factor: this.factor, picture, replaces, isBackward, beatenBy, fate: null, mark: null, taken: null, backedUp: null });
    }
    this.steps = steps.map(([act, id, end, frontier, waiting, backtracked, pass, isComplete, skipsFrontier]) => (
      { act, node: this.nodes[id], end, frontier, waiting, backtracked, pass, isComplete, skipsFrontier }
    ));
    this.goals = this.goals.map(alone);
    this.untakenStart &&= alone(this.untakenStart);
    this.kind = Object.fromEntries(this.kinds.map((kind) => [kind.name, kind]));
    this.last = Math.max(0, this.steps.length - 1);
    this.rewind();
  }

  rewind() {
    this.index = -1;
    this.expanded = this.generated = this.newest = this.backUps = 0;
    this.oldest = 1;
    this.pass = null;
  }

  // Going back replays from the start, which takes milliseconds.
  seek(index) {
    const target = Math.min(index, this.steps.length - 1);
    if (target < this.index) this.rewind();
    while (this.index < target) this.advance();
  }

  advance() {
    this.index += 1;
    const { act, node: taken, pass } = this.step;
    // The step may back another value up into its node, but this is the one for which it was taken.
    this.takenFor = act === "start" ? null : taken.backedUp;
    if (act === "start") [this.oldest, this.pass] = [taken.id, pass];
    for (const { kind, node } of this.happenings()) {
      if (kind.name === "Start" || kind.name === "Generate") {
        this.newest = node.id;
        this.generated += kind.name === "Generate";
        node.fate = this.kind.Generate;
        node.mark = node.taken = node.backedUp = null;
      } else if (kind.name === "BackUp") {
        [node.mark, node.backedUp] = [kind, this.backedUp[this.backUps]];
        this.backUps += 1;
        if (node.backedUp !== "∞") node.fate = this.kind.Generate;
      } else if (kind.name === "Improve" || kind.name === "Reopen") {
        node.mark = kind;
        if (node.replaces) this.nodes[node.replaces].fate = this.kind.Duplicate;
      } else if (kind.name !== "Pass") {
        // Where two sides meet, the node is still to be taken.
        if (kind.name !== "Goal" || act === "goal") node.fate = kind;
        this.expanded += kind.name === "Expand";
      }
    }
    if (act !== "start") taken.taken = this.index;
  }

  get step() {
    return this.steps[this.index];
  }

  get isOver() {
    return this.index === this.steps.length - 1;
  }

  // How the search ended: solved, unsolvable, stopped, or cut before it could be shown.
  get ending() {
    return this.isCut ? "cut" : this.status;
  }

  // The events of this step.
  happenings() {
    const found = [];
    for (let at = this.steps[this.index - 1]?.end ?? 0; at < this.step.end; at += 1) {
      found.push({ kind: this.kinds[this.events[2 * at]], node: this.nodes[this.events[2 * at + 1]] });
    }
    return found;
  }

  // The nodes of this pass so far, each after its parent.
  grown() {
    return this.nodes.slice(this.oldest, this.newest + 1);
  }

  // The nodes that this pass will have at its end.
  fullyGrown() {
    const next = this.steps.find((step, index) => index > this.index && step.act === "start");
    return this.nodes.slice(this.oldest, next?.node.id);
  }

  get showsSolution() {
    return this.step.act === "goal" || (this.isOver && this.ends.length > 0);
  }

  // A goal that was not given is the answer, which must not show before it is found.
  knownGoals() {
    const isFound = this.isOver && this.ends.length === 1 && this.nodes[this.ends[0]] !== this.step.node;
    return this.goals.length || !isFound ? this.goals : [this.nodes[this.ends[0]]];
  }

  // The nodes on the solution once it is found, and until then on the way to the current node.
  path() {
    const ends = this.isOver && this.showsSolution ? this.ends.map((id) => this.nodes[id]) : [this.step.node];
    const path = [];
    for (let node of ends) {
      for (; node; node = node.parent) path.push(node);
    }
    return path;
  }
}
