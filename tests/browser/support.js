// What the browser tests share: a folder, the command, and a browser that fails on any complaint.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const HOSTILE = '</script><b>"x';
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PROJECTOR = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };
export const TEXTBOOK = "eight-puzzle 283164705 --goal 123804765";
export const ROADS = "graph --file roads.csv --from S --to G";

export const folder = mkdtempSync(join(tmpdir(), "statewalk-"));
after(() => rmSync(folder, { recursive: true }));
export const addressOf = (name) => pathToFileURL(join(folder, name)).href;
export const save = (name, text) => writeFileSync(join(folder, name), text);
const quotedName = `"${HOSTILE.replace('"', '""')}"`;
save("roads.csv", `S,${quotedName},1\n${quotedName},G,1\nS,G,5\n`);

export function statewalk(words, { input, exits = 0 } = {}) {
  const env = { ...process.env, STATEWALK_CACHE: folder };
  const ran = spawnSync(process.env.STATEWALK, words.split(" "), { cwd: folder, input, env, encoding: "utf8" });
  assert.equal(ran.status, exits, ran.stderr);
  return ran.stdout;
}

// Starts Chromium. Returns a function that opens a file or an address in it, and fails if the page asks for anything
// but itself, or complains, unless that is `expected`.
export async function launch() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  after(() => browser.close());
  return async (name, use, device = DESKTOP, expected = /^$/) => {
    const [page, address, faults] = [await browser.newPage(device), name.includes("://") ? name : addressOf(name), []];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => [address.split("#")[0], "data:"].some((own) => request.url().startsWith(own)) || faults.push(`request for ${request.url()}`));
    await page.addInitScript(noteCanvasTexts);
    await page.goto(address);
    await use(page);
    await page.close();
    assert.deepEqual(faults.filter((fault) => !expected.test(fault)), []);
  };
}

// Returns a function that traces a search and opens its page.
export const watcher = (visit) => (words, use, { device, exits } = {}) => {
  statewalk(`trace ${words} --format html --output trace.html`, { exits });
  return visit("trace.html", use, device);
};

// Gives each canvas a list of the texts that were drawn on it since it was cleared.
function noteCanvasTexts() {
  const pen = CanvasRenderingContext2D.prototype;
  const { scale, fillText } = pen;
  pen.scale = function (...factors) {
    this.canvas.texts = [];
    scale.apply(this, factors);
  };
  pen.fillText = function (text, ...rest) {
    this.canvas.texts.push(String(text));
    fillText.call(this, text, ...rest);
  };
}

export const textsOn = (page, canvas) => page.locator(canvas).evaluateAll((all) => all.map(({ texts }) => texts));
export const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

// The text of each sheet of paper.
export async function printed(page) {
  const input = await page.pdf({ preferCSSPageSize: true });
  return execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" }).split("\f").slice(0, -1);
}

// A server on this machine that gives one page, and lists whatever else it is asked for.
export async function serve(page) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    if (url !== "/playground.html") asked.push(url);
    response.setHeader("Content-Type", "text/html").end(url === "/playground.html" ? readFileSync(page) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return { origin: `http://127.0.0.1:${server.address().port}`, asked };
}
