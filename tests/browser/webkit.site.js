// The static site in WebKitGTK, the nearest thing to Safari, over plain WebDriver. It needs a display.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { test } from "node:test";
import { Host } from "./host.js";
import { PATIENCE_MS, RED_IS_TRAPPED, SITE, link, onPath } from "./support.js";

/** Tries `action` until it succeeds. */
async function until(action) {
  for (const end = Date.now() + PATIENCE_MS; ; await pause(100)) {
    try {
      return await action();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

async function freePort() {
  const host = await new Host().start();
  host.kill();
  return host.port;
}

async function launchWebKit(context) {
  const port = await freePort();
  const driver = spawn(onPath("WebKitWebDriver"), [`--port=${port}`], { stdio: "ignore" });
  const command = async (path, body, method = "POST") => {
    const answer = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, body: JSON.stringify(body) });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`${value.error}: ${JSON.stringify(body)}`);
    return value;
  };
  let session;
  context.after(async () => {
    if (session) await command(`/${session}`, undefined, "DELETE").catch(() => {});
    if (driver.kill()) await once(driver, "exit");
  });
  session = (await until(() => command("", { capabilities: {} }))).sessionId;
  const find = async (using, value) => Object.values(await command(`/${session}/element`, { using, value }))[0];
  return {
    go: (url) => command(`/${session}/url`, { url }),
    has: (selector) => until(() => find("css selector", selector)),
    sees: (text) => until(() => find("xpath", `//main[contains(., "${text}")]`)),
    click: (selector) => until(async () => command(`/${session}/element/${await find("css selector", selector)}/click`, {})),
  };
}

test("WebKit plays the engine, reviews, edits rules and solves a large game", async (context) => {
  const [host, page] = [await new Host(SITE).start(), await launchWebKit(context)];
  context.after(() => host.kill());
  await page.go(host.url);
  for (const name of ["a3", "b2"]) await page.click(`[data-point="${name}"][data-offer]`);
  await page.has('.board[data-position="oxx.o x 2"]');
  await page.go(host.url + link("play", { opponent: "person", moves: RED_IS_TRAPPED, ply: 4, why: 1 }));
  await page.sees("Never end your move");
  await page.click("[data-view=rules]");
  await page.sees("on average");
  for (const name of ["a3", "c3"]) await page.click(`[data-point="${name}"][data-offer]`);
  await page.sees("0 won, 60 drawn and 0 lost");
  await page.go(`${host.url}#learn?variant=six-mens-morris`);
  await page.sees("Avoid the trap");
});
