import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { REPOSITORY, link, site } from "./support.js";
import { SCENES } from "./scenes.js";

const web = site();

for (const [name, scene] of Object.entries(SCENES)) {
  test(`axe-core finds nothing in ${name}: wide and light, narrow and dark`, async () => {
    const page = await scene(web, { reducedMotion: "reduce" });
    await page.evaluate(axe.source);
    for (const [colorScheme, width] of [["light", 1280], ["dark", 320]]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 720 });
      const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => `${node.target} ${node.failureSummary}`)[0]}`), [], colorScheme);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  });
}

/** For each point, the points that its arrow keys give the focus to. */
function steer(buttons) {
  const targets = (button) =>
    ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"].map((key) => {
      button.focus();
      button.dispatchEvent(new KeyboardEvent("keydown", { key }));
      return document.activeElement.dataset.point;
    });
  return buttons.map((button) => [button.dataset.point, targets(button)]);
}

test("the arrow keys lead from every point to every other, on every board", async () => {
  const page = await web.visit("#play?opponent=person");
  await page.locator(".board").waitFor();
  const files = ["boards", "cases"].flatMap((folder) => readdirSync(join(REPOSITORY, "tests/data", folder)).map((name) => join(REPOSITORY, "tests/data", folder, name)));
  const boards = files.map((file) => readFileSync(file, "utf8")).filter((text) => text.includes('"edges"'));
  const names = await page.getByLabel("Game").locator("option").evaluateAll((all) => all.map((it) => it.value));
  for (const variant of [...names, ...boards]) {
    await page.locator(".board").evaluate((board) => board.remove());
    await page.goto(new URL(link("play", { variant, opponent: "person", side: "o" }), page.url()).href);
    await page.locator("main:not([inert]) .board").waitFor();
    const targets = new Map(await page.locator("[data-point]").evaluateAll(steer));
    for (const first of targets.keys()) {
      const reached = new Set([first]);
      for (const point of reached) targets.get(point).forEach((next) => reached.add(next));
      assert.equal(reached.size, targets.size, `from ${first} in ${variant.slice(0, 40)}`);
    }
  }
});
