// The worker: it runs the engine, and the user's code for it. Its origin is opaque, so it has no storage.

import { callbacksOf, faultOf } from "./callbacks.js";

// The page shows what comes through the port, so the user's code must reach neither that nor the engine's memory.
const { Uint8Array } = globalThis;
for (const { prototype } of [TextDecoder, WebAssembly.Memory, MessagePort, MessageEvent]) Object.freeze(prototype);
const [decoder, now] = [new TextDecoder(), performance.now.bind(performance)];

addEventListener("message", async ({ data: bytes, ports: [port] }) => {
  let [callback, reply, at, isCompiling] = [null, "", 0, false];
  const textAt = (address, length) => decoder.decode(new Uint8Array(memory.buffer, address >>> 0, length));
  const worker = {
    milliseconds: now,
    read: () => (at < reply.length ? reply.charCodeAt(at++) : -1),
    ask(address, length) {
      reply = callback(textAt(address, length));
      at = 0;
    },
    finish: (address, length) => port.postMessage({ json: textAt(address, length) }),
  };
  const { memory, run } = (await WebAssembly.instantiate(bytes, { worker })).instance.exports;

  // Only an error that is not caught tells the line of a fault in syntax.
  addEventListener("error", (event) => {
    event.preventDefault();
    if (isCompiling) port.postMessage({ fault: faultOf(event.error ?? event.message, event.lineno) });
  });
  port.onmessage = ({ data: { request, code } }) => {
    isCompiling = true;
    callback = code === null ? null : callbacksOf(code);
    isCompiling = false;
    reply = request;
    at = 0;
    try {
      run();
    } catch (error) {
      port.postMessage({ fault: { message: `The engine failed, perhaps for lack of memory: ${error}` } });
    }
  };
}, { once: true });
