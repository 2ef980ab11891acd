import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { REPOSITORY, link, move, openTable, playOut, press, reaches, sees, shows, site } from "./support.js";

const web = site();

const WORDS = JSON.parse(readFileSync(join(REPOSITORY, "tests/data/cases/neighbour-map.json"), "utf8"));

test("the menu begins with Pong Hau K'i, and groups the other games below it", async () => {
  const page = await web.visit();
  await shows(page, "xx.oo x 0");
  const groups = await page.locator("#game optgroup").evaluateAll((all) => all.map((group) => [...group.children].map((it) => it.value)));
  assert.ok(groups.length > 2 && groups[0][0] === "classic");
  assert.ok(["teeko", "bagh-chal", "kaooa"].every((name) => groups.slice(1).flat().includes(name)));
});

test("arrows and a goal are drawn, and a hound cannot go back", async () => {
  const page = await web.visit("#play?variant=hare-and-hounds&opponent=person");
  await playOut([page], ["b3c3", "e2d2"]);
  assert.deepEqual([await page.locator(".head.x").count(), await page.locator(".goal.o").count()], [16, 1]);
  await page.getByRole("button", { name: "c3: Red stone, can slide to d3, can slide to c2", exact: true }).waitFor();
});

test("a capture is offered, shown and counted, online too", async () => {
  const { host, link } = await openTable(await web.visit("#friend?variant=kaooa"));
  const guest = await web.visit(link);
  await playOut([host, guest], ["b1", "a1", "a4"]);
  await guest.getByRole("button", { name: /can jump to b2 and capture b1/ }).waitFor();
  await playOut([host, guest], ["a1b2"], 3);
  for (const page of [host, guest]) {
    await sees(page, "5 to place, 1 lost");
    assert.deepEqual([await page.locator(".ring.captured").count(), await page.locator(".slider").count()], [1, 2]);
  }
});

test("points with words for names are played, and a side passes, against the engine and online", async () => {
  const variant = JSON.stringify({ ...WORDS, may_pass: true });
  const alone = await web.visit(link("play", { variant }));
  await press(alone, "Pass");
  await reaches(alone, 2);
  await press(alone, "Undo");
  await move(alone, "tl-centre");
  await reaches(alone, 2);

  const table = await openTable(await web.visit(link("friend", { variant })));
  const guest = await web.visit(table.link);
  await playOut([table.host, guest], ["tr-centre"]);
  assert.ok(await table.host.getByRole("button", { name: "Pass" }).isDisabled());
  await press(guest, "Pass");
  await sees(table.host, "Blue passed. Your move.");
});

test("a blocked side that must pass is offered nothing else", async () => {
  const variant = JSON.stringify({ ...WORDS, blocked: "passes" });
  const page = await web.visit(link("play", { variant, position: ".xoox x" }));
  await page.locator(".pass.primary").waitFor();
  assert.equal(await page.locator("[data-offer]").count(), 0);
});
