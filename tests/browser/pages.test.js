// The trace page, the report and the DOT, as a user sees them.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const HOSTILE = '</script><b>"x';
const PROJECTOR = { width: 1280, height: 720 };
const PHONE = { width: 390, height: 780 };
const TEXTBOOK = "eight-puzzle 283164705 --goal 123804765";
const ROADS = "graph --file roads.csv --from S --to G";
const SUDOKU = "003020600900305001001806400008102900700000008006708200002609500800203009005010300";

const folder = mkdtempSync(join(tmpdir(), "statewalk-"));
const quotedName = `"${HOSTILE.replace('"', '""')}"`;
writeFileSync(join(folder, "roads.csv"), `S,${quotedName},1\n${quotedName},G,1\nS,G,5\n`);
writeFileSync(join(folder, "maze.txt"), "#######\n#S..#.#\n#.#...#\n#...#G#\n#######\n");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function statewalk(words, { input, exits = 0 } = {}) {
  const ran = spawnSync(process.env.STATEWALK, words.split(" "), { cwd: folder, input, encoding: "utf8" });
  assert.equal(ran.status, exits, ran.stderr);
  return ran.stdout;
}

// Opens a page, and fails if it complains or asks for anything but itself.
async function visit(name, use, viewport = PROJECTOR) {
  const [page, address, faults] = [await browser.newPage({ viewport }), pathToFileURL(join(folder, name)).href, []];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url() === address || faults.push(`request for ${request.url()}`));
  await page.goto(address);
  await use(page);
  await page.close();
  assert.deepEqual(faults, []);
}

function watch(words, use, { viewport, exits } = {}) {
  statewalk(`trace ${words} --format html --output trace.html`, { exits });
  return visit("trace.html", use, viewport);
}

const stepOf = async (page) => Number(await page.inputValue("#slider"));
const drawing = (page) => page.$eval(".tree canvas", (canvas) => canvas.toDataURL());
const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

// The sentences of every step, joined.
const wholeStory = (page) => page.evaluate(() => {
  const [slider, sentences] = [document.querySelector("#slider"), []];
  for (let step = 0; step <= slider.max; step += 1) {
    sentences.push(document.querySelector(".story").textContent);
    document.querySelector("#next").click();
  }
  return sentences.join("\n");
});

test("buttons, keys and the slider step back and forth", () => watch(TEXTBOOK, async (page) => {
  await page.click("#next");
  const first = await drawing(page);
  assert.match(await page.textContent(".why"), /because it has the least f/);
  assert.deepEqual(await page.locator(".frontier small").allTextContents(), ["1+4=5", "1+6=7", "1+6=7"]);
  await page.keyboard.press("ArrowRight");
  assert.notEqual(await drawing(page), first);
  await page.click("#back");
  assert.equal(await drawing(page), first);
  for (const [key, step] of [["End", 6], ["ArrowRight", 6], ["ArrowLeft", 5], ["Home", 0]]) {
    await page.keyboard.press(key);
    assert.equal(await stepOf(page), step, key);
  }
  await page.fill("#slider", "3");
  assert.equal(await page.getAttribute(".current canvas", "aria-label"), "2 0 3/1 8 4/7 6 5");
  const whole = await drawing(page);
  await page.keyboard.press("z");
  assert.notEqual(await drawing(page), whole);
}));

test("play can be paused, and runs to the end", () => watch(TEXTBOOK, async (page) => {
  await page.click("#play");
  await page.waitForFunction(() => document.querySelector("#slider").value > 0);
  await page.keyboard.press("Space");
  const paused = await stepOf(page);
  await page.waitForTimeout(1300);
  assert.equal(await stepOf(page), paused);
  await page.selectOption("#speed", "100");
  await page.click("#play");
  await page.getByText("Solved with cost 5 (optimal).").waitFor();
  assert.equal(await page.textContent("#play"), "Play");
}));

test("every kind of picture plays through, and tells what happens", async () => {
  for (const [words, tells] of [
    ["queens 6", /Backtrack 3 levels/],
    [`${TEXTBOOK} --strategy ida-star --heuristic misplaced`, /starts again for pass 2: f at most 5/],
    [`${TEXTBOOK} --strategy bidirectional`, /The two sides meet/],
    ["grid --file maze.txt --strategy bfs", /Duplicate/],
    [`${ROADS} --strategy ucs`, /Improved/],
    [`sudoku ${SUDOKU}`, /Solved/],
  ]) {
    await watch(words, async (page) => assert.match(await wholeStory(page), tells));
  }
});

