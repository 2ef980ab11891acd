// Two devices on one network: each is a network namespace of this test's own, joined by a virtual cable.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { CHROMIUM, PATIENCE_MS, SERVED, launchChromium, openTable, playOut, sees, site } from "./support.js";

const IS_INSIDE = process.argv[2] === "inside";

function ip(command, ...launcher) {
  const [program, ...args] = [...launcher, "ip", ...command.split(" ")];
  return execFileSync(program, args, { encoding: "utf8" });
}

/**
 * Gives the words that run a command on the second device. Chromium drops its requests whenever a link or an address
 * changes, so this waits for the links, and gives them no IPv6 address, which would come a second or two later.
 */
async function connectDevice() {
  const device = spawn("unshare", ["--net", "sh", "-c", "echo; exec cat"], { stdio: ["pipe", "pipe", "inherit"] });
  await once(device.stdout, "data");
  after(() => device.kill());
  const enter = ["nsenter", `--net=/proc/${device.pid}/ns/net`];
  const ends = [["near", "192.0.2.1", []], ["far", "192.0.2.2", enter]];
  ip(`link add near type veth peer name far netns ${device.pid}`);
  for (const [end, address, launcher] of ends) {
    for (const command of [`link set ${end} addrgenmode none`, `address add ${address}/24 dev ${end}`, `link set ${end} up`, "link set lo up"]) ip(command, ...launcher);
  }
  const signal = AbortSignal.timeout(PATIENCE_MS);
  while (!ends.every(([end, , launcher]) => ip(`link show ${end}`, ...launcher).includes("state UP"))) await setTimeout(50, null, { signal });
  return enter;
}

if (IS_INSIDE) {
  const enter = await connectDevice();
  const web = site();

  test("the second device plays", async (context) => {
    const server = await web.serve("--host", "0.0.0.0");
    const { host, code, link } = await openTable(await web.visit(`${server.url}#friend`));
    assert.equal(link, `http://192.0.2.1:${server.port}/#friend?code=${code}`);

    const wrapper = join(web.folder, "chromium");
    writeFileSync(wrapper, `#!/bin/sh\nexec ${enter.join(" ")} "${CHROMIUM}" "$@"\n`, { mode: 0o755 });
    const browser = await launchChromium(wrapper);
    context.after(() => browser.close());
    web.others.push({ url: server.urls[1] });
    const guest = await web.openTab(await browser.newContext(), link);
    await playOut([host, guest], ["a3b2", "a1a3"]);
    await sees(host, "Your move.");
    assert.deepEqual(await guest.evaluate(async () => [isSecureContext, (await (await fetch("api/server")).json()).outward_urls]), [false, []]);
  });
} else {
  test("an invitation from serve --host 0.0.0.0 opens on another device", { skip: SERVED.skip || process.platform !== "linux" }, () => {
    const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
    const { status, stdout, stderr } = spawnSync("unshare", ["--map-root-user", "--net", process.execPath, process.argv[1], "inside"], { env, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /pass 1/);
  });
}
