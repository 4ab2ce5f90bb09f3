// The playground's engine against the command.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { command, engineOf, statementOf, wasmIn } from "./engine.js";
import { folder } from "./support.js";

const ask = await engineOf(wasmIn(process.env.PLAYGROUND));
const run = (...words) => command(process.env.STATEWALK, folder, ...words);
const text = (name) => readFileSync(new URL(`../../bindings/web/page/texts/${name}`, import.meta.url), "utf8");
const route = (edges, estimates, more) => statementOf("graph", { edges, estimates }, { from: "S", to: "G", estimates: "estimates", ...more });
const PLANNING = { domain: text("blocks.pddl"), problem: text("sussman.pddl") };

// A cost as the engine writes it: a whole one keeps every digit, and any other has twelve.
const rowOf = (line) => JSON.parse(line.replace(/"cost":([\d.]+)/, (_, cost) => `"cost":"${cost.includes(".") ? Number(Number(cost).toPrecision(12)) : cost}"`));

test("every strategy gives the command's answer and counts", () => {
  for (const [statement, heuristics] of [
    [statementOf("tiles", { board: "2 8 1/0 4 3/7 6 5" }, { goal: "1 2 3/8 0 4/7 6 5" }), "manhattan,misplaced,linear-conflict"],
    [statementOf("tiles", { board: "2 1 3/4 5 0" }), "manhattan"],
    [statementOf("grid", { maze: "S.#..\n.9#.G\n.3..." }, { costs: "" }), "manhattan"],
    [statementOf("grid", { maze: "S.#..\n..#.G\n....." }, { moves: "8" }), "octile"],
    [route("S,A,1\nS,B,2\nA,C,2\nA,D,5\nB,D,2\nC,G,6\nD,G,3", "S,6\nA,5\nB,5\nC,4\nD,2"), "estimates"],
    [route("S,A,0.5\nS,B,2\nA,B,1.25\nB,G,2\nA,G,4", "S,3\nA,1.5", { undirected: "" }), "estimates"],
    [route("S,A,9007199254740993\nA,G,2\nS,G,9007199254740996", "A,1"), "estimates"],
    [statementOf("queens", { queens: "6" }, { place: "2,1" }), "remaining"],
    [statementOf("sudoku", { sudoku: text("sudoku.txt") }), "remaining"],
    [statementOf("sudoku", { sudoku: "1...\n..2.\n.3..\n...." }), "remaining"],
    [statementOf("pddl", PLANNING), "lmcut,goal-count,hmax,hadd,ff,landmarks"],
  ]) {
    const { stdout, stderr } = run("compare", statement, ["--strategies", "all", "--heuristics", heuristics, "--format", "json"]);
    const rows = stdout.split("\n").filter(Boolean).map(rowOf)
      .filter(({ strategy }) => !["tuned", "hill-climbing", "annealing", "min-conflicts"].includes(strategy));
    assert.ok(rows.length >= 16, stderr);
    const compared = ({ strategy, heuristic, status, cost, optimal, expanded, generated }) => (
      [strategy, heuristic, status, cost, optimal, expanded, generated].join(" ")
    );
    assert.deepEqual(ask("solve", statement, rows).runs.map(compared), rows.map(compared), JSON.stringify(statement));
  }
});

test("bad input gets the command's message, and its line", () => {
  for (const [statement, file, line] of [
    [route("S,A,1\nA,G,-2", "A,1"), "edges", 2],
    [route("S,A,1\nA,G,2", "A,1\n\nS,3\nB,2"), "estimates", 4],
    [route("S,A,1", "A,1"), null, null],
    [statementOf("sudoku", { sudoku: text("sudoku.txt").replace("3 5 .", "3 5") }), "sudoku", 10],
    [statementOf("sudoku", { sudoku: text("sudoku.txt").replace("3 5 .", "3 5 3") }), "sudoku", 1],
    [statementOf("sudoku", { sudoku: "12....\n..1...\n......\n......\n......\n......" }), "sudoku", 1],
    [statementOf("pddl", { ...PLANNING, problem: PLANNING.problem.replace("(on b c)", "(on b d)") }), "problem", 6],
    [statementOf("pddl", { ...PLANNING, domain: PLANNING.domain.replace("(clear ?y)", "(free ?y)") }), "domain", 7],
    [statementOf("queens", { queens: "4" }, { place: "9,9" }), "queens", 1],
  ]) {
    const { fault } = ask("watch", statement, [{ strategy: "dfs", heuristic: "none" }]);
    assert.deepEqual([fault.file, fault.line], [file, line], fault.message);
    const { stderr } = run("solve", statement, []);
    assert.ok(stderr.includes(fault.message), `${fault.message}\n${stderr}`);
  }
});

test("a maze of random cells is read as it was drawn", () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  for (let trial = 0; trial < 400; trial += 1) {
    const [rows, marks] = [[], ["#", "#.", "#...39", "39", "..9", "3#"][trial % 6]];
    for (let y = 0; y < 6; y += 1) rows.push(Array(9).fill(marks[below(marks.length)]).map((cell) => (y % 2 === trial % 2 ? cell : marks[below(marks.length)])));
    const [start, goal] = [below(54), below(53)];
    for (const [at, end] of [[start, "S"], [(start + 1 + goal) % 54, "G"]]) rows[Math.floor(at / 9)][at % 9] = end;
    const maze = rows.map((row) => row.join("")).join("\n");
    const { page, fault } = ask("watch", statementOf("grid", { maze }, /\d/.test(maze) ? { costs: "" } : {}), [{ strategy: "ucs", heuristic: "none" }]);
    assert.equal(fault, undefined, maze);
    assert.equal(JSON.parse(/"map":(\[.*?\])/.exec(page)[1]).join("\n"), maze.replace(/[SG]/g, "."));
  }
});
