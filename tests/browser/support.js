// A real server on loopback, and a browser to visit it. With TRANSPORT=worker, the pages are those of the static site.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { Host } from "./host.js";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target");
export const BINARY = join(TARGET, "debug/ponghauki");
/** .ci/slow/site.sh builds both, and the second for a server at `STAND_IN`. */
export const [SITE, SITE_WITH_SERVER] = [join(TARGET, "site"), join(TARGET, "site-with-server")];
const STAND_IN = "http://127.0.0.1:1/";
export const IS_STATIC = process.env.TRANSPORT === "worker";
/** A game that is not solved for a visitor. */
export const TOO_LARGE = IS_STATIC ? "nine-mens-morris" : "teeko";
/** The options of a test of what only `ponghauki serve` does. */
export const SERVED = { skip: IS_STATIC && "the static site has no such server" };
/** Only turns a hang into a failure; no test measures time. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** From the classic start: Red's a1c1 loses, Blue's b2a1 loses in return, and Red blocks. */
export const RED_WINS = ["a3b2", "a1a3", "b2a1", "c1b2", "a1c1", "b2a1", "c3b2"];

/** Red's a1c1 walks into the trap, and Blue closes it. */
export const RED_IS_TRAPPED = ["a3b2", "a1a3", "b2a1", "c1b2", "a1c1", "a3a1"];

/** The address of a view. Lists, such as that of the moves, are joined by spaces. */
export function link(view, query) {
  return `#${view}?${new URLSearchParams(Object.entries(query).map(([key, value]) => [key, [value].flat().join(" ")]))}`;
}

export function run(...args) {
  return execFileSync(BINARY, args, { encoding: "utf8" });
}

export function engineBytes() {
  return readFileSync(join(SITE, readdirSync(SITE, { recursive: true }).find((name) => name.endsWith(".wasm"))));
}

export class Server {
  constructor(data, args) {
    Object.assign(this, { data, args, port: 0 });
  }

  /** After `kill`, it comes back on the same port with the same store. */
  async start(...more) {
    const args = ["serve", "--json", "--port", this.port, "--data", this.data, ...this.args, ...more];
    this.child = spawn(BINARY, args, { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.child.stdout)) return Object.assign(this, JSON.parse(line), { api: JSON.parse(line).url });
    throw new Error("the server did not start");
  }

  async kill() {
    if (this.child.kill("SIGKILL")) await once(this.child, "exit");
  }
}

/** Announces each request to the engine over HTTP first, so that `page.route` can hold or fail it. */
const announced = (script) => script.replace("async function request(route, options) {", `$&
  if (!goesToServer(route)) await fetch("api/" + route, { method: "POST", body: typeof options.body === "string" ? options.body : "", signal: options.signal });`);

/** The site's page after an edit of its script, whose hash is in its policy. */
function edited(page, edit) {
  const [, script] = page.match(/<script type="module">(.*)<\/script>/s);
  const hash = (text) => createHash("sha256").update(text).digest("base64");
  return page.replace(hash(script), hash(edit(script))).replace(script, edit);
}

/** The static site at `url`, with a server for Friend on another origin. */
class ServerBehindSite extends Server {
  host = new Host(SITE_WITH_SERVER, (name, bytes) => {
    const withServer = (text) => text.replace(STAND_IN, this.api);
    return name === "index.html" ? withServer(edited(String(bytes), (script) => withServer(announced(script)))) : bytes;
  });

  async start() {
    if (!this.host.url) await this.host.start();
    this.host.server.unref();
    await super.start("--allow-origin", this.host.origin);
    return Object.assign(this, { url: this.host.url });
  }
}

export function onPath(...names) {
  return names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
}

/** The system's own Firefox, driven over WebDriver BiDi. Playwright 1.66 sends a command that Firefox ESR lacks. */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"), timeout: 3 * PATIENCE_MS });
}

export const CHROMIUM = process.env.CHROMIUM ?? onPath("chromium");

/** With the folder of a profile, it gives that profile's context. */
export function launchChromium(executablePath = CHROMIUM, profile) {
  const options = {
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  };
  return profile ? chromium.launchPersistentContext(profile, options) : chromium.launch(options);
}

