// Puts the engine, the scripts and the styles into one page.
// Usage: node assemble.js ENGINE.wasm PAGE.html

import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [engine, page] = process.argv.slice(2);

const bundled = (entry, define = {}) => buildSync({
  entryPoints: [`page/${entry}`], bundle: true, format: "esm", write: false, define, loader: { ".txt": "text", ".pddl": "text" },
}).outputFiles[0].text;

const parts = {
  style: bundled("style.css"),
  // The strategies' code for one problem is much like that for the next, but too far from it for gzip to see.
  engine: execFileSync("xz", ["--stdout", "--check=crc32", "--lzma2=preset=6e,pb=0", engine], { maxBuffer: Infinity }).toString("base64"),
  script: bundled("main.js", {
    "import.meta.worker": JSON.stringify(`(() => {"use strict";\n${bundled("worker/main.js")}})();`),
    "import.meta.bridge": JSON.stringify(bundled("bridge.js")),
  }),
};
const html = readFileSync("page/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
writeFileSync(`${page}.part`, html);
renameSync(`${page}.part`, page);
console.log(`wrote ${page}: ${(gzipSync(html).length / 1e6).toFixed(2)} MB gzipped`);
