// The report and the figure, as a user sees them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { DESKTOP, HOSTILE, PHONE, folder, launch, overflows, printed, statewalk } from "./support.js";

const visit = await launch();
const boards = statewalk("generate eight-puzzle --count 12 --seed 1");
statewalk("compare eight-puzzle --file - --strategies all --max-expanded 1500 --report all.html --plot all.svg", { input: boards });

// Writes the report of rows that are made up, each from what sets it apart.
function reportOf(name, rows, exits = 0) {
  const usual = { problem: "p", heuristic: "none", status: "solved", cost: 5, steps: 5, optimal: false, expanded: 10, generated: 20, bytes: 9, seconds: 0.01 };
  const unsolved = { cost: null, steps: null };
  const input = rows.map((row) => `${JSON.stringify({ ...usual, ...(row.status ? unsolved : {}), ...row })}\n`).join("");
  statewalk(`report - --report ${name}`, { input, exits });
  return name;
}

const pair = (instance, a, b) => [a && { instance, strategy: "a", ...a }, b && { instance, strategy: "b", ...b }].filter(Boolean);
const STOPPED = { status: "stopped", reason: "the time limit was reached" };
const MIXED = reportOf("mixed.html", [
  ...pair("a wins", { expanded: 3, optimal: true }, { expanded: 300 }),
  ...pair("under it", { expanded: 3 }, { expanded: 301 }),
  ...pair("b wins", { expanded: 900 }, { expanded: 7, optimal: true }),
  ...pair("b alone", STOPPED, {}),
  ...pair("even", {}, {}),
  ...pair("hard", STOPPED, STOPPED),
  ...pair("no way", { status: "unsolvable" }, { status: "unsolvable" }),
  ...pair("odd", { status: "stopped", reason: "error: too large" }, {}),
  ...pair("late", {}, null),
], 3);

async function column(page, name) {
  const index = (await page.locator("#runs th").allTextContents()).indexOf(name);
  return page.locator(`#runs td:nth-child(${index + 1})`).allTextContents();
}

// The instances in each list of the contest.
const verdicts = (page) => page.$$eval("#verdicts details", (all) => Object.fromEntries(all.map((list) => (
  [list.dataset.verdict, [...list.querySelectorAll("li")].map((item) => item.textContent.split(":")[0])]
))));

const sortBy = (page, name) => page.locator("#runs").getByRole("button", { name, exact: false }).first().click();

test("all strategies' lines differ without colour, and each is also drawn alone", () => visit("all.html", async (page) => {
  const looks = await page.$$eval("#legend svg", (all) => all.map((swatch) => {
    const [line, marker] = swatch.children;
    return { dashes: line.getAttribute("stroke-dasharray"), marker: marker.getAttribute("points") + (marker.getAttribute("fill") === "#ffffff") };
  }));
  const distinct = (part) => new Set(looks.map(part)).size;
  assert.deepEqual([distinct((look) => look.marker), distinct((look) => look.dashes), distinct((look) => look.marker + look.dashes)], [14, 5, looks.length]);
  assert.equal(await page.locator("#alone figure").count(), looks.length);
  assert.ok(looks.length >= 15);
  const figure = await page.evaluate((text) => {
    const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
    return [(parsed.querySelector("parsererror") ?? parsed.documentElement).tagName, parsed.querySelectorAll("use").length];
  }, readFileSync(join(folder, "all.svg"), "utf8"));
  assert.deepEqual(figure, ["svg", 2 * looks.length]);
}));

test("the legend hides and highlights, by mouse and by touch", async () => {
  for (const device of [DESKTOP, PHONE]) {
    await visit("all.html", async (page) => {
      const styles = (index, name) => page.$$eval(`#plots figure:nth-child(-n+2) [data-line="${index}"]`, (all, name) => all.map((line) => getComputedStyle(line)[name]), name);
      await page.getByRole("checkbox", { name: "Show best-first" }).uncheck();
      assert.deepEqual(await styles(2, "display"), ["none", "none"]);
      await page.locator("#legend button").nth(3)[device.hasTouch ? "tap" : "hover"]();
      assert.deepEqual([await styles(3, "opacity"), await styles(5, "opacity")], [["1", "1"], ["0.12", "0.12"]]);
    }, device);
  }
});

