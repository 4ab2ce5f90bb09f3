// The playground, as a teacher and a class use it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { COUNTING, PLAYGROUND, STORED_LINK, reaching, rulesWith } from "./playing.js";
import { HOSTILE, PROJECTOR, addressOf, folder, launch, overflows, serve } from "./support.js";

// A request that the browser refuses is still announced. Only the server knows what reached it.
const REFUSALS = /Content Security Policy|^request for/;
const visit = await launch();
const play = (use, device = PROJECTOR, expected = undefined) => visit(PLAYGROUND, use, device, expected);
const stage = (page) => page.frameLocator("#stage iframe:not(.is-loading)");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const cell = (page, x, y, board = 0) => page.getByRole("grid").nth(board).getByLabel(`column ${x}, row ${y}`).first();
const lesson = (page, label) => page.selectOption("#lessons", { label });

// Waits for the replay of the puzzle as it now stands.
const settled = (page) => page.locator("body:has(#skip:enabled) #stage:not(.is-stale, :has(.is-loading)) iframe").waitFor();

// What each side's last step says of its solution.
async function verdicts(page) {
  await settled(page);
  await press(page, "Skip to the answer");
  await stage(page).locator('body:not(:has(.story[data-ending=""]))').waitFor();
  return (await stage(page).locator(".what strong, .has-no-steps .why").allTextContents()).join("").trim();
}

async function expanded(page) {
  await verdicts(page);
  return (await stage(page).locator(".counters").allTextContents()).map((text) => Number(/\d+/.exec(text)));
}

async function linkOf(page) {
  await press(page, "Share…");
  await page.locator("#sharing").waitFor();
  const link = await page.inputValue("#link");
  await press(page, "Close");
  return link.slice(link.indexOf("#"));
}

async function saved(page, name, file) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  await download.saveAs(join(folder, file));
  return file;
}

async function write(page, code) {
  await press(page, "Code");
  await page.fill("[name=code]", code);
}

const faultOf = (page) => page.locator("#fault:not(:empty)").textContent();

test("a teacher draws a wall, sees greedy search go wrong, and the class sees the same", async () => {
  const WRONG = "Solved with cost 22 (not guaranteed optimal). Solved with cost 20 (optimal).";
  const same = async (page) => assert.equal(await verdicts(page), WRONG);
  let link;
  await play(async (page) => {
    assert.equal(await verdicts(page), WRONG.replace("20", "18"));
    await cell(page, 6, 6).click();
    await same(page);
    link = await linkOf(page);
    await saved(page, "Save replay", "replay.html");
    await press(page, "Share…");
    await saved(page, "Save a copy of the page", "copy.html");
    await page.reload();
    await same(page);
    await press(page, "Undo");
    assert.match(await verdicts(page), /cost 18/);
  });
  for (const address of [PLAYGROUND + link, PLAYGROUND + STORED_LINK, addressOf("copy.html")]) await visit(address, same, PROJECTOR);
  await play(async (page) => {
    await press(page, "Share…");
    await page.fill("#pasted", `<playground.html${link.slice(0, 40)}\n ${link.slice(40)}>`);
    await press(page, "Open");
    await cell(page, 6, 6).and(page.locator(".wall")).waitFor();
    await same(page);
  });
  await visit("replay.html", async (page) => assert.equal(await page.locator(".panel").count(), 2));
});

