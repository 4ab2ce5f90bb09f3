// A setup is all that a link holds: the kind of puzzle, its fields, the sides, the code, the view, the step, and the
// point that a lesson makes. One that is kept in the browser also says whether its code is trusted, and
// whether its search was still running.

import { KINDS } from "./kinds/index.js";
import { isInformed, isOffered, sideOf } from "./strategies.js";

const VIEWS = ["watch", "compare", "check"];

export function usualSetup(kind) {
  const { fields, code = "", isConstraint } = KINDS[kind];
  return { kind, fields, sides: [sideOf(kind, isConstraint ? "dfs" : "astar")], code, view: "watch", step: 0, point: "", isTrusted: true };
}

// Keeps only what a setup has, and throws if the page cannot show it.
export function checked({ kind, fields, sides, code, view, step, point }, isTrusted) {
  const usual = usualSetup(kind);
  const names = Object.keys(usual.fields);
  const isSound = names.every((name) => typeof fields[name] === typeof usual.fields[name])
    && (KINDS[kind].accepts?.(fields) ?? true)
    && [1, 2].includes(sides.length) && sides.every((side) => isOffered(kind, side))
    && [code, point].every((text) => typeof text === "string")
    && VIEWS.includes(view) && (step === "last" || Number.isInteger(step));
  if (!isSound) throw new Error("not a setup");
  return {
    kind, code, view, step, point,
    fields: Object.fromEntries(names.map((name) => [name, fields[name]])),
    sides: sides.map(({ strategy, heuristic }) => ({ strategy, heuristic })),
    isTrusted: isTrusted || code === usual.code,
  };
}

// To check or to compare takes some heuristic, even if neither side uses one.
export function requestOf({ kind, fields, sides }, task) {
  const asked = ({ strategy, heuristic }) => ({ strategy, heuristic: isInformed(strategy) ? heuristic : "none" });
  const informed = sides.filter(({ strategy }) => isInformed(strategy));
  const offered = informed.length ? informed : [sideOf(kind, "astar")];
  return { task, statement: KINDS[kind].statement(fields), sides: task === "check" || task === "compare" ? offered : sides.map(asked) };
}

export const usesCode = (setup) => setup.kind === "rules" || requestOf(setup, setup.view).sides.some(({ heuristic }) => heuristic === "yours");