/** Gives a test file a browser, a scratch folder and a server, and fails any test whose page misbehaves. */
export function site(launch = launchChromium) {
  const folder = mkdtempSync(join(tmpdir(), "ponghauki-"));
  const [servers, faults] = [[], []];
  let browser;
  const site = {
    folder,
    /** The addresses that pages may load from, besides the servers'. */
    others: [],
    async serve(...args) {
      servers.push(new (IS_STATIC ? ServerBehindSite : Server)(join(folder, `data-${servers.length}`), args));
      return servers.at(-1).start();
    },
    /** A page in a browser context of its own, which shares no storage with another. */
    async visit(link = "", options = {}) {
      return site.openTab(await browser.newContext({ ...(IS_STATIC && { serviceWorkers: "block" }), ...options }), link);
    },
    async openTab(context, link) {
      const page = await context.newPage();
      const isOwn = (url) => /^(file|blob):/.test(url) || [...servers, ...site.others].some((server) => url.startsWith(server.url) || url.startsWith(server.api));
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
      page.on("request", (request) => isOwn(request.url()) || faults.push(`loaded ${request.url()}`));
      await page.goto(new URL(link, site.server.url).href);
      return page;
    },
  };
  before(async () => ([browser, site.server] = await Promise.all([launch(), site.serve()])));
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(async () => {
    await Promise.all([browser?.close(), ...servers.map((server) => server.kill())]);
    rmSync(folder, { recursive: true });
  });
  return site;
}

export const point = (page, name) => page.locator(`[data-point="${name}"]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const shows = (page, position) => page.locator(`.board[data-position="${position}"]`).waitFor();
export const reaches = (page, ply) => page.locator(`.board:is([data-position$=" ${ply}"], [data-position*=" ${ply} "])`).waitFor();
export const section = (page, name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
export const settles = (page) => page.locator("main:not([inert]):has(> *):not(:has([aria-busy]))").waitFor();

/** Clicks a move such as `a3b2`, `b2` or `tl-centre`, as soon as the page offers it. */
export async function move(page, text) {
  for (const name of text.includes("-") ? text.split("-") : text.match(/[a-z]\d+/g)) await page.locator(`[data-point="${name}"][data-offer]`).click();
}

/** Plays moves from the start, each on the page whose turn it is, and waits until all pages show them. */
export async function playOut(pages, moves, first = 0) {
  for (const [index, text] of moves.entries()) {
    await move(pages[(first + index) % pages.length], text);
    for (const page of pages) await reaches(page, first + index + 1);
  }
}

export async function centre(page, name) {
  const { x, y, width, height } = await point(page, name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, start, end) {
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}

/** Keeps the requests to a route from the server until the function that it returns is called. */
export async function hold(page, route, isMeant = () => true) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/${route}`, async (held) => {
    if (isMeant(held.request().postData() ?? "")) await released;
    await held.continue().catch(() => {});
  });
  return release;
}

/** Keeps every request that changes or plays the rules from the server while `presses` are made. */
export async function whileSlow(page, presses) {
  const releases = [await hold(page, "game"), await hold(page, "rules")];
  await presses();
  releases.forEach((release) => release());
}

export const board = (name) => JSON.parse(readFileSync(join(REPOSITORY, "tests/data", `${name}.json`), "utf8"));
export const offered = (page) => page.locator("[data-offer]").evaluateAll((all) => all.map((it) => it.dataset.point).sort());

export async function openTable(host) {
  await press(host, "Open a table");
  await sees(host, "Waiting for your friend");
  return { host, code: await host.locator("p.code").innerText(), link: await host.getByLabel("Link").inputValue() };
}

/** A games.jsonl to upload, each record by default a game of `RED_WINS`. */
export function recordsFile(...records) {
  const lines = records.map((fields) => JSON.stringify({ position: "xx.oo x 0", moves: RED_WINS, result: "p1win", reason: "blocked", ...fields }));
  return { name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(lines.join("\n")) };
}

export function overflowsSideways(page) {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}
