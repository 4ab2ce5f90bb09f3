// A setup as the end of a link: the format's version, a point, and the setup's JSON, deflated, in base64url.

import { checked, usesCode, usualSetup } from "./setup.js";

const VERSION = 1;
const MOST_BYTES = 2 ** 20;

class LinkError extends Error {}

function checkSize(bytes) {
  if (bytes > MOST_BYTES) throw new LinkError("A link holds at most 1 MiB of text.");
}

async function through(bytes, transform) {
  const [reader, chunks] = [new Blob([bytes]).stream().pipeThrough(transform).getReader(), []];
  for (let size = 0, read; !(read = await reader.read()).done;) {
    chunks.push(read.value);
    size += read.value.length;
    checkSize(size);
  }
  return new Blob(chunks);
}

// Code that is not in use is not on show either, so it is left out.
export async function encoded(setup) {
  const json = new TextEncoder().encode(JSON.stringify({ ...setup, code: usesCode(setup) ? setup.code : undefined, isTrusted: undefined, isBusy: undefined }));
  checkSize(json.length);
  const bytes = new Uint8Array(await (await through(json, new CompressionStream("deflate"))).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

// Mail may break a link over lines, or put it in brackets.
export async function decoded(link) {
  const [, version, base64] = /#(\d+)\.([\w-]*)/.exec(link.replace(/\s/g, "")) ?? [];
  if (version > VERSION) throw new LinkError("This link is from a later version of the playground.");
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const given = JSON.parse(await (await through(bytes, new DecompressionStream("deflate"))).text());
    return checked({ code: usualSetup(given.kind).code, ...given }, false);
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("This link is damaged, or was cut short.", { cause: error });
  }
}
