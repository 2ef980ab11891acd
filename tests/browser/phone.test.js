import assert from "node:assert/strict";
import { test } from "node:test";
import { RED_IS_TRAPPED, link, openTable, overflowsSideways, playOut, point, press, reaches, recordsFile, sees, settles, shows, site } from "./support.js";

const web = site();

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
/** Fifty moves that end in a draw. */
const LONG_GAME = Array.from({ length: 50 }, (_, ply) => ["a1a2", "e1e2", "a2a1", "e2e1"][ply % 4]);
const TWO_LANES = JSON.stringify({ points: ["a1", "a2", "e1", "e2"], edges: ["a1-a2", "e1-e2"], start: { x: ["a1"], o: ["e1"] }, max_plies: 50 });

/** The board, the status and the named buttons are whole on the screen, with nothing over the buttons. */
async function assertFits(page, ...names) {
  const buttons = names.map((name) => page.getByRole("button", { name, exact: true }));
  const { width, height } = page.viewportSize();
  for (const button of buttons) await button.waitFor();
  for (const part of [page.locator(".board"), page.locator(".status"), ...buttons]) {
    const box = await part.boundingBox();
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${part} at ${JSON.stringify(box)}`);
  }
  for (const button of buttons) assert.ok((await button.boundingBox()).width >= 28, `${button} is too narrow`);
  assert.equal(await overflowsSideways(page), false);
}

for (const [width, height] of [[390, 720], [720, 390], [320, 568]]) {
  test(`at ${width}×${height} the board, the status and the next action fit together`, async () => {
    const page = await web.visit(link("play", { opponent: "person", moves: RED_IS_TRAPPED.slice(0, 5) }), phone(width, height));
    await assertFits(page, "New game", "Undo");
    await playOut([page], RED_IS_TRAPPED.slice(5), 5);
    await assertFits(page, "New game", "Show me", "First position", "Last position");
    const places = new Set();
    for (const name of ["Show me", ...Array(4).fill("Previous move"), "Last position"]) {
      await press(page, name);
      if (name === "Show me") await reaches(page, 4);
      await assertFits(page, "New game", "Previous move");
      places.add(JSON.stringify(await page.locator(".stepper").boundingBox()));
    }
    assert.equal(places.size, 1);

    await page.goto(new URL("#learn", page.url()).href);
    await assertFits(page, "Once more", "Next");
    await page.goto(new URL("#friend", page.url()).href);
    const table = await openTable(page);
    await assertFits(page, "Copy link");
    const guest = await web.visit(table.link);
    await assertFits(page, "Resign");
    await playOut([page, guest], RED_IS_TRAPPED);
    await assertFits(page, "Rematch", "Show me", "Previous move");
  });
}

test("the list of moves follows the current move, and the page stays put", async () => {
  const page = await web.visit(link("play", { variant: TWO_LANES, opponent: "person", moves: LONG_GAME.slice(0, 49) }), phone(390, 720));
  const isInList = (selector) =>
    page.waitForFunction((wanted) => {
      const [list, entry] = [".moves", wanted].map((it) => document.querySelector(it)?.getBoundingClientRect());
      return entry && entry.top >= list.top - 1 && entry.bottom <= list.bottom + 1;
    }, selector);
  await isInList(".moves li:last-child");
  assert.ok(await page.locator(".moves").evaluate((list) => list.scrollTop > 0));
  await playOut([page], LONG_GAME.slice(49), 49);
  for (const name of ["First position", "Next move"]) await press(page, name);
  await isInList(".moves [aria-current]");
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("You and the stones in hand are both shown whole", async () => {
  const page = await web.visit("#play?variant=bagh-chal", phone(320, 568));
  await sees(page, "20 to place");
  for (const part of [".who", ".hand"]) {
    assert.ok(await page.locator(`.player.x ${part}`).evaluate((it) => it.clientWidth > 0 && it.scrollWidth <= it.clientWidth), part);
  }
});

test("no number in the standings is cut, and a game fits the screen when it is opened", async () => {
  const page = await web.visit("#tournament", phone(390, 720));
  const game = { x: "A player with a very long name indeed, and more", o: "Bo" };
  await page.getByLabel("Open games.jsonl").setInputFiles(recordsFile(...Array(152).fill(game)));
  await sees(page, "152 games, page 1");
  await settles(page);
  const cut = await page.locator("td").evaluateAll((cells) => cells.filter((it) => /\d/.test(it.textContent) && it.scrollWidth > it.clientWidth).length);
  assert.equal(cut, 0);
  await press(page, "Game 20");
  await page.locator("h2:focus").waitFor();
  await assertFits(page, "Previous move", "Show me");
});

test("the first screen says how to win and who is who, and answers a tap on the empty point", async () => {
  const page = await web.visit("#play?opponent=person", phone(320, 568));
  await assertFits(page, "New game");
  const aim = page.locator(".aim");
  assert.equal(await aim.innerText(), "Whoever cannot move loses.");
  assert.ok((await aim.boundingBox()).y < (await page.locator(".board").boundingBox()).y);
  await point(page, "b2").tap();
  await sees(page, "Which stone goes to b2?");
  assert.equal(await page.locator("[data-aim]").count(), 3);
  await point(page, "c3").tap();
  await shows(page, "x.xoo o 1");
  await page.getByLabel("Game").selectOption("hare-and-hounds");
  await aim.filter({ hasText: "Blue the hare" }).waitFor();
});

test("Hare and Hounds fills its square, with names that can be read", async () => {
  const page = await web.visit("#play?variant=hare-and-hounds", phone(390, 720));
  const [square, top, bottom] = await Promise.all([page.locator(".board"), point(page, "c3"), point(page, "c1")].map((it) => it.boundingBox()));
  assert.ok(bottom.y - top.y > 0.6 * square.height);
  const sizes = await page.locator(".board text").filter({ visible: true }).evaluateAll((all) => all.map((it) => it.getAttribute("font-size") * it.getScreenCTM().a));
  assert.ok(sizes.length === 11 && Math.min(...sizes) >= 11, sizes.join());
});

test("a move that is pressed in the review brings the board into sight, and large text is not clipped", async () => {
  const page = await web.visit(link("play", { opponent: "person", moves: RED_IS_TRAPPED }), phone(320, 568));
  await press(page, "a1a3");
  await reaches(page, 2);
  await assertFits(page);
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  await press(page, "Last position");
  const [line, text] = await Promise.all([".status-line", ".status"].map((it) => page.locator(it).boundingBox()));
  assert.ok(text.y >= line.y - 2 && text.y + text.height <= line.y + line.height + 2);
});
