// Runs one request at a time in a worker. Ending the worker is what stops a search, even within an endless callback.

import { XzReadableStream } from "xz-decompress";
import { byId } from "./dom.js";

// The limits of each run. A comparison makes many runs, so each has less time.
const LIMITS = { seconds: 5, mebibytes: 512, events: 20_000, states: 20_000 };
const SECONDS_IN_A_COMPARISON = 1;
const MOST_SECONDS = 60;

const compressed = Uint8Array.from(atob(byId("engine").textContent), (letter) => letter.charCodeAt(0));
const bytes = new Response(new XzReadableStream(new Blob([compressed]).stream())).arrayBuffer();
// A worker from a data: address has an opaque origin.
const address = `data:text/javascript,${encodeURIComponent(import.meta.worker)}`;

let [current, settle] = [null, null];

function start(code) {
  const [worker, { port1, port2 }] = [new Worker(address), new MessageChannel()];
  bytes.then((engine) => worker.postMessage(engine, [port2]));
  port1.onmessage = ({ data: { json, fault } }) => {
    if (fault) stop({ fault: { message: String(fault.message), file: fault.file, line: fault.line } });
    else settle?.(JSON.parse(json));
  };
  return { worker, port: port1, code };
}

// Ends the request that is running, with this answer.
export function stop(answer = { isStopped: true }) {
  if (!settle) return;
  discard();
  settle(answer);
}

function discard() {
  current?.port.close();
  current?.worker.terminate();
  current = null;
}

// `code` is null if the request calls none. A request that a later one replaces gives null.
export function ask({ task, statement, sides }, code) {
  stop(null);
  // Code can leave anything behind it in a worker.
  if (current?.code !== code) discard();
  current ??= start(code);
  const limits = task === "compare" ? { ...LIMITS, seconds: SECONDS_IN_A_COMPARISON } : LIMITS;
  const request = JSON.stringify({ task, statement, sides, limits }, (_, value) => value?.toWellFormed?.() ?? value);
  current.port.postMessage({ request, code });
  const timer = setTimeout(stop, 1000 * MOST_SECONDS, { fault: { message: `There was no answer in ${MOST_SECONDS} seconds. Does the code have an endless loop?` } });
  return new Promise((resolve) => {
    settle = (answer) => {
      clearTimeout(timer);
      settle = null;
      resolve(answer);
    };
  });
}
