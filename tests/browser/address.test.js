import assert from "node:assert/strict";
import { test } from "node:test";
import { RED_IS_TRAPPED, link, move, playOut, press, reaches, section, sees, shows, site } from "./support.js";

const web = site();

async function choose(page, game, title) {
  await page.getByLabel("Game").selectOption(game);
  await page.getByRole("heading", { name: title, exact: true }).waitFor();
}

test("a game outlasts another game, another section, another tab and New game", async () => {
  const page = await web.visit("#play?opponent=person");
  await playOut([page], ["a3b2", "a1a3"]);
  await choose(page, "achi", "Achi");
  await playOut([page], ["b2"]);
  await section(page, "Atlas");
  await sees(page, "The whole game, solved");
  await choose(page, "classic", "Pong Hau K'i");
  await section(page, "Play");
  await shows(page, "oxx.o x 2");

  const second = await web.openTab(page.context(), "#play?variant=shisima&opponent=person");
  await playOut([second], ["b3b2"]);
  await page.bringToFront();
  await page.reload();
  await shows(page, "oxx.o x 2");
  await shows(await web.visit(page.url()), "oxx.o x 2");

  await press(page, "New game");
  await shows(page, "xx.oo x 0");
  await page.goBack();
  await shows(page, "oxx.o x 2");
  await choose(page, "achi", "Achi");
  await shows(page, "....x.... o 1");
});

test("the manual's links mean the same after Achi was chosen", async () => {
  const page = await web.visit();
  await choose(page, "achi", "Achi");
  await shows(await web.openTab(page.context(), "#play?position=xo.ox+x"), "xo.ox x 0");
  await sees(await web.openTab(page.context(), "#atlas"), "Lost: 4 positions");
});

test("a choice stands although the view that is left changes before the browser tells of it", async () => {
  const choices = [
    [(page) => shows(page, "......... x 0"), () => Object.assign(document.getElementById("game"), { value: "achi" }).dispatchEvent(new Event("change"))],
    [(page) => sees(page, "The whole game, solved"), () => document.querySelector("nav [data-view=atlas]").click()],
  ];
  for (const [arrives, leave] of choices) {
    const page = await web.visit();
    await sees(page, "Your move.");
    // In one task, so that no `hashchange` can come between the two.
    await page.evaluate(`(${leave})(); document.querySelector("main [type=checkbox]").click()`);
    await arrives(page);
  }
});

test("a finished game keeps its players, and new ones apply from the next", async () => {
  const page = await web.visit(link("play", { opponent: "hard", side: "x", moves: RED_IS_TRAPPED }));
  await sees(page, "Show me");
  await page.getByLabel("You play").selectOption("o");
  await page.getByLabel("Opponent").selectOption("random");
  await sees(page, "applies from the next game");
  assert.deepEqual(await page.locator(".who").allTextContents(), ["You", "Hard"]);
  await press(page, "New game");
  await sees(page, "Your move.");
  assert.deepEqual(await page.locator(".who").allTextContents(), ["Random", "You"]);
});

test("Back returns to the same place in the atlas", async () => {
  const page = await web.visit("#atlas");
  const tile = page.locator(".tile.draw").last();
  await tile.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await tile.click();
  await sees(page, "Your move.");
  await page.goBack();
  await tile.waitFor();
  assert.ok(place > 0);
  assert.equal(await page.evaluate(() => scrollY), place);
});

test("what the first release stored in the browser is taken up, unless the server refuses it", async () => {
  for (const [moves, position] of [[["b2"], /^\.{4}x\.{4} o 1$/], [["z9"], /^\S{5} o 1$/]]) {
    const stored = { rules: { home: "classic", variant: "achi" }, game: { variant: "achi", moves }, settings: { opponent: "hard", side: "o", hints: true } };
    const localStorage = Object.entries(stored).map(([key, value]) => ({ name: `ponghauki.1.${key}`, value: JSON.stringify(value) }));
    const page = await web.visit("#play", { storageState: { cookies: [], origins: [{ origin: new URL(web.server.url).origin, localStorage }] } });
    await sees(page, "Your move.");
    assert.deepEqual(await page.locator(".who").allTextContents(), ["Hard", "You"]);
    assert.ok((await page.locator(".hint").count()) > 0);
    assert.match(await page.locator(".board").getAttribute("data-position"), position);
  }
});

test("a new visit goes on with the last game", async () => {
  const page = await web.visit("#play?opponent=person");
  await move(page, "c3b2");
  await shows(page, "x.xoo o 1");
  await shows(await web.openTab(page.context(), ""), "x.xoo o 1");
});

test("a saved game keeps its players, whatever is chosen for another game", async () => {
  const page = await web.visit("#play?opponent=person");
  await playOut([page], ["a3b2"]);
  await choose(page, "achi", "Achi");
  await page.getByLabel("Opponent").selectOption("perfect");
  await page.getByLabel("You play").selectOption("o");
  await reaches(page, 1);
  const again = await web.openTab(page.context(), "");
  await sees(again, "Blue to move.");
  await shows(again, ".xxoo o 1");
});

test("a choice for the next game outlasts Undo and a reload, and leaves this game alone", async () => {
  const page = await web.visit(link("play", { opponent: "person", side: "x", moves: RED_IS_TRAPPED }));
  await sees(page, "Show me");
  await page.getByLabel("Opponent").selectOption("perfect");
  await press(page, "Undo");
  await sees(page, "Blue to move.");
  await page.reload();
  await sees(page, "applies from the next game");
  await reaches(page, 5);
  await press(page, "New game");
  await sees(page, "Your move.");
  assert.deepEqual(await page.locator(".who").allTextContents(), ["You", "Perfect"]);
});

test("the lab and the lesson lead to a new game, and not to one that is over", async () => {
  for (const [view, name] of [["#rules?variant=classic", "Play these rules"], ["#learn?exercise=6", "Now play"]]) {
    const page = await web.visit(link("play", { opponent: "person", moves: RED_IS_TRAPPED }));
    await sees(page, "Show me");
    await page.goto(new URL(view, page.url()).href);
    await page.getByRole("link", { name }).click();
    await sees(page, "Your move.");
    await shows(page, "xx.oo x 0");
  }
});
