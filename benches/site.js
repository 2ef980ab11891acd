// The static site's size, first move and solves. After `cargo site` and `cargo build --release`: node benches/site.js

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { Engine } from "../crates/wasm/engine.js";
import { Host } from "../tests/browser/host.js";
import { BINARY, PHONE, SITE, engineBytes, launchChromium } from "../tests/browser/support.js";

const RUNS = 5;
/** Each with a processor four times slower. Latencies are in milliseconds, and rates in bytes a second. */
const LINKS = {
  "150 ms and 1.6 Mbit/s": { latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 },
  "DevTools' Slow 4G": { latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 },
};

async function medians(measure) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await measure());
  return runs[0].map((_, at) => Number(runs.map((run) => run[at]).sort((a, b) => a - b)[RUNS >> 1].toFixed(2)));
}

/** Runs in the page. It presses as soon as it can, and gives the seconds until the move and the reply are shown. */
function play() {
  const shown = (selector) => new Promise(function look(found) {
    const it = document.querySelector(selector);
    return it ? found(it) : requestAnimationFrame(() => look(found));
  });
  globalThis.times = (async () => {
    for (const name of ["a3", "b2"]) (await shown(`[data-point=${name}][data-offer]`)).click();
    const at = (ply) => shown(`.board[data-position$=" ${ply}"]`).then(() => performance.now() / 1000);
    return [await at(1), await at(2)];
  })();
}

/** A host that compresses, as public ones do. Browsers speak HTTP/2 only over TLS. */
async function secureHost(create) {
  const folder = mkdtempSync(join(tmpdir(), "ponghauki-"));
  const [key, cert] = ["key", "cert"].map((name) => join(folder, name));
  spawnSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost", "-keyout", key, "-out", cert]);
  const packed = {};
  const host = new Host(SITE, (name, bytes) => (packed[name] ??= gzipSync(bytes)));
  host.url = "https://127.0.0.1/";
  const server = create({ key: readFileSync(key), cert: readFileSync(cert) }, (request, response) => {
    response.setHeader("content-encoding", "gzip");
    host.answer(request, response);
  });
  rmSync(folder, { recursive: true });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening).unref());
  return `https://127.0.0.1:${server.address().port}/games/phk/`;
}

const bytes = engineBytes();
console.log(`engine: ${bytes.length} bytes, ${gzipSync(bytes).length} with gzip, ${brotliCompressSync(bytes).length} with Brotli`);

const browser = await launchChromium();
for (const [protocol, create] of [["HTTP/2", createSecureServer], ["HTTP/1.1", createServer]]) {
  const url = await secureHost(create);
  for (const [name, conditions] of Object.entries(LINKS)) {
    const [move, reply] = await medians(async () => {
      const page = await browser.newPage({ ...PHONE, ignoreHTTPSErrors: true, serviceWorkers: "block" });
      const devTools = await page.context().newCDPSession(page);
      await devTools.send("Network.emulateNetworkConditions", { offline: false, ...conditions });
      await devTools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      await page.addInitScript(play);
      await page.goto(url);
      return page.evaluate(() => globalThis.times).finally(() => page.close());
    });
    console.log(`${protocol}, ${name}: first move at ${move} s, reply at ${reply} s`);
  }
}
await browser.close();

const module = new WebAssembly.Module(bytes);
for (const variant of ["teeko", "six-mens-morris"]) {
  const seconds = (work) => ((start) => (work(), (performance.now() - start) / 1000))(performance.now());
  const [wasm, native] = await medians(() => [
    seconds(() => new Engine(module).call("game", { variant })),
    seconds(() => spawnSync(BINARY.replace("debug", "release"), ["solve", "--variant", variant, "--threads", "1"])),
  ]);
  console.log(`${variant}: ${wasm} s, and ${native} s natively on one thread`);
}
