// The pages in a stock Firefox. Playwright drives only its own build of that, so this uses Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { COUNTING, PLAYGROUND, STORED_LINK, reaching, rulesWith } from "./playing.js";
import { DESKTOP, TEXTBOOK, addressOf, serve, statewalk } from "./support.js";

const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, defaultViewport: DESKTOP.viewport, timeout: 120_000 });
after(() => browser.close());

async function visit(address, use) {
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", ({ message }) => message.startsWith("Content-Security-Policy") || faults.push(message));
  await page.goto(address);
  await use(page, (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent)));
  await page.close();
  assert.deepEqual(faults, []);
}

test("Firefox opens a replay and steps through it", () => {
  statewalk(`trace ${TEXTBOOK} --strategies bfs,astar --output trace.html`);
  return visit(addressOf("trace.html"), async (page, texts) => {
    const drawing = () => page.$eval(".tree .figure canvas", (canvas) => canvas.toDataURL());
    const first = await drawing();
    await page.click("#next");
    await page.focus("#speed");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual([await texts("#position"), await page.$eval("#speed", ({ value }) => value)], [["step 2 of 21"], "1"]);
    assert.notEqual(await drawing(), first);
    await page.keyboard.press("End");
    assert.deepEqual(await texts(".moves span"), ["u u l d r", "u u l d r"]);
    await page.waitForFunction(() => location.hash === "#21");
  });
});

test("Firefox opens a report, sorts it, hides a line and names a mark", () => {
  statewalk("compare queens --file - --strategies bfs,dfs --report report.html", { input: "6\n4\n5\n" });
  return visit(addressOf("report.html"), async (page, texts) => {
    await page.click("#runs th button");
    assert.deepEqual(await texts("#runs td:first-child"), ["4", "4", "5", "5", "6", "6"]);
    await page.click("#legend input");
    assert.equal((await texts("#plots .is-hidden")).length, 2);
    await page.$eval("#scatter", (chart) => chart.focus());
    await page.keyboard.press("End");
    assert.match((await texts("#picked"))[0], /^6 \(line 1\)/);
  });
});

// The text of the replay on the playground's stage, at its last step.
async function lastStep(page) {
  const frame = await page.waitForSelector("body:has(#skip:enabled) #stage:not(.is-stale, :has(.is-loading)) iframe");
  await page.click("#skip");
  const replay = await frame.contentFrame();
  await replay.waitForSelector('body:not(:has(.story[data-ending=""]))');
  return replay.$eval("main", ({ textContent }) => textContent);
}

test("Firefox opens the playground on a link, takes a wall away, and keeps that over a reload", () => visit(PLAYGROUND + STORED_LINK, async (page) => {
  assert.match(await lastStep(page), /cost 22 \(not guaranteed.*cost 20 \(optimal/s);
  await page.click('[aria-label="wall, column 6, row 6"]');
  assert.match(await lastStep(page), /cost 18 \(optimal/);
  await page.reload();
  assert.match(await lastStep(page), /cost 18 \(optimal/);
}));

test("Firefox stops endless code, finds a fault's line, and keeps code from a server and the storage", async () => {
  const { origin, asked } = await serve(process.env.PLAYGROUND);
  await visit(`${origin}/playground.html`, async (page) => {
    const write = (code) => page.$eval("[name=code]", (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("input")), code);
    const fault = async () => (await page.waitForSelector("#fault:not(:empty)")).evaluate(({ textContent }) => textContent);
    await page.click("#kinds [value=rules]");
    await write(rulesWith("function successors() { for (;;); }"));
    await (await page.waitForSelector("#busy:not([hidden]) #stop")).click();
    await page.waitForSelector("#notice button");
    await write(rulesWith(`${COUNTING}\nconst heuristic = (n) => n.a.b;`));
    assert.match(await fault(), /line 4: TypeError/);
    await write(rulesWith("\n\nconst = 1;"));
    assert.match(await fault(), /line 5: SyntaxError/);
    await write(reaching(origin));
    assert.match(await lastStep(page), /shut-shut-shut-shut-shut/);
  });
  assert.deepEqual(asked, []);
});