test("the depth axis ends at a proved depth, not at a greedy path's length", () => visit("all.html", async (page) => {
  const labels = await page.locator('#plots figure:nth-child(2) text[text-anchor="middle"]').allTextContents();
  const depths = labels.map(Number).filter((depth) => depth > 0);
  assert.ok(depths.length > 1 && Math.max(...depths) <= 32, String(depths));
}));

test("an anytime strategy's line falls, and the legend hides it", () => visit(reportOf("anytime.html", [
  { instance: "tour", strategy: "a", improvements: [[0.001, 9], [0.004, 5]] },
]), async (page) => {
  const line = page.locator("figure", { hasText: "Best cost against time" }).locator('[data-line="0"]');
  const boxes = await line.locator("polygon").evaluateAll((marks) => marks.map((mark) => mark.getBoundingClientRect().toJSON()));
  const heights = boxes.sort((one, other) => one.x - other.x).map((box) => box.y);
  assert.ok(heights.length > 1 && heights[0] < heights.at(-1), String(heights));
  await page.getByRole("checkbox", { name: "Show a" }).uncheck();
  assert.ok(await line.isHidden());
}));

test("columns sort both ways, optimal too", () => visit(MIXED, async (page) => {
  await sortBy(page, "expanded");
  assert.deepEqual((await column(page, "expanded")).filter((_, at) => [0, 2, 16, 17].includes(at)), ["3", "7", "900", "-"]);
  await sortBy(page, "expanded");
  assert.deepEqual((await column(page, "expanded")).filter((_, at) => [0, 16, 17].includes(at)), ["900", "3", "-"]);
  await sortBy(page, "optimal");
  assert.equal((await column(page, "optimal"))[0], "-");
  await sortBy(page, "optimal");
  assert.deepEqual((await column(page, "optimal")).slice(0, 3), ["yes", "yes", "-"]);
}));

test("after Back, the menus and the plot agree", () => visit("all.html", async (page) => {
  await page.selectOption("#across", "bfs");
  await page.selectOption("#up", "astar with manhattan");
  await page.goto("about:blank");
  await page.goBack();
  assert.deepEqual([await page.inputValue("#across"), await page.inputValue("#up")], ["bfs", "astar with manhattan"]);
  assert.ok((await page.locator("#scatter text").allTextContents()).includes("across: bfs"));
  assert.match(await page.textContent("#score"), /astar with manhattan does better/);
}));

test("wins, ties and each way of not solving are counted apart, under a warning", () => visit(MIXED, async (page) => {
  assert.match(await page.textContent("h1 + section"), /partial: 1 of 18 runs is missing.*b on late/);
  assert.deepEqual(await verdicts(page), {
    up: ["b wins", "b alone"], across: ["a wins", "under it"], tie: ["even"],
    stopped: ["hard"], unsolvable: ["no way"], rejected: ["odd"], "not run": ["late"],
  });
  assert.match(await page.textContent("#score"), /of 5, b does better on 2 .* a on 2 .* tie on 1/);
  assert.deepEqual((await page.locator("#summary th").allTextContents()).slice(4, 8), ["unsolvable", "stopped", "rejected", "not run"]);
}));

test("by cost the cheaper solution wins, although a limit stopped its run", () => {
  const holding = (cost) => ({ ...STOPPED, cost, steps: cost });
  const rows = [
    ...pair("cheaper", holding(3), {}),
    ...pair("dearer", holding(9), {}),
    ...pair("equal", holding(5), {}),
    ...pair("both", holding(4), holding(2)),
    ...pair("alone", holding(4), STOPPED),
  ];
  return visit(reportOf("anytime.html", rows), async (page) => {
    assert.deepEqual(await verdicts(page), { up: ["cheaper", "dearer", "equal"], stopped: ["both", "alone"] });
    await page.selectOption("#measure", "cost");
    assert.deepEqual(await verdicts(page), { across: ["cheaper", "alone"], up: ["dearer", "both"], tie: ["equal"] });
  });
});

