// The main paths in a second engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SCENES } from "./scenes.js";
import { RED_IS_TRAPPED, centre, drag, launchFirefox, move, playOut, press, reaches, section, sees, shows, site } from "./support.js";

const web = site(launchFirefox);

test("Firefox plays the engine by dragging, and keeps the game", async () => {
  const page = await SCENES.play(web);
  await drag(page, await centre(page, "a3"), await centre(page, "b2"));
  await shows(page, "oxx.o x 2");
  await section(page, "Atlas");
  await page.locator('.tile[data-position="oxo.x o 0"]').click();
  await shows(page, "oxo.x o 0");
  await page.reload();
  await shows(page, "oxo.x o 0");
  assert.notEqual(await page.locator(".edge").first().evaluate((edge) => getComputedStyle(edge).stroke), "none");
});

test("Firefox explains a loss, and gives the lesson", async () => {
  const page = await web.visit("#play?opponent=person");
  await playOut([page], RED_IS_TRAPPED);
  await press(page, "Show me");
  await sees(page, "Never end your move");
  assert.equal(await page.locator(".move-arrow polygon").count(), 3);
  await page.keyboard.press("Home");
  await reaches(page, 0);
  await page.getByRole("link", { name: "Learn the trap" }).click();
  await sees(page, "Avoid the trap");
  for (const offer of ["stone", "target"]) await page.locator(`[data-offer=${offer}]`).first().click();
  await sees(page, /^(Right|No): /);
});

test("Firefox plays a friend to the end", async () => {
  await sees(await SCENES.table(web), "Blue wins: Red cannot move.");
});

test("Firefox edits the rules, and uses a number that was only typed", async () => {
  const page = await SCENES.lab(web);
  await move(page, "a3c3");
  await sees(page, "0 won, 60 drawn and 0 lost");
  await page.getByLabel("Draw after moves").fill("10");
  await page.getByRole("link", { name: "Play these rules" }).click();
  await sees(page, "10 moves until a draw");
});

test("Firefox opens a tournament, and has it after a reload", async () => {
  const page = await SCENES.replay(web);
  await page.reload();
  await sees(page, "Game 2: Bo against Ada");
});
