import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { BINARY, IS_STATIC, PHONE, RED_WINS, REPOSITORY, SERVED, centre, drag, hold, link, move, overflowsSideways, playOut, point, press, reaches, sees, shows, site, whileSlow } from "./support.js";

const web = site();

async function twoPeople(link, options) {
  const page = await web.visit(link, options);
  await page.getByLabel("Opponent").selectOption("person");
  await sees(page, "Red to move.");
  return page;
}

test("the first screen is a board ready for a move, and the engine answers", async () => {
  const page = await web.visit();
  await shows(page, "xx.oo x 0");
  assert.equal(await page.locator("h1").innerText(), "Pong Hau K'i");
  assert.equal(await page.locator(".summary li").count(), 3);
  await sees(page, "50 moves until a draw");
  await move(page, "a3b2");
  await shows(page, "oxx.o x 2");
  await sees(page, "48 moves until a draw");
  await press(page, "Undo");
  await shows(page, "xx.oo x 0");
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
});

test("every level plays either side", async () => {
  const page = await web.visit();
  await page.getByLabel("You play").selectOption("o");
  await reaches(page, 1);
  const levels = await page.getByLabel("Opponent").locator("option").evaluateAll((all) => all.map((it) => it.value));
  assert.ok(levels.includes("random") && levels.includes("trapper"));
  for (const level of levels.filter((level) => level !== "person")) {
    await page.getByLabel("Opponent").selectOption(level);
    await page.locator("[data-offer=stone]").click();
    await page.locator("[data-offer=target]").click();
    await reaches(page, 3);
    await press(page, "Undo");
    await reaches(page, 1);
  }
});

test("a stone is dragged, slides, and goes back from a wrong point", async () => {
  const page = await twoPeople();
  const carry = async (from, to) => drag(page, await centre(page, from), await centre(page, to));
  const places = () => page.locator(".slider").evaluateAll((all) => all.map((it) => it.style.transform).sort());
  const atStart = await places();
  await carry("a3", "a1");
  assert.deepEqual(await places(), atStart);
  await carry("c3", "b2");
  await shows(page, "x.xoo o 1");

  const stone = await page.locator('.slider[style*="85px, 85px"]').elementHandle();
  await move(page, "c1c3");
  await shows(page, "xoxo. x 2");
  assert.match(await stone.getAttribute("style"), /85px, 15px/);
  assert.equal(await stone.evaluate((node) => getComputedStyle(node).transitionProperty), "transform");
});

test("the keyboard plays, and a screen reader is told what happens", async () => {
  const page = await twoPeople();
  await page.getByRole("button", { name: "a3: Red stone, can slide to b2" }).focus();
  for (const key of ["Enter", "Escape"]) await page.keyboard.press(key);
  assert.equal(await point(page, "a3").getAttribute("aria-pressed"), "false");
  for (const key of ["Enter", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await shows(page, ".xxoo o 1");
  assert.equal(await page.getByRole("status").textContent(), "Red played a3 to b2. Blue to move.");
  assert.equal(await point(page, "a3").getAttribute("aria-label"), "a3: empty");
  assert.deepEqual([await page.locator(".board .x path.sign").count(), await page.locator(".board .o circle.sign").count()], [2, 2]);
});

/** A quick drag by finger. The events carry their own times, so it is as quick on a busy machine. */
async function flick(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  const steps = [["touchStart", await centre(page, from)], ["touchMove", await centre(page, to)], ["touchEnd"]];
  const start = Date.now() / 1000;
  for (const [index, [type, ...touchPoints]] of steps.entries()) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + index / 100 });
  }
}

test("on a phone the board fills the width, and a finger taps and drags", async () => {
  const page = await twoPeople("", PHONE);
  await page.evaluate(() => scrollTo(0, 0));
  const board = await page.locator(".board").boundingBox();
  assert.ok(board.width > 0.94 * PHONE.viewport.width && board.y + board.height < PHONE.viewport.height);
  await point(page, "a3").tap();
  await point(page, "b2").tap();
  await shows(page, ".xxoo o 1");
  await flick(page, "a1", "a3");
  await shows(page, "oxx.o x 2");
  for (const [section, text] of [["Friend", "Open a table"], ["Atlas", "position graph"], ["Rule lab", "on average"], ["Tournaments", "Open or drop"], ["Play", "New game"]]) {
    await page.getByRole("link", { name: section, exact: true }).tap();
    await sees(page, text);
    assert.equal(await overflowsSideways(page), false, section);
  }
});