test("a mark is named by touch or by keys, with those that it covers", () => visit(MIXED, async (page) => {
  const named = async () => (await page.locator("#picked li").allTextContents()).map((text) => text.split(":")[0]);
  await page.locator("#scatter circle").first().tap({ force: true });
  assert.deepEqual((await named()).sort(), ["a wins", "under it"]);
  await page.focus("#scatter");
  await page.keyboard.press("Home");
  const all = [];
  for (let mark = 0; mark < 5; mark += 1) {
    all.push((await named())[0]);
    await page.keyboard.press("ArrowRight");
  }
  assert.deepEqual(all.sort(), ["a wins", "b alone", "b wins", "even", "under it"]);
}, PHONE));

test("a default heuristic that varies gives means, and on a phone names stay whole and beside their numbers", () => {
  const rows = [["3×3", "linear-conflict"], ["4×4", "pdb"]].flatMap(([size, heuristic]) => pair(size, {}, { strategy: "weighted-astar:2", heuristic }));
  return visit(reportOf("sizes.html", rows), async (page) => {
    assert.match(await page.textContent("h1 + section"), /means over the 2 that/);
    assert.equal(await overflows(page), false);
    for (const table of ["#summary", "#runs"]) {
      await page.$eval(table, ({ parentNode }) => parentNode.scrollTo(10_000, 0));
      const [name, last] = [await page.locator(`${table} td`).first().boundingBox(), await page.locator(`${table} td:last-child`).first().boundingBox()];
      assert.ok(name.x >= 0 && name.x + name.width < 200 && last.x < 375, table);
    }
    const spare = await page.$eval("#up", (menu) => {
      const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: getComputedStyle(menu).font });
      return menu.clientWidth - pen.measureText(menu.value).width;
    });
    assert.ok(spare > 24, `${spare} pixels for the menu's arrow`);
  }, PHONE);
});

test("on paper, every sheet of runs has headings, and notes and disagreements are whole", () => {
  const long = { status: "stopped", reason: "the strategy threw states away and found no solution in the rest" };
  const rows = Array.from({ length: 75 }, (_, at) => pair(`board ${at}`, { optimal: true }, at < 25 ? { cost: 4 } : long));
  return visit(reportOf("paper.html", rows.flat()), async (page) => {
    const sheets = await printed(page);
    const [whole, ofRuns] = [sheets.join(""), sheets.filter((sheet) => /board \d+ +a +none/.test(sheet))];
    assert.equal(whole.match(/DISAGREEMENT/g).length, 25);
    assert.equal(whole.match(/(?<!on )board \d+: /g).length, 75, "the lists of wins are unfolded");
    assert.equal(whole.match(/board \d+ +[ab] +none/g).length, 150);
    assert.equal(whole.match(/\brest\b/g).length, 50);
    assert.ok(ofRuns.length > 2 && ofRuns.every((sheet) => /instance +strategy +heuristic/.test(sheet)));
  });
});

test("small costs keep their digits, and empty plots say why", async () => {
  await visit(reportOf("small.html", pair("free", { cost: 0 }, { cost: 0.003 })), async (page) => {
    const text = await page.innerText("body");
    assert.ok(text.includes("0.0030") && !/\binf\b/.test(text));
    assert.match(text, /no depth is proved/);
  });
  await visit(reportOf("none.html", pair("hard", STOPPED, STOPPED)), async (page) => {
    assert.equal(await page.getByText("There is nothing to plot").count(), 3);
  });
});

test("nothing is drawn that was not measured", () => {
  const at = (steps, b) => pair(`depth ${steps}`, { optimal: true, cost: steps, steps, expanded: 100 }, b ?? { cost: steps, steps, expanded: 500 });
  const rows = [...at(1), ...at(2), ...at(3, STOPPED), ...at(4), ...at(5, { cost: 5, steps: 5, expanded: 0, generated: 0 })];
  return visit(reportOf("gaps.html", rows), async (page) => {
    const line = await page.getAttribute('#plots figure:nth-child(2) [data-line="1"] path', "d");
    assert.equal(line.match(/M/g).length, 2, "the line breaks at the depth that was failed");
    assert.equal((await column(page, "b*")).at(-1), "-");
    const heights = await page.$$eval("#scatter .upright", (all) => Object.fromEntries(all.map((tick) => [tick.textContent, tick.getAttribute("y") - 5])));
    const lowest = Math.max(...await page.$$eval("#scatter circle", (all) => all.map((mark) => Number(mark.getAttribute("cy")))));
    assert.ok(lowest === heights[0] && heights[100] < lowest - 20, JSON.stringify(heights));
  });
});

