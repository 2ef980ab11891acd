import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { overflowsSideways, run, sees, site } from "./support.js";

const web = site();
const NAME = `<b>Ada</b> & a long name ${"w".repeat(40)}`;

/** Writes the report of 152 games that Red loses by its third move, and returns its files. */
function report() {
  const moves = ["a3b2", "a1a3", "b2a1", "c1b2", "a1c1", "a3a1"];
  const game = { x: NAME, o: "Bo", position: "xx.oo x 0", moves, result: "p2win", reason: "blocked" };
  const [records, out] = ["games.jsonl", "report"].map((name) => join(web.folder, name));
  writeFileSync(records, `${JSON.stringify(game)}\n`.repeat(152));
  return JSON.parse(run("report", records, "--out", out, "--json")).files.map((name) => join(out, name));
}

/** The stones that a game shows, as in a position. */
function stones(page) {
  return page.locator(".replay .stones use").evaluateAll((all) => all.map((it) => it.getAttribute("href").at(-1)).join(""));
}

test("the index leads to a player's page, and both fit a small phone", async () => {
  const page = await web.visit(pathToFileURL(report()[0]).href, { viewport: { width: 320, height: 640 } });
  const right = await page.locator('.standings-table [data-label="Lost"]').last().evaluate((it) => it.getBoundingClientRect().right);
  assert.ok(right < 320 && !(await overflowsSideways(page)));
  await page.getByRole("link", { name: NAME }).click();
  await sees(page, "152 times");
  assert.equal(await page.locator("h1").innerText(), NAME);
  assert.ok(!(await overflowsSideways(page)));
});

test("a page by itself steps through a lost game, from the move that lost it", async () => {
  const alone = join(web.folder, "alone.html");
  copyFileSync(report()[2], alone);
  const page = await web.visit(pathToFileURL(alone).href);
  const says = (words) => page.locator(".replay output", { hasText: words }).waitFor();
  await says("5. Red plays a1c1, a loss in 2");
  assert.equal(await stones(page), "oxox.");
  for (let presses = 0; presses < 3; presses += 1) await page.getByRole("button", { name: "Forward" }).click();
  await says("Red is shut in on c3 and c1");
  assert.equal(await stones(page), ".xoox");
  await page.getByRole("slider").press("Home");
  await says("1. Red plays a3b2.");
  assert.equal(await stones(page), "xx.oo");
});

test("without scripts, a lost game is a list beside its turning point", async () => {
  const page = await web.visit(pathToFileURL(report()[2]).href, { javaScriptEnabled: false });
  await sees(page, "6. Blue plays a3a1.");
  assert.ok(await page.locator(".controls").isHidden());
});