test("a tap straight after a flick counts", async () => {
  const page = await twoPeople("", PHONE);
  await flick(page, "a3", "b2");
  await shows(page, ".xxoo o 1");
  await point(page, "a3").tap();
  await shows(page, "oxx.o x 2");
});

test("hints warn, a reload keeps the game, and the review marks the losing move", async () => {
  const page = await twoPeople();
  await playOut([page], RED_WINS.slice(0, 4));
  assert.equal(await page.locator(".hint").count(), 0);
  await page.getByLabel("Hints").check();
  await page.reload();
  await shows(page, "oxox. x 4");
  assert.deepEqual((await page.locator(".hint").allTextContents()).sort(), ["draw", "loss in 2"]);
  await playOut([page], RED_WINS.slice(4), 4);
  await sees(page, "Red wins: Blue cannot move.");
  await sees(page, "Move 6, Blue's b2a1, was a losing move: a3a1 would have won.");
  assert.deepEqual(await page.locator(".moves .blunder").allTextContents(), ["a1c1??", "b2a1??"]);
  await press(page, "Show me");
  await shows(page, "oxo.x o 5");
  await page.keyboard.press("ArrowRight");
  await shows(page, "ox.ox x 6");
  assert.equal(await page.locator(".trail.blunder").count(), 1);
  await page.keyboard.press("ArrowLeft");
  await reaches(page, 5);
  await press(page, "New game");
  await shows(page, "xx.oo x 0");
});

test("every built-in game is playable and says where it comes from", async () => {
  const page = await web.visit();
  await shows(page, "xx.oo x 0");
  const games = await page.getByLabel("Game").locator("option").evaluateAll((all) => all.map((it) => [it.value, it.text]));
  assert.ok(games.length >= 17 && games[0][0] === "classic");
  for (const [name, title] of games.reverse()) {
    await page.getByLabel("Game").selectOption(name);
    await page.getByRole("heading", { name: title, exact: true }).waitFor();
    await sees(page, "Where it comes from");
    await page.locator("[data-offer]").first().click();
    if (await page.locator("[data-point][aria-pressed=true]").count()) await page.locator("[data-offer=target]").first().click();
    await reaches(page, 2);
  }
});

test("Shisima has an octagon, Mū Tōrere a star and Achi a square", async () => {
  for (const [name, distances, corners] of [["shisima", 1, 0], ["mu-torere", 1, 8], ["achi", 2, 0]]) {
    const page = await web.visit(`#play?variant=${name}`);
    const middle = await centre(page, "b2");
    const rim = await Promise.all(["a1", "a2", "a3", "b1", "b3", "c1", "c2", "c3"].map((it) => centre(page, it)));
    const reach = rim.map(({ x, y }) => Math.hypot(x - middle.x, y - middle.y));
    assert.equal(Math.max(...reach) - Math.min(...reach) < 2 ? 1 : 2, distances, name);
    const paths = await page.locator(".edge").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
    assert.equal(paths.filter((path) => /L.*L/.test(path)).length, corners, name);
  }
});

test("the page follows the system's light or dark, and a choice is kept", async () => {
  const paper = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const [light, dark] = [await web.visit("", { colorScheme: "light" }), await web.visit("", { colorScheme: "dark" })];
  assert.notEqual(await paper(light), await paper(dark));
  await press(light, "Switch between light and dark");
  await light.reload();
  assert.equal(await paper(light), await paper(dark));
});

test("a server opens on its own rules, even on a board too large to solve", SERVED, async () => {
  const server = await web.serve("--variant", join(REPOSITORY, "tests/data/boards/grid-7x7-20.json"));
  const page = await web.visit(server.url);
  await sees(page, "too large to solve here");
  await page.locator("[data-offer=stone]").first().click();
  await page.locator("[data-offer=target]").first().click();
  await reaches(page, 2);
});

test("a move made while the server is down can be tried again", SERVED, async () => {
  const page = await twoPeople();
  await web.server.kill();
  await move(page, "a3b2");
  await sees(page, "The server did not answer.");
  await web.server.start();
  await press(page, "Try again");
  await shows(page, ".xxoo o 1");
});

test("a reply that fails is tried again without repeating the move", async () => {
  const page = await web.visit();
  await page.route("**/api/game", (route) => (route.request().postDataJSON().level ? route.abort() : route.continue()));
  await move(page, "a3b2");
  await sees(page, "The server did not answer.");
  await page.unrouteAll();
  await press(page, "Try again");
  await shows(page, "oxx.o x 2");
});

