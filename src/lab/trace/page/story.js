
// A step in words.

const grouped = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);

// The digits of a board would only be in a sentence's way.
const isNameable = (node) => !isDrawn(node);
const nameOf = (node) => abridged(node.name, 80);

// Why the current state came next.
function why(replay) {
  const { act, node, pass, backtracked, skipsFrontier } = replay.step;
  if (act === "start" && replay.index > 0) return `Nothing is left within the limit, so it starts again${pass ? ` for ${pass}` : ""}.`;
  if (act === "start") return `The search begins with the start on the frontier${pass ? `, for ${pass}` : ""}.`;
  const name = isNameable(node) ? nameOf(node) : "This state";
  if (skipsFrontier) return `${name} is a goal. This strategy tests each successor as it is generated, so a goal does not wait its turn on the frontier.`;
  const back = backtracked ? `Backtrack ${counted(backtracked, "level")}. ` : "";
  const reason = `${back}${name} comes next because ${replay.choice}`;
  return act === "goal" ? `${reason}, and it is a goal.` : `${reason}${node.isBackward ? " (the backward side)" : ""}.`;
}

// How many successors the step generated, as far as the trace knows.
function expansion({ act, isComplete }, successors) {
  const cut = "This step is incomplete: the trace was cut";
  if (act !== "expand") return isComplete ? "" : `${cut} within it.`;
  if (!isComplete) return successors ? `${cut} after ${grouped(successors)} of its successors.` : `${cut} before its successors.`;
  return successors ? `Expanding it generates ${counted(successors, "successor")}.` : "It has no successors to try.";
}

// The values that RBFS and SMA* keep in place of a forgotten subtree, and hand down when they return to it.
function backingUp(replay, nodes) {
  const isChild = (node) => node.parent === replay.step.node && node.taken === null;
  const [heirs, keepers] = [nodes.filter(isChild), nodes.filter((node) => !isChild(node))];
  const sentences = [];
  if (heirs.length) sentences.push(`Its backed-up f passes down to ${counted(heirs.length, "successor")}.`);
  for (const node of keepers.slice(-2)) {
    const name = isNameable(node) ? nameOf(node) : node === replay.step.node ? "this state" : `step ${node.taken}’s state`;
    sentences.push(node.backedUp === "∞"
      ? `Nothing is left below ${name}.`
      : `Below ${name}, the least forgotten f is ${node.backedUp}, which is backed up.`);
  }
  return sentences.join(" ");
}

// What came of it.
function what(replay) {
  const happenings = replay.happenings();
  const nodesOf = (kind) => happenings.filter((happening) => happening.kind === kind).map(({ node }) => node);
  const sentences = [expansion(replay.step, nodesOf(replay.kind.Generate).length)];
  for (const kind of replay.kinds) {
    const nodes = nodesOf(kind);
    if (nodes.length === 0) continue;
    const isNamed = nodes.length <= 3 && nodes.every(isNameable);
    const withWinner = (node) => nameOf(node) + (kind.name === "Dominated" ? `, by ${nameOf(replay.nodes[node.beatenBy])}` : "");
    const which = isNamed ? nodes.map(withWinner).join("; ") : counted(nodes.length, "node");
    if (kind.drops || kind.name === "Improve" || kind.name === "Reopen") {
      sentences.push(`${capital(kind.word)} (${kind.meaning}): ${which}.`);
    } else if (kind.name === "Goal" && replay.step.act !== "goal") {
      sentences.push("The two sides meet.");
    }
  }
  sentences.push(backingUp(replay, [...new Set(nodesOf(replay.kind.BackUp))]));
  return sentences.filter(Boolean).join(" ");
}