test("each lesson makes its point, and fits a projector", () => play(async (page) => {
  const costs = async () => [...(await verdicts(page)).matchAll(/cost (\d+)/g)].map(([, cost]) => Number(cost));
  const firstHasMore = (measure) => async () => assert.ok((await measure(page)).reduce((first, second) => first > second));
  const points = {
    "Breadth-first or depth-first": async () => assert.deepEqual(await costs(), [20, 22]),
    "Fewest steps is not cheapest": firstHasMore(costs),
    "A better heuristic expands less": firstHasMore(expanded),
    "An estimate that is too high": async () => assert.match(await verdicts(page), /cost 9 \(not guaranteed.*cost 7 \(optimal/),
    "IDA* trades time for memory": firstHasMore(expanded),
    Backtracking: async () => assert.ok((await expanded(page))[0] > 6),
    "Planning: Sussman’s anomaly": async () => assert.deepEqual(await costs(), [3]),
    "Write your own puzzle": async () => assert.equal(await verdicts(page), "Solved with cost 6 (optimal)."),
    "Greedy search goes wrong": firstHasMore(costs),
  };
  assert.equal(await page.locator("#lessons option").count(), 1 + Object.keys(points).length);
  for (const [title, check] of Object.entries(points)) {
    await lesson(page, title);
    await check();
    assert.ok(await page.$eval("aside", (side) => side.scrollWidth <= side.clientWidth), title);
    assert.ok(await stage(page).locator("html").evaluate((root) => root.scrollHeight <= innerHeight), title);
  }
}));

test("a maze's costs are painted and its ends dragged, and a goal that is walled in is unsolvable", () => play(async (page) => {
  await press(page, "Clear");
  await cell(page, 14, 4).dragTo(cell(page, 2, 4));
  await press(page, "Cost 9");
  await cell(page, 1, 0).dragTo(cell(page, 1, 8));
  assert.match(await verdicts(page), /cost 10 \(optimal/);
  await press(page, "Wall");
  await cell(page, 1, 0).dragTo(cell(page, 1, 8));
  assert.match(await verdicts(page), /unsolvable.*unsolvable/);
}));

test("tiles are slid, and queens placed, by the keyboard alone", () => play(async (page) => {
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key);
  };
  await page.getByRole("button", { name: "Tiles" }).press("Enter");
  await page.getByRole("button", { name: "Reset" }).press("Enter");
  await page.getByRole("button", { name: "Code" }).focus();
  await keys("Tab", "ArrowRight", "Space", "ArrowLeft", "Enter");
  await settled(page);
  await page.locator("#share").press("ArrowRight");
  await stage(page).getByText("step 1 of 3").waitFor();
  assert.match(await verdicts(page), /cost 2 \(optimal/);
  await page.getByRole("button", { name: "Swap 1 and 2" }).press("Enter");
  assert.match(await verdicts(page), /wrong parity/);
  await page.getByRole("button", { name: "Queens" }).press("Enter");
  await page.getByRole("button", { name: "Code" }).focus();
  await keys("Tab", "ArrowRight", "ArrowRight", "Space");
  await verdicts(page);
  assert.match(await stage(page).locator(".moves span").textContent(), /5 1 4 0 3$/);
}));

test("it works by touch at 390 px", () => play(async (page) => {
  await cell(page, 6, 6).tap();
  await settled(page);
  await page.locator("#stage").scrollIntoViewIfNeeded();
  await stage(page).locator("#last").tap();
  await stage(page).getByRole("button", { name: "astar with manhattan" }).tap();
  await stage(page).getByText("Solved with cost 20 (optimal).").waitFor();
  for (const kind of await page.locator("#kinds button").all()) {
    await kind.tap();
    await settled(page);
    assert.equal(await overflows(page), false, await kind.textContent());
  }
}, { viewport: { width: 390, height: 664 }, hasTouch: true }));

test("the table has every strategy on offer, and a check names the estimate that is too high", () => play(async (page) => {
  await lesson(page, "An estimate that is too high");
  await press(page, "Compare all");
  await stage(page).locator("#summary").waitFor();
  const names = (await stage(page).locator("#summary td:first-child").allTextContents()).map((name) => name.split(":")[0]);
  assert.deepEqual(names.sort(), (await page.getByLabel("First strategy").locator("option").evaluateAll((all) => all.map(({ value }) => value))).sort());
  assert.equal(await stage(page).getByText("DISAGREEMENT").count(), 0);
  await press(page, "Check heuristic");
  await page.getByText("overestimate at B").waitFor();
  await page.fill("[name=estimates]", "B, 5");
  await page.getByText("Admissible: yes").waitFor();
}));

test("a search that is too long to replay still gives its answer", () => play(async (page) => {
  await lesson(page, "A better heuristic expands less");
  await page.getByLabel("First strategy").selectOption("dfs");
  await settled(page);
  await press(page, "Skip to the answer");
  await page.locator("#notice", { hasText: /Too long to replay.*dfs: solved.*astar with manhattan: solved with cost 12/ }).waitFor();
}));

test("bad input is marked at its line, and a hostile name stays text", () => play(async (page) => {
  await press(page, "Graph");
  await page.fill("[name=edges]", "S, A, 1\nA, G, -1");
  assert.match(await faultOf(page), /edges.*line 2/);
  assert.equal(await page.textContent(".gutter mark"), "2\n");
  await page.fill("[name=estimates]", "");
  const name = `"${HOSTILE.replace('"', '""')}"`;
  await page.fill("[name=edges]", `S,${name},1\n${name},G,1`);
  assert.match(await verdicts(page), /cost 2/);
  assert.ok((await stage(page).locator(".moves").textContent()).includes(HOSTILE));
  assert.equal(await page.locator("b").or(page.locator("#sketch script")).count() + await stage(page).locator("b").count(), 0);
}));

test("each template of a heuristic runs, and is believed only where a check proves it", () => play(async (page) => {
  for (const [kind, says] of [["Maze", /cost 18 \(optimal/], ["Tiles", /cost 5 \(not guaranteed/], ["PDDL", /cost 3 \(optimal/]]) {
    await press(page, kind);
    await page.getByLabel("First strategy").selectOption("astar");
    await page.getByLabel("Second strategy").selectOption("");
    await page.getByLabel("First heuristic").selectOption("yours");
    assert.match(await verdicts(page), says);
  }
  await page.fill("[name=code]", "const heuristic = () => Infinity;");
  assert.match(await verdicts(page), /^Solved with cost 3 \(not guaranteed/);
}));

test("a callback that throws or gives nonsense is an error, and never unsolvable", () => play(async (page) => {
  for (const [code, says] of [
    ["function successors(n) {\n  if (n) throw new Error('no');\n  return [['up', 1, 1]];\n}", /line 4: Error: no/],
    [`${COUNTING}\nconst heuristic = (n) => n.a.b;`, /line 4: TypeError/],
    [`${COUNTING}\n\nconst heuristic = = 1;`, /line 5: SyntaxError/],
    [`${COUNTING}\nconst heuristic = () => NaN;`, /the estimate for 0 is NaN/],
    ["const successors = () => [['up', new Set(), 1]];", /a state holds a Set/],
    ["const successors = () => {};", /successors must yield/],
    ["const successors = (n) => successors(n);", /call stack/],
  ]) {
    await write(page, rulesWith(code));
    assert.match(await faultOf(page), says);
  }
  await write(page, rulesWith(COUNTING));
  assert.match(await verdicts(page), /cost 3/);
}));

test("Stop ends an endless callback, a reload does not begin it again, and the page goes on", () => play(async (page) => {
  await write(page, rulesWith("function successors() { for (;;); }"));
  await page.locator("#stop").waitFor();
  await page.reload();
  await press(page, "Run again");
  await press(page, "Stop");
  await page.getByRole("heading", { name: "Stopped" }).waitFor();
  await press(page, "Maze");
  assert.match(await verdicts(page), /cost 18/);
}));

test("a link's code runs only when asked, even after a reload, and reaches neither a server nor the storage", async () => {
  const { origin, asked } = await serve(process.env.PLAYGROUND);
  let link;
  await play(async (page) => {
    await write(page, reaching(origin));
    link = await linkOf(page);
  }, PROJECTOR, REFUSALS);
  for (const address of [PLAYGROUND, `${origin}/playground.html`]) {
    await visit(address + link, async (page) => {
      await page.locator("#notice pre").waitFor();
      await page.reload();
      await press(page, "Compare all");
      await press(page, "Watch");
      assert.equal(await page.textContent("#notice pre"), reaching(origin));
      assert.equal(page.workers().length, 0);
      await press(page, "Run this code");
      await verdicts(page);
      assert.equal(await stage(page).locator(".moves span").textContent(), "shut-shut-shut-shut-shut");
    }, PROJECTOR, REFUSALS);
  }
  assert.deepEqual(asked, []);
});

test("a link that is cut short, or from a later version, says so", async () => {
  for (const [link, says] of [[STORED_LINK.slice(0, -9), "cut short"], [STORED_LINK.replace("#1", "#2"), "later version"]]) {
    await visit(PLAYGROUND + link, async (page) => {
      await page.getByText(says).waitFor();
      await press(page, "Go on without it");
      assert.match(await verdicts(page), /cost 18/);
    });
  }
});
