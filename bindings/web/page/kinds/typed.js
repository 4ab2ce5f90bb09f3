// The puzzles that are typed.

import { hint } from "../dom.js";
import { textField } from "../text.js";
import domain from "../texts/blocks.pddl";
import jugs from "../texts/jugs.txt";
import planningHeuristic from "../texts/pddl-heuristic.txt";
import problem from "../texts/sussman.pddl";
import grid from "../texts/sudoku.txt";

export const sudoku = {
  title: "Sudoku",
  heuristics: ["remaining"],
  isConstraint: true,
  fields: { sudoku: grid },
  statement: (files) => ({ problem: "sudoku", files, options: [] }),
  editor: (fields, change) => [
    textField("sudoku", "The grid", fields.sudoku, 12, change),
    hint("Type or paste it in rows or on one line, with . or 0 for an empty cell."),
  ],
};

export const pddl = {
  title: "PDDL",
  heuristics: ["lmcut", "goal-count", "hmax", "hadd", "ff", "landmarks"],
  hasLongLines: true,
  code: planningHeuristic,
  fields: { domain, problem },
  statement: (files) => ({ problem: "pddl", files, options: [] }),
  editor: (fields, change) => [
    textField("domain", "Domain", fields.domain, 9, change),
    textField("problem", "Problem", fields.problem, 7, change),
  ],
};

export const rules = {
  title: "Code",
  heuristics: [],
  hasLongLines: true,
  code: jugs,
  fields: {},
  statement: () => ({ problem: "rules", files: {}, options: [] }),
  editor: () => [],
};
