import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { IS_STATIC, REPOSITORY, hold, move, press, run, section, sees, shows, site } from "./support.js";

const web = site();

function seesOdds(page, ...flags) {
  const odds = JSON.parse(run("odds", "--json", "--x", "random", "--o", "random", ...flags));
  return sees(page, `Red ${(100 * odds.x_wins).toFixed(1)}%`);
}

test("joining the top corners turns all sixty to draws, and those rules can be kept, shared and played", async () => {
  const page = await web.visit("#rules");
  await sees(page, "8 won, 48 drawn and 4 lost");
  await seesOdds(page);
  await move(page, "a3c3");
  await sees(page, "0 won, 60 drawn and 0 lost");
  await sees(page, "Draw 100.0%");
  assert.deepEqual([await page.locator(".tile.draw").count(), await page.locator(".tile.changed").count()], [60, 12]);

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  const file = join(web.folder, download.suggestedFilename());
  await download.saveAs(file);
  assert.equal(JSON.parse(run("solve", "--json", "--variant", file)).positions.draw, 60);

  const friend = await web.visit(await page.getByLabel("Link").inputValue());
  await sees(friend, "0 won, 60 drawn and 0 lost");
  await friend.getByRole("link", { name: "Play these rules" }).click();
  await friend.getByLabel("Opponent").selectOption("person");
  await move(friend, "a3b2");
  await friend.getByRole("button", { name: "a1: Blue stone, can slide to a3" }).waitFor();
  await move(friend, "a1a3");
  await move(friend, "b2a1");
  assert.equal(await friend.locator(".edge").count(), 8);

  await move(page, "c3a3");
  await sees(page, "8 won, 48 drawn and 4 lost");
  assert.match(page.url(), /variant=classic$/);
});

test("misère, a moved start, another first player and the draw rules change the figures", async () => {
  const page = await web.visit("#rules");
  await press(page, "Move the start");
  await move(page, "c3a1");
  await shows(page, "xo.xo x 0");
  await sees(page, "Red wins in 1 move");
  await page.getByLabel("First to move").selectOption("o");
  await sees(page, "Blue wins in 1 move");
  for (const position of ["xo.xo x 0", "xx.oo x 0"]) {
    await press(page, "Undo");
    await shows(page, position);
  }
  await page.getByLabel("Misère").check();
  await seesOdds(page, "--misere");
  await page.getByLabel("Draw after moves").fill("10");
  await page.keyboard.press("Enter");
  await seesOdds(page, "--misere", "--max-plies", "10");
});

test("a board too large to solve is refused and can still be edited", async () => {
  const page = await web.visit("#rules");
  await page.getByLabel("Open a file").setInputFiles(join(REPOSITORY, "tests/data/boards/grid-5x5-11.json"));
  await sees(page, IS_STATIC ? "too large to solve here" : "This server studies up to");
  const edges = await page.locator(".edge").count();
  await move(page, "a1e5");
  await page.locator(".edge").nth(edges).waitFor({ state: "attached" });
});

test("a name from a link or a file stays text", async () => {
  const name = '"><img src=x id=intruder>';
  const variant = JSON.stringify({ name, points: ["a1", "b1", "c1"], edges: [["a1", "b1"]], hand: { x: 1, o: 1 } });
  const file = join(web.folder, "named.json");
  writeFileSync(file, variant);
  run("atlas", "--variant", file, "--out", `${file}.html`);
  for (const link of [...["play", "atlas"].map((view) => `#${view}?${new URLSearchParams({ variant })}`), `file://${file}.html`]) {
    const page = await web.visit(link);
    assert.equal(await page.locator("h1").innerText(), name);
    assert.equal(await page.locator("#intruder").count(), 0);
  }
});

test("a number that has only been typed is in the link, the file and the game", async () => {
  const page = await web.visit("#rules", { permissions: ["clipboard-read", "clipboard-write"] });
  /** The press comes while the change is still on its way. */
  async function typeAndPress(number, role, name) {
    await page.getByLabel("Draw after moves").fill(String(number));
    const release = await hold(page, "rules");
    await page.getByRole(role, { name, exact: true }).click();
    release();
  }
  await typeAndPress(10, "button", "Copy link");
  await sees(page, "Copied");
  assert.match(decodeURIComponent(await page.evaluate(() => navigator.clipboard.readText())), /"max_plies":10\b/);
  const [download] = await Promise.all([page.waitForEvent("download"), typeAndPress(11, "button", "Download")]);
  assert.equal(JSON.parse(readFileSync(await download.path())).max_plies, 11);
  await typeAndPress(12, "link", "Play these rules");
  await sees(page, "12 moves until a draw");
  await page.goBack();
  await typeAndPress(13, "link", "Play");
  await sees(page, "13 moves until a draw");
});

test("the value of the start respects the draw rules", async () => {
  const page = await web.visit("#rules?variant=achi");
  await sees(page, "Red wins in 11 moves");
  await page.getByLabel("Draw after moves").fill("6");
  await page.keyboard.press("Enter");
  await page.locator(".figure", { hasText: "A draw" }).waitFor();
  assert.equal(await page.getByText("Red wins in 11 moves").filter({ visible: true }).count(), 0);
});

test("after a failed request, no control and no figure is left that is not in force", async () => {
  const page = await web.visit("#rules");
  await sees(page, "8 won, 48 drawn and 4 lost");
  await page.route("**/api/rules", (route) => route.abort());
  await page.getByLabel("Misère").click();
  await sees(page, "The server did not answer.");
  assert.equal(await page.getByLabel("Misère").isChecked(), false);
  await page.getByLabel("Draw after moves").fill("-3");
  await page.keyboard.press("Enter");
  await sees(page, "type a whole number");
  assert.equal(await page.getByLabel("Draw after moves").inputValue(), "50");

  await page.unrouteAll();
  await page.route(/api\/(atlas|odds)/, (route) => route.abort());
  await move(page, "a3c3");
  await page.getByText("Not known").nth(1).waitFor();
  assert.equal(await page.locator(".tile, .odds, .figure").count(), 0);
  await page.unrouteAll();
  await press(page, "Try again");
  await sees(page, "0 won, 60 drawn and 0 lost");
});

test("undo outlasts Back, another section and a reload", async () => {
  const page = await web.visit("#rules");
  for (const [edge, count] of [["a3c3", 8], ["a3c1", 9]]) {
    await move(page, edge);
    await page.locator(".edge").nth(count - 1).waitFor({ state: "attached" });
  }
  await section(page, "Play");
  await sees(page, "Your move.");
  await page.goBack();
  await press(page, "Undo");
  await page.locator(".edge").nth(8).waitFor({ state: "detached" });
  await section(page, "Atlas");
  await sees(page, "The whole game, solved");
  await section(page, "Rule lab");
  await page.reload();
  await press(page, "Undo");
  await sees(page, "8 won, 48 drawn and 4 lost");
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
});

test("the figures lead with what play can reach, and the atlas says what it leaves out", async () => {
  const page = await web.visit("#rules?variant=tic-tac-toe");
  await sees(page, "Play can reach 5,478 positions");
  const sizes = await page.locator(".tile, .tile small").evaluateAll((all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize)));
  assert.ok(Math.min(...sizes) >= 12);
  await sees(page, `first ${await page.locator(".shape").count()}`);
});