test("the time is in view with every column, and each small plot has two labels", async () => {
  await visit(MIXED, async (page) => {
    const { x, width } = await page.locator("#summary th").last().boundingBox();
    assert.ok(x + width <= 1024);
  }, { viewport: { width: 1024, height: 700 } });
  await visit("all.html", async (page) => {
    const times = (await page.locator("#alone defs text").allTextContents()).filter((text) => /\d .?s$/.test(text));
    assert.ok(times.length >= 2, String(times));
  });
});

test("on a phone, notes wrap and rows sort by strategy", () => visit(MIXED, async (page) => {
  await page.locator(".sorter select").last().selectOption("strategy");
  assert.equal((await column(page, "strategy")).join(""), "a".repeat(9) + "b".repeat(9));
  assert.equal(await page.locator("#runs td:last-child", { hasText: "time limit" }).first().evaluate((note) => getComputedStyle(note).whiteSpace), "normal");
}, PHONE));

test("paper promises no script that it lacks", () => {
  statewalk("compare queens --file - --strategies dfs --report many.html", { input: "4\n".repeat(250) });
  return visit("many.html", async (page) => {
    assert.match(await page.innerText("#reproduction"), /The script below/);
    const whole = (await printed(page)).join("");
    assert.ok(whole.includes("too long to print") && !whole.includes("The script below"));
  });
});

test("5,000 rows sort at once, and come a page at a time", (context) => {
  const rows = Array.from({ length: 2500 }, (_, at) => pair(`board ${at}`, { expanded: (at * 7919) % 2500 }, { expanded: 2500 + at }));
  return visit(reportOf("long.html", rows.flat()), async (page) => {
    const took = await page.getByRole("button", { name: "expanded" }).last().evaluate((heading) => {
      const began = performance.now();
      heading.click();
      heading.getBoundingClientRect();
      return performance.now() - began;
    });
    context.diagnostic(`sorts in ${took.toFixed()} ms`);
    assert.deepEqual(await column(page, "expanded"), Array.from({ length: 100 }, (_, at) => String(at)));
    await page.getByRole("button", { name: "Later" }).click();
    assert.deepEqual([(await column(page, "expanded"))[0], await page.textContent("#pager output")], ["100", "101 to 200 of 5,000"]);
  });
});

test("the saved script repeats the comparison in an empty folder, and the rows can be copied", async () => {
  const counts = async (page) => [await column(page, "instance"), await column(page, "generated")];
  let expected;
  statewalk("compare eight-puzzle --file - --strategies astar,greedy --report piped.html", { input: boards });
  await visit("piped.html", async (page) => {
    expected = await counts(page);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save repeat.sh").click()]);
    await download.saveAs(join(folder, "repeat.sh"));
    await page.getByText("rows.json", { exact: true }).click();
    await page.locator("details[open] .copy").click();
    await page.getByText("Copied").waitFor();
    assert.equal((await page.evaluate(() => navigator.clipboard.readText())).trim().split("\n").length, 24);
  }, { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  mkdirSync(join(folder, "empty"));
  const env = { PATH: `${dirname(process.env.STATEWALK)}:${process.env.PATH}` };
  execFileSync("sh", ["../repeat.sh"], { cwd: join(folder, "empty"), env });
  await visit("empty/repeated.html", async (page) => assert.deepEqual(await counts(page), expected));
});

test("a hostile name stays text", () => {
  statewalk(`compare graph --file roads.csv --from S --to ${HOSTILE} --report hostile.html`);
  return visit("hostile.html", async (page) => {
    for (const part of ["dl", "#script", "#runs", "#verdicts"]) assert.ok((await page.textContent(part)).includes(HOSTILE), part);
    assert.equal(await page.locator("b").count(), 0);
  });
});
