// The answers that are not pages: checks, and the runs that were too long to replay.

import { element, heading, paragraph } from "./dom.js";

const MOST_MOVES_SHOWN = 200;
const grouped = (count) => count.toLocaleString("en");
const strong = (text) => element("strong", {}, text);

function movesOf(actions) {
  const shown = actions.slice(0, MOST_MOVES_SHOWN).join(actions.some((action) => action.includes(" ")) ? ", " : " ");
  return actions.length > MOST_MOVES_SHOWN ? `${shown} …` : shown;
}

function verdict(name, holds, meaning) {
  const word = { true: "yes", false: "no", null: "not established, though no counterexample was seen" }[holds];
  return element("div", { className: `verdict ${holds}` }, element("h3", {}, `${name}: ${word}`), element("p", { className: "faint" }, meaning));
}

function finding({ kind, state, detail, other, path }) {
  return element("div", { className: "finding" },
    element("h3", {}, `${kind} at ${state}`),
    paragraph(detail, other === null ? "" : ` (the other state is ${other})`),
    element("p", { className: "faint" }, path.length ? `Reached by: ${movesOf(path)}` : "This is the start."));
}

export function checksOf(checks) {
  return element("div", { className: "checks" }, ...checks.map(({ heuristic, states, reason, admissible, consistent, informedness, findings }) => (
    element("section", { className: "sheet" },
      heading(heuristic === "yours" ? "Your heuristic" : `The heuristic “${heuristic}”`),
      paragraph(reason ? `Only ${grouped(states)} states were seen: ${reason}.` : `All ${grouped(states)} reachable states were seen.`,
        informedness === null ? "" : ` On average, h is ${Math.round(100 * informedness)}% of the true cost.`),
      verdict("Admissible", admissible, "To be admissible, h must never be more than the true cost to a goal."),
      verdict("Consistent", consistent, "To be consistent, h must never fall by more than a move costs."),
      ...findings.map(finding))
  )));
}

export function runsOf(runs) {
  return runs.flatMap(({ strategy, heuristic, status, reason, cost, optimal, actions, expanded }) => {
    const ending = status === "solved" ? `solved with cost ${cost} (${optimal ? "optimal" : "not guaranteed optimal"})` : `${status}: ${reason}`;
    const name = heuristic === "none" ? strategy : `${strategy} with ${heuristic}`;
    const moves = actions?.length ? [element("p", { className: "faint" }, movesOf(actions))] : [];
    return [paragraph(strong(name), `: ${ending}. It expanded ${grouped(expanded)}.`), ...moves];
  });
}
