// The playground's engine without its page, and the command on the same request. The benchmark uses these too.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export function wasmIn(page) {
  const [, base64] = /<script id="engine"[^>]*>([^<]*)/.exec(readFileSync(page, "utf8"));
  return execFileSync("xz", ["--decompress"], { input: Buffer.from(base64, "base64"), maxBuffer: Infinity });
}

// Returns a function from a request to its answer. It names nothing outside itself, so a browser can run its text.
export async function engineOf(wasm) {
  let [request, at, answer] = ["", 0, null];
  const worker = {
    milliseconds: () => performance.now(),
    read: () => (at < request.length ? request.charCodeAt(at++) : -1),
    ask() {},
    finish: (address, length) => (answer = new TextDecoder().decode(new Uint8Array(memory.buffer, address, length))),
  };
  const { memory, run } = (await WebAssembly.instantiate(wasm, { worker })).instance.exports;
  return (task, statement, sides) => {
    [request, at] = [JSON.stringify({ task, statement, sides, limits: { seconds: 60, mebibytes: 512, events: 20_000, states: 20_000 } }), 0];
    run();
    return JSON.parse(answer);
  };
}

export const statementOf = (problem, files, options = {}) => ({ problem, files, options: Object.entries(options) });

// Saves the statement's files in a folder, and runs a subcommand on them there.
export function command(program, folder, subcommand, { problem, files, options }, words) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const instances = Object.keys(files).filter((name) => options.every(([option]) => option !== name));
  const given = options.flatMap(([name, value]) => (value ? [`--${name}`, value] : [`--${name}`]));
  const paths = problem === "pddl" ? instances : ["--file", ...instances];
  return spawnSync(program, [subcommand, problem, ...paths, ...given, ...words], { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
}
