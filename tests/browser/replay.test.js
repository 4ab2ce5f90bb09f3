// The page that plays a trace, and the DOT, as a user sees them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { DESKTOP, HOSTILE, PHONE, ROADS, TEXTBOOK, launch, overflows, printed, save, statewalk, textsOn, watcher } from "./support.js";

const SUDOKU = "003020600900305001001806400008102900700000008006708200002609500800203009005010300";
const LONG_NAME = "Rimnicu Vilcea on the river Olt in Oltenia";
const ROMANIA = "graph --file romania.csv --estimates h.csv --from Arad --to Bucharest";

save("maze.txt", "#######\n#S..#.#\n#.#...#\n#...#G#\n#######\n");
save("romania.csv", `Arad,Sibiu,140,A1\nSibiu,Fagaras,99,DN1\nSibiu,${LONG_NAME},80,DN7\n${LONG_NAME},Pitesti,97,E81\n`
  + "Pitesti,Bucharest,101,A1\nFagaras,Bucharest,211,DN73\n");
save("h.csv", `Arad,366\nSibiu,253\nFagaras,176\n${LONG_NAME},193\nPitesti,100\n`);
const lake = Array.from({ length: 80 }, (_, y) => (y === 38 ? "W" : ".").repeat(80));
save("lake.map", `type octile\nheight 80\nwidth 80\nmap\n${lake.join("\n")}\n`);
const watch = watcher(await launch());

const stepOf = async (page) => Number(await page.inputValue("#slider"));
const drawing = (page) => page.$eval(".tree .figure canvas", (canvas) => canvas.toDataURL());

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

test("two strategies play side by side, and on a phone each has a tab", async () => {
  for (const device of [DESKTOP, PHONE]) {
    await watch(`${TEXTBOOK} --strategies bfs,astar`, async (page) => {
      await page.fill("#slider", "10");
      const counters = await page.locator(".counters").allTextContents();
      assert.deepEqual(counters.map((text) => text.split(" · ")[0]), ["expanded 10", "expanded 5"]);
      assert.equal(await overflows(page), false);
      assert.equal(await page.locator(".panel:visible").count(), device === PHONE ? 1 : 2);
      if (device !== PHONE) return;
      await page.getByRole("button", { name: "astar with manhattan" }).tap();
      assert.match(await page.textContent(".panel:visible .story"), /Solved with cost 5/);
      assert.ok((await textsOn(page, ".panel:visible .tree .figure canvas"))[0].includes("5+0=5"));
    }, { device });
  }
});

test("a cut step is called incomplete, and only a solution ends in green", async () => {
  const colours = new Set();
  for (const [words, exits, says] of [
    ["eight-puzzle 867254301 --strategy bfs --max-events 3", 3, /incomplete: the trace was cut after 1 of its successors/],
    ["graph S,A,1/G,S,1 --from S --to G", 1, /unsolvable/],
    [TEXTBOOK, 0, /Solved/],
  ]) {
    await watch(words, async (page) => {
      await page.keyboard.press("End");
      assert.match(await page.textContent(".what"), says);
      assert.doesNotMatch(await page.textContent(".what"), /generates 1 successor/);
      colours.add(await page.$eval(".story", (story) => getComputedStyle(story).borderLeftColor));
    }, { exits });
  }
  assert.equal(colours.size, 3);
});

test("the address follows the step, and opens at it", () => watch(TEXTBOOK, async (page) => {
  for (let step = 0; step < 4; step += 1) await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => location.hash === "#4");
  await page.reload();
  assert.equal(await stepOf(page), 4);
}));

test("the goal shows from the start, and the moves as they are made", () => watch(`${TEXTBOOK} --strategy bfs`, async (page) => {
  assert.equal(await page.getAttribute(".goal canvas", "aria-label"), "1 2 3/8 0 4/7 6 5");
  await page.fill("#slider", "2");
  assert.equal(await page.textContent(".moves"), "Moves to here: u");
  await page.keyboard.press("End");
  assert.equal(await page.textContent(".moves"), "Solution, 5 moves: u u l d r");
  assert.match(await page.textContent(".why"), /tests each successor as it is generated/);
}));

test("a map has its start, its goal, water and coordinates, and two panels crop it alike", async () => {
  const words = "grid --file lake.map --from 30,42 --to 40,42 --strategies ucs,astar --max-expanded 60";
  await watch(words, async (page) => {
    const [first, second] = await textsOn(page, ".current .figure canvas");
    assert.ok(first.includes("30") && first.includes("40") && !first.includes("0"));
    assert.deepEqual(first, second);
    assert.deepEqual(await page.locator(".panel:first-child .current li").allTextContents(), ["start", "goal", "waiting", "expanded", "wall", "water"]);
    const colours = await page.$eval(".current .figure canvas", (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return [...new Set(new Uint32Array(data.buffer))].map((colour) => colour.toString(16));
    });
    // Water, the start's ink, and the green of a goal that this search never finds, as ABGR.
    for (const colour of ["ffebc896", "ff2b2117", "ff46730a"]) assert.ok(colours.includes(colour), colour);
  }, { exits: 3 });
});

