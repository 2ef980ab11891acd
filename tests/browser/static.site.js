// What only the static site does, on the very files that `cargo site` wrote.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Host } from "./host.js";
import { SITE, SITE_WITH_SERVER, board, launchChromium, link, move, playOut, press, reaches, section, sees, shows, site } from "./support.js";

const web = site();
const TEEKO_SQUARE = ["a1", "e5", "a2", "e3", "b1", "c5", "b2"];

async function host(context, change) {
  const host = await new Host(SITE, change).start();
  context.after(() => host.kill());
  web.others.push(host);
  return host;
}

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
const cacheNames = (page) => page.evaluate(() => caches.keys());
const version = (page) => page.locator(".brand img").getAttribute("src");

test("the board takes a first move before the engine or any other script or style has arrived, and the reply follows", async (context) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { url } = await host(context, (name, bytes) => (/\.(wasm|js|css)$/.test(name) ? released.then(() => bytes) : bytes));
  const page = await web.visit(url);
  await move(page, "a3b2");
  await shows(page, ".xxoo o 1");
  await sees(page, "Waiting for the engine…");
  release();
  await shows(page, "oxx.o x 2");
});

test("an engine that did not arrive is fetched again", async (context) => {
  for (const file of ["engine.wasm", "/worker.js"]) {
    let isMissing = true;
    const { url } = await host(context, (name, bytes) => (isMissing && name.endsWith(file) ? assert.fail() : bytes));
    const page = await web.visit(`${url}#atlas`);
    await sees(page, "check the connection");
    isMissing = false;
    await press(page, "Try again");
    await sees(page, "The whole game, solved");
  }
});

test("with no server, Friend says so and offers one screen", async (context) => {
  const page = await web.visit(`${(await host(context)).url}#friend?variant=tic-tac-toe`);
  await sees(page, "needs a server, and this site has none");
  await page.getByRole("link", { name: "Play at one screen" }).click();
  await playOut([page], ["a1", "b1", "a2", "b2", "a3"]);
  await sees(page, "Red wins");
});

test("after one visit, every view works with the host gone", async (context) => {
  const gone = await host(context);
  const first = await web.visit(gone.url);
  await isKept(first);
  gone.kill();
  const page = await web.openTab(first.context(), `${gone.url}index.html?from=chat#play?variant=mu-torere`);
  for (const offer of ["stone", "target"]) await page.locator(`[data-offer=${offer}]`).first().click();
  await reaches(page, 2);
  for (const [name, text] of [["Learn", "Avoid the trap"], ["Atlas", "The whole game, solved"], ["Rule lab", "on average"], ["Tournaments", "Open or drop"]]) {
    await section(page, name);
    await sees(page, text);
  }
});

test("a new version replaces the old cache once it is whole, and keeps the game and other sites' caches", async (context) => {
  let isUploading = false;
  const changing = await host(context, (name, bytes) => (isUploading && name.endsWith(".wasm") ? assert.fail() : bytes));
  const page = await web.visit(changing.url + link("play", { opponent: "person", moves: ["a3b2", "a1a3"] }));
  await isKept(page);
  const [[oldCache], oldVersion] = [await cacheNames(page), await version(page)];
  const neighbour = oldCache.replace(changing.url, `${changing.url}other/`);
  await page.evaluate((name) => caches.open(name), neighbour);

  [changing.folder, isUploading] = [SITE_WITH_SERVER, true];
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 20));
  });
  await page.reload();
  await reaches(page, 2);
  assert.equal(await version(page), oldVersion);

  isUploading = false;
  await page.reload();
  await page.locator(`.brand img:not([src="${oldVersion}"])`).waitFor({ state: "attached" });
  await isKept(page);
  changing.kill();
  await page.reload();
  await playOut([page], ["b2a1"], 2);
  const names = await cacheNames(page);
  assert.deepEqual([names.length, names.includes(oldCache), names.includes(neighbour)], [2, false, true]);
});

test("a page whose version is gone from the host moves on to the new one", async (context) => {
  const changed = await host(context, (name, bytes) => (name === "index.html" ? readFileSync(join(SITE, name)) : bytes));
  changed.folder = SITE_WITH_SERVER;
  const page = await web.visit(changed.url + link("play", { opponent: "perfect", moves: ["a3b2"] }));
  await shows(page, "oxx.o x 2");
});

test("Chromium finds nothing against installing it", async (context) => {
  // A private window, as the other tests have, installs nothing.
  const profile = await launchChromium(undefined, join(web.folder, "profile"));
  context.after(() => profile.close());
  const page = await web.openTab(profile, (await host(context)).url);
  await isKept(page);
  const devTools = await profile.newCDPSession(page);
  assert.deepEqual(await devTools.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });
});

test("Teeko is solved under a progress bar, and then has hints, a review and a lesson", async (context) => {
  const page = await web.visit((await host(context)).url + link("play", { variant: "teeko", opponent: "person", moves: TEEKO_SQUARE.slice(0, -1) }));
  await page.getByRole("progressbar", { name: "Progress" }).waitFor();
  await page.getByLabel("Hints").check();
  await page.locator(".hint").first().waitFor();
  await move(page, "b2");
  await press(page, "Show me");
  await section(page, "Learn");
  await sees(page, "Avoid the trap");
});

test("the page answers during a solve, and leaving the view ends it", async (context) => {
  const page = await web.visit((await host(context)).url);
  await sees(page, "Your move.");
  const variant = JSON.stringify(board("boards/grid-4x6-11"));
  const [worker] = await Promise.all([page.waitForEvent("worker"), page.goto(new URL(link("play", { variant }), page.url()).href)]);
  await page.getByRole("progressbar", { name: "Progress" }).waitFor();
  await Promise.all([once(worker, "close"), page.getByRole("link", { name: "Pong Hau K'i" }).click()]);
  await playOut([page], ["a3b2"]);
  await shows(page, "oxx.o x 2");
  assert.equal(await page.locator("#waiting progress").count(), 0);
});
