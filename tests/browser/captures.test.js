// Moves of several presses: a mill and its removal, and a chain of jumps.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, board, centre, drag, link, move, offered, openTable, playOut, point, press, reaches, sees, shows, site } from "./support.js";

const web = site();

const MORRIS = JSON.stringify(board("boards/six-mens-morris"));
/** Blue has a mill on the bottom row and a loose stone on b2, and Red closes a mill on e5. */
const BEFORE_A_MILL = ["a5", "a1", "c5", "c1", "d4", "e1xd4", "d3", "b2"];
/** Red on a1 can go round the square either way, over all four blue stones. */
const LOOP = {
  points: ["a1", "b1", "c1", "c2", "c3", "b3", "a3", "a2"],
  straights: ["a1-b1-c1", "c1-c2-c3", "c3-b3-a3", "a3-a2-a1"],
  start: { x: ["a1"], o: ["b1", "c2", "b3", "a2"] },
  jumping: { x: "capture" },
  must_capture: "any",
};

const play = (variant, more, options) => web.visit(link("play", { variant, opponent: "person", ...more }), options);
const lastMove = (page) => page.locator(".moves li").last().innerText();

test("a finger closes a mill, and only a stone that may be removed answers", async () => {
  const page = await play(MORRIS, { moves: BEFORE_A_MILL }, PHONE);
  await reaches(page, 8);
  await point(page, "e5").tap();
  await sees(page, "A mill: remove");
  assert.deepEqual([await offered(page), await page.locator(".slider").count()], [["b2"], 8]);
  await press(page, "Cancel");
  assert.equal(await page.locator(".slider").count(), 7);
  for (const name of ["e5", "c1", "b2"]) await point(page, name).tap();
  await reaches(page, 9);
  assert.equal(await lastMove(page), "e5xb2");
  assert.equal(await page.locator(".ring.captured").count(), 1);
});

test("the keyboard closes a mill, and Escape takes half a move back", async () => {
  const page = await play(MORRIS, { moves: BEFORE_A_MILL });
  await page.getByRole("button", { name: "e5: empty, can place here", exact: true }).press("Enter");
  await page.keyboard.press("Escape");
  await sees(page, "Red to move.");
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "b2: Blue stone, can be removed", exact: true }).press("Enter");
  await sees(page, "Red played e5, capturing b2.");
});

test("a stone is dragged into a mill, and each removal has its hint", async () => {
  const variant = { points: ["a1", "b1", "c1", "a2", "b2", "c2"], straights: ["a1-b1-c1", "a2-b2-c2", "b1-b2"], mills: ["a1-b1"], start: { x: ["a1", "c1"], o: ["a2", "c2"] } };
  const page = await play(JSON.stringify(variant));
  await page.getByLabel("Hints").check();
  await drag(page, await centre(page, "c1"), await centre(page, "b1"));
  await sees(page, "A mill: remove");
  assert.deepEqual([await offered(page), await page.locator(".hint").count()], [["a2", "c2"], 2]);
  await move(page, "c2");
  await shows(page, "xx.o.. o 1");
});

test("a forced chain is pressed landing by landing, round a loop either way", async () => {
  for (const [first, ...rest] of [["c1", "c3", "a3", "a1"], ["a3", "c3", "c1", "a1"]]) {
    const page = await play(JSON.stringify({ ...LOOP, chains: "must" }));
    await move(page, `a1${first}`);
    await sees(page, "Jump on to");
    assert.deepEqual([await offered(page), await page.locator(".slider").count()], [["c3"], 4]);
    assert.ok(await page.getByRole("button", { name: "Stop here" }).isHidden());
    await move(page, rest.join(""));
    await sees(page, "Red wins");
    assert.equal(await page.locator(".ring.captured").count(), 4);
  }
});

test("a chain that may stop is stopped by its button, online too", async () => {
  const { host, link: invitation } = await openTable(await web.visit(link("friend", { variant: JSON.stringify({ ...LOOP, chains: "may" }) })));
  const guest = await web.visit(invitation);
  await move(host, "a1c1c3");
  await press(host, "Stop here");
  await reaches(guest, 1);
  assert.equal(await lastMove(guest), "a1c1c3");
  await playOut([host, guest], ["a2a1"], 1);
});
