// The strategies on offer, and the menus that choose one or two of them.

import { element, menu } from "./dom.js";
import { KINDS } from "./kinds/index.js";

// Each by the command's name. One that takes a number has its usual value, and what it means.
export const STRATEGIES = {
  dfs: { title: "Depth-first" },
  bfs: { title: "Breadth-first" },
  iddfs: { title: "Iterative deepening" },
  ucs: { title: "Uniform cost" },
  bidirectional: { title: "Bidirectional", kinds: ["maze", "tiles", "graph"] },
  "best-first": { title: "Greedy best-first", isInformed: true },
  astar: { title: "A*", isInformed: true },
  "weighted-astar": { title: "Weighted A*", isInformed: true, parameter: ["2", "Weight"] },
  "anytime-astar": { title: "Anytime A*", isInformed: true, parameter: ["3", "Weight"] },
  "ida-star": { title: "IDA*", isInformed: true },
  rbfs: { title: "RBFS", isInformed: true },
  "sma-star": { title: "SMA*", isInformed: true, parameter: ["100", "Nodes in memory"] },
  "branch-and-bound": { title: "Branch and bound", isInformed: true },
  beam: { title: "Beam", isInformed: true, parameter: ["3", "Width"] },
  "anytime-beam": { title: "Anytime beam", isInformed: true },
  lazy: { title: "Lazy greedy", isInformed: true },
  novelty: { title: "Novelty", isInformed: true },
};

const nameOf = (strategy) => strategy.split(":")[0];
export const isInformed = (strategy) => Boolean(STRATEGIES[nameOf(strategy)].isInformed);
const strategiesFor = (kind) => Object.keys(STRATEGIES).filter((name) => STRATEGIES[name].kinds?.includes(kind) ?? true);

function heuristicsFor(kind) {
  const { heuristics, code, isConstraint } = KINDS[kind];
  return [...heuristics, ...(code ? ["yours"] : []), ...(isConstraint ? [] : ["none"])];
}

export const isOffered = (kind, { strategy, heuristic }) => strategiesFor(kind).includes(nameOf(strategy)) && heuristicsFor(kind).includes(heuristic);
export const sideOf = (kind, strategy) => ({ strategy, heuristic: heuristicsFor(kind)[0] });

// A side keeps its heuristic while its strategy uses none. `change(sides)` is called for each edit.
export function sideMenus({ kind, sides }, change) {
  const strategies = strategiesFor(kind).map((name) => [name, STRATEGIES[name].title]);
  const heuristics = heuristicsFor(kind).map((name) => [name, name === "yours" ? "your code" : name]);
  return ["First", "Second"].map((place, index) => {
    const side = sides[index];
    const set = (changes) => change(Object.assign([...sides], { [index]: { ...(side ?? sides[0]), ...changes } }));
    const choose = (name) => (name ? set({ strategy: [name, ...STRATEGIES[name].parameter?.slice(0, 1) ?? []].join(":") }) : change(sides.slice(0, 1)));
    const [name, value] = side?.strategy.split(":") ?? [""];
    const parts = [menu(`${place} strategy`, index ? [["", "nothing"], ...strategies] : strategies, name, choose)];
    const [usual, meaning] = STRATEGIES[name]?.parameter ?? [];
    if (usual) {
      const onchange = ({ target }) => set({ strategy: `${name}:${target.value}` });
      parts.push(element("input", { type: "number", min: 1, step: "any", value: value ?? usual, title: meaning, ariaLabel: `${place} strategy’s ${meaning.toLowerCase()}`, onchange }));
    }
    if (side && isInformed(name)) parts.push(menu(`${place} heuristic`, heuristics, side.heuristic, (heuristic) => set({ heuristic })));
    return element("div", { className: "side" }, element("span", {}, index ? "beside" : "Run"), ...parts);
  });
}
