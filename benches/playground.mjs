// The playground's size, and its searches in Chromium against the command's, with their counts.
// Usage: node benches/playground.mjs target/release/statewalk target/playground.html
// It needs what tests/browser/run does, and the packages that that installs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { command, engineOf, statementOf, wasmIn } from "../tests/browser/engine.js";
import { chromium } from "../tests/browser/node_modules/playwright-core/index.mjs";

const [program, file] = process.argv.slice(2).map((path) => resolve(path));
const [TURNS, REPEATS] = [3, 7];

const tiles = (board) => statementOf("tiles", { board });
const [EIGHT, FIFTEEN] = [tiles("8 6 7/2 5 4/3 0 1"), tiles("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15")];
FIFTEEN.options.push(["goal", "first"]);
const SUDOKU = statementOf("sudoku", { sudoku: "800000000003600000070090200050007000000045700000100030001000068008500010090000400" });

function maze(side) {
  const cell = (x, y) => (x + y === 0 ? "S" : x + y === 2 * side - 2 ? "G" : x % 8 === 4 && y !== (x % 16 === 4 ? side - 1 : 0) ? "#" : ".");
  const rows = Array.from({ length: side }, (_, y) => Array.from({ length: side }, (__, x) => cell(x, y)).join(""));
  return statementOf("grid", { maze: rows.join("\n") });
}

// A tower that must be built again in another order.
function blocks(from, to) {
  const tower = (names) => [...names].slice(1).map((name, place) => `(on ${names[place]} ${name})`).join(" ");
  const start = `(clear ${from[0]}) ${tower(from)} (on-table ${from.at(-1)})`;
  return statementOf("pddl", {
    domain: readFileSync(new URL("../bindings/web/page/texts/blocks.pddl", import.meta.url), "utf8"),
    problem: `(define (problem tower) (:domain blocks) (:objects ${[...from].join(" ")}) (:init ${start}) (:goal (and ${tower(to)})))`,
  });
}

function lattice(side) {
  const edges = Array.from({ length: side * side }, (_, node) => [1, side].map((step) => `n${node},n${node + step},${1 + ((node * 7 + step) % 9)}`));
  return statementOf("graph", { edges: edges.flat().join("\n") }, { from: "n0", to: `n${side * side}` });
}

const SEARCHES = [
  ["8-puzzle", EIGHT, "bfs", "none"],
  ["8-puzzle", EIGHT, "astar", "misplaced"],
  ["15-puzzle", FIFTEEN, "astar", "linear-conflict"],
  ["15-puzzle", FIFTEEN, "ida-star", "manhattan"],
  ["maze", maze(400), "astar", "manhattan"],
  ["20 queens", statementOf("queens", { queens: "20" }), "dfs", "none"],
  ["8 blocks", blocks("abcdefgh", "hcfaebgd"), "bfs", "none"],
  ["14 blocks", blocks("abcdefghijklmn", "hcmfkaenbjgdli"), "astar", "lmcut"],
  ["Sudoku", SUDOKU, "dfs", "none"],
  ["graph", lattice(150), "ucs", "none"],
];

const folder = mkdtempSync(join(tmpdir(), "statewalk-"));
const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
const page = await browser.newPage();
await page.evaluate(`(${engineOf})(Uint8Array.fromBase64("${wasmIn(file).toString("base64")}")).then((engine) => { globalThis.ask = engine; })`);

console.log(`the file: ${(gzipSync(readFileSync(file)).length / 1e6).toFixed(2)} MB gzipped\n`);
console.log("| search | expanded | native, ms | in the page, times that |\n|---|---|---|---|");
for (const [name, statement, strategy, heuristic] of SEARCHES) {
  const words = ["--strategies", strategy, "--heuristics", heuristic, "--repeat", String(REPEATS), "--format", "json"];
  let [native, inPage, expanded] = [Infinity, Infinity, 0];
  for (let turn = 0; turn < TURNS; turn += 1) {
    const row = JSON.parse(command(program, folder, "compare", statement, words).stdout);
    [native, expanded] = [Math.min(native, row.seconds_min), row.expanded];
    for (let repeat = 0; repeat < REPEATS; repeat += 1) {
      const { runs: [run] } = await page.evaluate((request) => globalThis.ask(...request), ["solve", statement, [{ strategy, heuristic }]]);
      assert.deepEqual([run.status, Number(run.cost), run.expanded, run.generated], ["solved", row.cost, row.expanded, row.generated]);
      inPage = Math.min(inPage, run.seconds);
    }
  }
  console.log(`| ${name}, ${strategy} | ${expanded.toLocaleString("en")} | ${(1000 * native).toFixed(1)} | ${(inPage / native).toFixed(2)} |`);
}
await browser.close();
rmSync(folder, { recursive: true });