test("a trace with no steps says why", () => watch("eight-puzzle 123546780", async (page) => {
  assert.match(await page.textContent(".why"), /unsolvable/);
}, { exits: 1 }));

test("two strategies play side by side, and fit a phone", async () => {
  for (const viewport of [PROJECTOR, PHONE]) {
    await watch(`${TEXTBOOK} --strategies bfs,astar`, async (page) => {
      await page.fill("#slider", "10");
      const counters = await page.locator(".counters").allTextContents();
      assert.deepEqual(counters.map((text) => text.split(" · ")[0]), ["expanded 10", "expanded 5"]);
      assert.equal(await overflows(page), false);
    }, { viewport });
  }
});

test("50,000 events open promptly and step smoothly", async (context) => {
  for (const strategy of ["bfs", "dfs"]) {
    await watch(`eight-puzzle 867254301 --strategy ${strategy}`, async (page) => {
      const opening = await page.evaluate(() => performance.now());
      await page.keyboard.press("End");
      assert.match(await page.textContent(".what"), /cut at 50,000 events/);
      const stepping = await page.evaluate(async () => {
        const began = performance.now();
        for (let step = 0; step < 10; step += 1) {
          document.querySelector("#back").click();
          await new Promise(requestAnimationFrame);
        }
        return (performance.now() - began) / 10;
      });
      context.diagnostic(`${strategy}: opens in ${opening.toFixed()} ms, steps in ${stepping.toFixed()} ms`);
      // These allow for a busy machine. Work that is quadratic in the events takes far longer.
      assert.ok(opening < 10_000 && stepping < 1_000);
    }, { exits: 3 });
  }
});

test("the report sorts, compares any pair, and fits a phone", async () => {
  const input = statewalk("generate eight-puzzle --count 8 --moves 20 --seed 1");
  statewalk("compare eight-puzzle --file - --strategies astar,bfs,greedy --report report.html", { input });
  await visit("report.html", async (page) => {
    const heading = page.locator("#runs").getByRole("button", { name: "generated" });
    const generated = async () => (await page.locator("#runs td:nth-child(9)").allTextContents())
      .map((text) => Number(text.replaceAll(",", "")));
    const ascending = (await generated()).sort((a, b) => a - b);
    await heading.click();
    assert.deepEqual(await generated(), ascending);
    await heading.click();
    assert.deepEqual(await generated(), ascending.reverse());

    await page.selectOption("#across", "bfs");
    await page.selectOption("#up", "astar with manhattan");
    assert.equal(await page.locator("#duel circle").count(), 8);
    assert.match(await page.textContent("#score"), /astar with manhattan does better on 8/);
    assert.equal(await page.locator("svg").count(), 3);
    assert.equal(await overflows(page), false);
  }, PHONE);
});

test("a hostile name stays text in both pages", async () => {
  const showsIt = (selector) => async (page) => {
    await page.keyboard.press("ArrowRight");
    assert.ok((await page.locator(selector).first().textContent()).includes(HOSTILE));
    assert.equal(await page.locator("b").count(), 0);
  };
  await watch(ROADS, showsIt(".frontier li"));
  statewalk(`compare graph --file roads.csv --from S --to ${HOSTILE} --report report.html`);
  await visit("report.html", showsIt("dl"));
});

test("Graphviz renders a trace, whole or cut, and a hostile name stays text", async () => {
  const render = (input) => execFileSync("dot", ["-Tsvg"], { input, encoding: "utf8" });
  const nodes = (svg) => svg.match(/class="node"/g).length;
  assert.equal(nodes(render(statewalk(`trace ${TEXTBOOK} --format dot`))), 12);
  assert.equal(nodes(render(statewalk(`trace ${TEXTBOOK} --format dot --max-events 4`, { exits: 3 }))), 3);
  assert.match(render(statewalk(`trace ${ROADS} --format dot`)), />&lt;\/script&gt;&lt;b&gt;&quot;x</);
});

test("the plot is well-formed SVG", () => {
  statewalk(`compare ${TEXTBOOK} --strategies all --max-expanded 1000 --plot plot.svg --report report.html`);
  return visit("report.html", async (page) => {
    const root = await page.evaluate((text) => {
      const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
      return (parsed.querySelector("parsererror") ?? parsed.documentElement).tagName;
    }, readFileSync(join(folder, "plot.svg"), "utf8"));
    assert.equal(root, "svg");
  });
});
