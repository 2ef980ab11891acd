// The fresh project in which .ci/slow/npm.sh has installed the package, and plain servers for its files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { REPOSITORY, launchChromium } from "../support.js";

export const PROJECT = process.env.PROJECT ?? assert.fail("run these tests through .ci/slow/npm.sh");

export function write(name, text) {
  mkdirSync(dirname(join(PROJECT, name)), { recursive: true });
  writeFileSync(join(PROJECT, name), text);
  return name;
}

export function node(...args) {
  return execFileSync(process.execPath, args, { cwd: PROJECT, encoding: "utf8" });
}

/** The code blocks of the manual that are in this language. */
export function examples(language) {
  const pages = ["docs/developers.md", "docs/reference/javascript.md", "crates/wasm/package/README.md"];
  const text = pages.map((page) => readFileSync(join(REPOSITORY, page), "utf8")).join("\n");
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((found) => found[1]);
}

/** What an example says that it prints, in the comment after each `console.log`. */
export const promised = (example) => [...example.matchAll(/^console\.log\(.*\/\/ (.*)$/gm)].map((found) => found[1]);

export const page = (body) => `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Test</title><link rel="icon" href="data:,"><main><h1>Test</h1>${body}</main>`;

/** Gives a test file a browser, and fails any test whose page throws. */
export function visitor(launch = launchChromium) {
  const [servers, faults] = [[], []];
  let browser;
  before(async () => (browser = await launch()));
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([browser?.close(), ...servers.map((server) => server.close())]));
  return {
    /** Serves the project, knowing no type for WebAssembly. Returns its address. */
    async serve(headers = {}) {
      const types = { ".html": "text/html", ".js": "text/javascript" };
      const server = createServer(async ({ url }, response) => {
        const file = await readFile(join(PROJECT, new URL(url, "http://localhost").pathname)).catch(() => null);
        response.writeHead(file ? 200 : 404, { "content-type": types[extname(url)] ?? "application/octet-stream", ...headers }).end(file);
      });
      servers.push(server.listen(0, "127.0.0.1"));
      await once(server, "listening");
      return `http://127.0.0.1:${server.address().port}/`;
    },
    /** `printed` collects what the page logs. */
    async open(address, options) {
      const tab = Object.assign(await (await browser.newContext(options)).newPage(), { printed: [] });
      tab.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 90_000));
      tab.on("pageerror", (error) => faults.push(error.stack));
      tab.on("console", (line) => line.type() === "log" && tab.printed.push(line.text()));
      await tab.goto(address);
      return tab;
    },
  };
}
