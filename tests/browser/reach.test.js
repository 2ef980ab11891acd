import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import jsQR from "jsqr";
import { SERVED, move, openTable, playOut, sees, shows, site } from "./support.js";

const web = site();

/** A server of the test's own on loopback. */
async function listen(context, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  context.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  web.others.push({ url });
  return url;
}

async function scan(page) {
  const side = 400;
  const pixels = await page.locator(".qr svg").evaluate((picture, side) => {
    const [pen, box] = [new OffscreenCanvas(side, side).getContext("2d"), picture.viewBox.baseVal];
    pen.fillStyle = getComputedStyle(picture).backgroundColor;
    pen.fillRect(0, 0, side, side);
    pen.scale(side / box.width, side / box.height);
    pen.translate(-box.x, -box.y);
    pen.fillStyle = getComputedStyle(picture).fill;
    pen.fill(new Path2D(picture.firstChild.getAttribute("d")));
    return pen.getImageData(0, 0, side, side).data.join();
  }, side);
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), side, side, { inversionAttempts: "dontInvert" })?.data;
}

test("the invitation and its QR code name an address that others can open", SERVED, async () => {
  const page = await web.visit("#friend", { colorScheme: "dark" });
  await openTable(page);
  await sees(page, "Only this computer can open the link");
  assert.equal(await page.locator(".qr svg").count(), 0);

  // As a server on all networks answers. These addresses are only shown.
  const outward_urls = ["http://192.0.2.7:8057/", "http://198.51.100.7:8057/"];
  await page.route("**/api/server", async (route) => route.fulfill({ json: { ...(await (await route.fetch()).json()), private: false, outward_urls } }));
  await page.reload();
  for (const base of outward_urls) {
    await page.getByLabel("This computer's address").selectOption(base);
    const expected = `${base}#friend?code=${await page.locator("p.code").innerText()}`;
    assert.deepEqual([await page.getByLabel("Link").inputValue(), await scan(page)], [expected, expected]);
  }
});

test("friends play under a path of a proxy that asks for a password", SERVED, async (context) => {
  const url = await listen(context, (incoming, outgoing) => {
    if (incoming.headers.authorization !== `Basic ${btoa("class:secret")}`) {
      return outgoing.writeHead(401, { "www-authenticate": "Basic realm=games" }).end();
    }
    const { method, headers } = incoming;
    const passed = request(new URL(incoming.url.replace("/games/", "/"), web.server.url), { method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    outgoing.on("close", () => passed.destroy());
    incoming.pipe(passed).on("error", () => outgoing.destroy());
  });
  const options = { httpCredentials: { username: "class", password: "secret" } };
  const { host, link } = await openTable(await web.visit(`${url}games/#friend`, options));
  await playOut([host, await web.visit(link, options)], ["a3b2", "a1a3"]);
});

test("a page of an allowed origin calls the API, and that of another cannot", SERVED, async (context) => {
  const blank = (_, outgoing) => outgoing.writeHead(200, { "content-type": "text/html" }).end("<title>Mine</title>");
  const [allowed, other] = [await listen(context, blank), await listen(context, blank)];
  const server = await web.serve("--allow-origin", allowed);
  const open = async (url) => {
    const headers = { "content-type": "application/json", "seat-token": "t".repeat(32) };
    return fetch(`${url}api/tables`, { method: "POST", headers, body: "{}" }).then(async (answer) => (await answer.json()).you, () => "refused");
  };
  assert.equal(await (await web.visit(allowed)).evaluate(open, server.url), "x");
  assert.equal(await (await web.visit(other)).evaluate(open, server.url), "refused");
});

test("the board has its colours in a browser without light-dark() and color-mix()", async () => {
  const page = await web.visit("#play?opponent=person");
  await page.route("**/*.css", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace(/light-dark\(|color-mix\(/g, "unknown(") });
  });
  await page.reload();
  await move(page, "a3b2");
  await shows(page, ".xxoo o 1");
  const parts = [[".edge", "stroke"], [".board .x .body", "fill"], [".board .o .body", "fill"], [".pit", "fill"], [".trail", "fill"]];
  const colours = await page.evaluate((all) => all.map(([selector, key]) => getComputedStyle(document.querySelector(selector))[key]), parts);
  assert.equal(new Set([...colours, "none", "rgb(0, 0, 0)"]).size, parts.length + 2, colours.join());
});
