// How a replay shows each kind of state, and keeps it in view.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, PROJECTOR, TEXTBOOK, launch, save, textsOn, watcher } from "./support.js";

const copy = (name, path) => save(name, readFileSync(new URL(`../../${path}`, import.meta.url)));
copy("blocks.pddl", "bindings/web/page/texts/blocks.pddl");
copy("sussman.pddl", "bindings/web/page/texts/sussman.pddl");
copy("stage.pddl", "examples/pddl/stage/domain.pddl");
copy("solo.pddl", "examples/pddl/stage/solo.pddl");
save("knuth.dlx", "A B C D E F G\nC E F\nA D G\nB C F\nA D\nB G\nD E G\n");
const watch = watcher(await launch());
const texts = (page, selector) => page.locator(selector).allTextContents();

test("a plan's state is the facts that hold, with whole facts marked, and its goal is the task's", async () => {
  await watch("pddl blocks.pddl sussman.pddl", async (page) => {
    assert.deepEqual(await texts(page, ".goal .set > *"), ["(on a b)", "(on b c)"]);
    await page.keyboard.press("End");
    assert.deepEqual(await texts(page, ".current .set > span"), ["(clear a)", "(on b c)", "(on-table c)"]);
    assert.deepEqual(await texts(page, ".current .set > mark"), ["(on a b)"]);
    assert.deepEqual(await texts(page, ".current .set > del"), ["(clear b)", "(on-table a)"]);
    assert.deepEqual(await texts(page, ".goal .set > *"), ["(on a b)", "(on b c)"]);
  });
  await watch("pddl stage.pddl solo.pddl", async (page) => {
    await page.keyboard.press("End");
    assert.ok((await texts(page, ".current .set > :not(del)")).includes("(live spot)"), "a derived fact holds too");
  });
});

test("a twisty puzzle has its sets, the pieces that moved, a key, and each card's move", () => (
  watch("permutation R --definition 3x3x3 --strategy astar --heuristic none", async (page) => {
    await page.click("#next");
    assert.deepEqual((await texts(page, ".frontier .words")).filter((move) => !/^[URFDLB]['2]?$/.test(move)), []);
    await page.keyboard.press("End");
    assert.deepEqual(await texts(page, ".current .set > b"), ["EDGE", "CORNER", "CENTRE"]);
    assert.deepEqual(await page.$$eval(".current .set", (sets) => sets.map((set) => set.querySelectorAll("mark").length)), [4, 4, 0]);
    assert.match(await page.textContent(".caption"), /twisted once/);
  })
));

test("a cover shows its items and the one that it branches on, and says what an option costs", () => watch("cover --file knuth.dlx", async (page) => {
  const sets = () => page.$$eval(".current .set", (all) => all.map((set) => [...set.querySelectorAll(":not(del)")].map((each) => each.textContent).join()));
  assert.deepEqual(await sets(), ["to cover,A,B,C,D,E,F,G", "branches on,A"]);
  await page.fill("#slider", "2");
  assert.deepEqual(await sets(), ["chosen,A D G", "to cover,B,C,E,F", "branches on,B"]);
  assert.match(await page.textContent(".caption"), /every solution costs 7/);
}));

test("a maze shows its costs", () => watch("grid S7./.#9/..G --costs", async (page) => {
  const [drawn] = await textsOn(page, ".current .figure canvas");
  assert.ok(drawn.includes("7") && drawn.includes("9"));
}));

test("weighted A* shows the value that it sorts by", () => watch(`${TEXTBOOK} --strategy weighted-astar:2`, async (page) => {
  await page.click("#next");
  assert.deepEqual(await texts(page, ".frontier small"), ["1+2×4=9", "1+2×6=13", "1+2×6=13"]);
}));

test("no answer shows before it is found", async () => {
  for (const words of ["queens 6", "cover --file knuth.dlx"]) await watch(words, async (page) => assert.ok(await page.isHidden(".goal"), words));
});

test("an unsolvable board is drawn", () => watch("eight-puzzle 123546780", async (page) => {
  assert.equal(await page.getAttribute(".current .figure canvas", "aria-label"), "1 2 3/5 4 6/7 8 0");
  assert.ok((await page.locator(".current .figure").boundingBox()).height > 100);
}, { exits: 1 }));

test("on a projector, RBFS's sentences leave room for the board", () => watch("eight-puzzle 867254301 --strategy rbfs --max-events 2000", async (page) => {
  const [height, story] = await page.evaluate(() => {
    const sentences = [];
    for (let step = 0; step < 300; step += 1) {
      document.querySelector("#next").click();
      sentences.push(document.querySelector(".what").textContent);
    }
    return [document.querySelector(".current .figure").clientHeight, sentences.join("\n")];
  });
  assert.ok(height > 150, `${height} pixels`);
  assert.doesNotMatch(story, /step \d+, \d+/);
}, { device: PROJECTOR, exits: 3 }));

test("on a phone held either way, IDA*'s bound and the board are clear of the controls", async () => {
  for (const device of [PHONE, { viewport: { width: 844, height: 340 } }]) {
    await watch("eight-puzzle 281043765 --goal 123804765 --strategy ida-star", async (page) => {
      await page.fill("#slider", "8");
      const { y: controls } = await page.locator("footer").boundingBox();
      for (const part of [".pass", ".current .figure"]) {
        const { y, height } = await page.locator(part).boundingBox();
        assert.ok(y >= 0 && height > 10 && y + height <= controls, part);
      }
    }, { device });
  }
});

test("the arrows step after a speed is chosen", () => watch(TEXTBOOK, async (page) => {
  await page.focus("#speed");
  await page.selectOption("#speed", "10");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await page.inputValue("#slider"), await page.inputValue("#speed")], ["1", "10"]);
}));