test("a reply that fails says so, also once the message is dismissed", async () => {
  const page = await web.visit();
  await page.route("**/api/game", (route) => (route.request().postDataJSON().level ? route.abort() : route.continue()));
  await move(page, "a3b2");
  await press(page, "Dismiss");
  assert.match(await page.locator(".status").innerText(), /^The engine's move did not arrive/);
  await page.unrouteAll();
  await press(page, "Ask again");
  await shows(page, "oxx.o x 2");
});

test("a slow move shows the wait, and outlasts a change of hints and of the level", async () => {
  const page = await web.visit();
  await sees(page, "Your move.");
  const [release, waiting] = [await hold(page, "game"), `Waiting for the ${IS_STATIC ? "engine" : "server"}…`];
  await move(page, "a3b2");
  await sees(page, waiting);
  await page.getByLabel("Hints").check();
  await page.getByLabel("Opponent").selectOption("hard");
  release();
  await shows(page, "oxx.o x 2");
  await page.locator(".hint").waitFor();
  await page.getByText(waiting).waitFor({ state: "hidden" });
});

test("a broken link says what is wrong and leads back", async () => {
  for (const [link, text] of [["#play?variant=shisma", "the nearest built-in game is shisima"], ["#play?position=xxx.o+x", "is no position"]]) {
    const page = await web.visit(link);
    await sees(page, text);
    await page.getByRole("link", { name: "Play Pong Hau K'i" }).click();
    await shows(page, "xx.oo x 0");
  }
});

test("presses on a slow link all count, and each only once", async () => {
  const page = await web.visit(link("play", { opponent: "person", moves: RED_WINS.slice(0, 4) }));
  await reaches(page, 4);
  await whileSlow(page, async () => {
    for (let presses = 0; presses < 3; presses++) await press(page, "Undo");
  });
  await reaches(page, 1);
  await whileSlow(page, async () => {
    await move(page, RED_WINS[1]);
    await press(page, "Undo");
  });
  await page.locator("[data-offer]").first().waitFor();
  await shows(page, ".xxoo o 1");
});

test("a silence is no longer shown once the server answers", SERVED, async () => {
  const page = await web.visit("#friend");
  await page.route("**/api/tables", (route) => route.abort());
  await press(page, "Open a table");
  await sees(page, "The server did not answer.");
  await page.evaluate(async () => (await import("./api.js")).call("server"));
  assert.equal(await page.getByRole("alert").filter({ hasText: "did not answer" }).count(), 0);
});

test("a refusal offers no second try", async () => {
  const broken = await web.visit("#play?variant=shisma");
  await broken.getByRole("button", { name: "Dismiss" }).waitFor();
  assert.equal(await broken.getByRole("button", { name: "Try again" }).count(), 0);
});

test("the focus stays in the game when its button can no longer be pressed", async () => {
  const hasFocusIn = (page, part) => page.locator(`${part} :focus:enabled`).waitFor();
  const page = await web.visit(link("play", { opponent: "person", moves: ["a3b2"] }));
  await page.getByRole("button", { name: "Undo" }).press("Enter");
  await reaches(page, 0);
  await hasFocusIn(page, ".board");

  await page.goto(new URL("#learn?exercise=5", page.url()).href);
  await page.getByRole("button", { name: "Next" }).press("Enter");
  await sees(page, "6 of 6");
  await hasFocusIn(page, ".board");
  for (const offer of ["stone", "target"]) await page.locator(`[data-offer=${offer}]`).first().click();
  await sees(page, /^(Right|No): /);
  await page.getByRole("button", { name: "Once more" }).press("Enter");
  await hasFocusIn(page, ".board");

  await page.goto(new URL("#rules", page.url()).href);
  await press(page, "Points");
  await point(page, "a3").click();
  await page.getByRole("button", { name: "Remove the point" }).press("Enter");
  await point(page, "a3").waitFor({ state: "detached" });
  await hasFocusIn(page, ".editor");
});

test("a program that the server runs is the first opponent", SERVED, async () => {
  const page = await web.visit((await web.serve("--engine", `'${BINARY}'`)).url);
  await move(page, "a3b2");
  await shows(page, "oxx.o x 2");
  assert.equal(await page.getByLabel("Opponent").inputValue(), "program");
});
