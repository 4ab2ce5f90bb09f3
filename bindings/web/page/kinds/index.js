// The kinds of puzzle. Each has:
//   title, and `heuristics` with the usual one first;
//   fields: its usual fields, which are texts and booleans;
//   accepts(fields): whether its editor can show those of a link;
//   statement(fields): the problem, the files and the options, as the command would get them;
//   editor(fields, change): its elements. `change(some fields, isRebuilt)` is called for each edit;
//   code: the JavaScript that it starts from, if it takes any.

import { graph } from "./graph.js";
import { maze } from "./maze.js";
import { queens } from "./queens.js";
import { tiles } from "./tiles.js";
import { pddl, rules, sudoku } from "./typed.js";

export const KINDS = { maze, tiles, graph, queens, sudoku, pddl, rules };