test("on a phone, Next stays still, and no sentence or Sudoku is cut off", async () => {
  const holds = (outer, inner) => inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height + 0.5;
  for (const words of [`sudoku ${SUDOKU}`, "eight-puzzle 867254301 --strategy rbfs"]) {
    await watch(words, async (page) => {
      const box = (selector) => page.locator(selector).boundingBox();
      const next = await box("#next");
      for (const step of ["9", "10", await page.getAttribute("#slider", "max")]) {
        await page.fill("#slider", step);
        assert.deepEqual(await box("#next"), next);
        assert.ok(holds(await box(".story"), await box(".what")));
        assert.ok(holds(await box(".current .figure"), await box(".current .figure > *")));
        assert.equal(await overflows(page), false);
      }
    }, { device: PHONE, exits: words.includes("rbfs") ? 3 : 0 });
  }
});

test("the textbook's tree keeps every g + h at common sizes, and on paper", () => watch(TEXTBOOK, async (page) => {
  await page.keyboard.press("End");
  for (const [width, height] of [[1280, 800], [1280, 720], [1024, 768], [1920, 1080]]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => dispatchEvent(new Event("resize")));
    const [texts] = await textsOn(page, ".tree .figure canvas");
    assert.equal(texts.filter((text) => text.includes("=")).length, 12, `${width} × ${height}`);
  }
  const sheets = await printed(page);
  assert.equal(sheets.length, 1);
  assert.match(sheets[0], /Solution, 5 moves: u u l d r/);
}));

test("a long name is kept, and backed-up values are shown", () => watch(`${ROMANIA} --strategy rbfs`, async (page) => {
  await page.fill("#slider", "3");
  assert.ok((await page.textContent(".why")).includes(LONG_NAME));
  assert.match(await page.textContent(".what"), /417, which is backed up/);
  assert.deepEqual(await page.locator(".frontier li").allTextContents(), ["Fagaras239+176=415", `${LONG_NAME}220+193=413 ↑417`]);
  const [texts] = await textsOn(page, ".tree .figure canvas");
  assert.ok(texts.some((text) => /^Rimnicu.*Oltenia$/.test(text)) && texts.includes("220+193=413 ↑417"));
  await page.fill("#slider", "5");
  assert.match(await page.textContent(".costs"), /backed\sup\s=\s417/);
}));

test("space presses a focused button", () => watch(TEXTBOOK, async (page) => {
  await page.focus("#next");
  await page.keyboard.press("Space");
  assert.deepEqual([await stepOf(page), await page.textContent("#play")], [1, "Play"]);
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Pause");
}));

test("each mark is in the legend, with a shape of its own", async () => {
  const shapes = new Map();
  for (const words of [
    `${ROADS} --strategy ucs`,
    "grid --file maze.txt --strategy sma-star:8 --max-cost 8",
    "graph S,A,1/A,B,1/B,S,1/S,G,9/B,G,1/A,G,7 --from S --to G --strategy branch-and-bound",
    `${TEXTBOOK} --strategy beam:2`,
    `${TEXTBOOK} --strategy rbfs --heuristic misplaced --max-cost 6`,
  ]) {
    await watch(words, async (page) => {
      // Only where there is ink counts, not its colour.
      const entries = await page.$$eval(".tree li canvas", (all) => all.map((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return [canvas.parentNode.textContent, data.filter((_, at) => at % 4 === 1).map((green, at) => data[4 * at + 3] > 128 && green < 200).join("")];
      }));
      if (words.includes("ucs")) assert.ok(entries.some(([word]) => word === "duplicate"), "a replaced node has no event");
      for (const entry of entries) shapes.set(...entry);
    });
  }
  for (const word of ["waiting", "cycle", "cut off", "pruned", "discarded", "forgotten", "backed up"]) assert.ok(shapes.has(word), word);
  assert.equal(new Set(shapes.values()).size, shapes.size);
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

test("a hostile name stays text", () => watch(ROADS, async (page) => {
  await page.keyboard.press("ArrowRight");
  assert.ok((await page.locator(".frontier li").first().textContent()).includes(HOSTILE));
  assert.equal(await page.locator("b").count(), 0);
}));

test("Graphviz renders a trace, whole or cut, and a hostile name stays text", async () => {
  const render = (input) => execFileSync("dot", ["-Tsvg"], { input, encoding: "utf8" });
  const nodes = (svg) => svg.match(/class="node"/g).length;
  assert.equal(nodes(render(statewalk(`trace ${TEXTBOOK} --format dot`))), 12);
  assert.equal(nodes(render(statewalk(`trace ${TEXTBOOK} --format dot --max-events 4`, { exits: 3 }))), 3);
  assert.match(render(statewalk(`trace ${ROADS} --format dot`)), />&lt;\/script&gt;&lt;b&gt;&quot;x</);
});
