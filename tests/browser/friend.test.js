import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, RED_WINS, hold, move, openTable, playOut, press, reaches, sees, shows, site } from "./support.js";

const web = site();

const newTable = async (link) => openTable(await web.visit(link));

test("two browsers play through a killed server, with a watcher, and swap sides for a rematch", async () => {
  const { host, code, link } = await newTable("#friend");
  assert.match(code, /^[2-9C-Y]{4}$/);
  const guest = await web.visit("#friend", PHONE);
  await guest.getByLabel("Code").fill(` ${code.slice(0, 2)} ${code.slice(2)}`.toLowerCase());
  await press(guest, "Join");
  await sees(host, "Your move.");
  await sees(guest, "Red to move.");
  assert.equal(await guest.locator("[data-offer]").count(), 0);
  await playOut([host, guest], RED_WINS.slice(0, 3));

  await web.server.kill();
  for (const page of [host, guest]) await sees(page, "Reconnecting…");
  await web.server.start();
  await sees(guest, "Your move.");
  const watcher = await web.visit(link);
  await sees(watcher, "you are watching");
  await reaches(watcher, 3);
  assert.equal(await watcher.locator("[data-offer]").count(), 0);

  await host.reload();
  await playOut([host, guest], RED_WINS.slice(3), 3);
  for (const page of [host, guest, watcher]) await sees(page, "Red wins: Blue cannot move.");
  await sees(guest, "Blue's b2a1, was a losing move");

  await press(guest, "Rematch");
  await sees(host, "Your friend asks for a rematch");
  await press(host, "Play again");
  await move(guest, "c3b2");
  for (const page of [host, guest, watcher]) await shows(page, "x.xoo o 1");
  assert.match(await host.locator(".player.o").innerText(), /You · 1 win/);

  host.once("dialog", (dialog) => dialog.accept());
  await press(host, "Resign");
  await sees(guest, "Red wins: Blue resigned.");
  await host.close();
  await sees(guest, "Away");
});

test("a link seats the friend at the table's own game", async () => {
  const { host, link } = await newTable("#friend?variant=achi");
  const guest = await web.visit(link);
  await guest.getByRole("heading", { name: "Achi" }).waitFor();
  await playOut([host, guest], ["b2", "a1"]);
  await sees(guest, "3 to place");
});

test("a hidden tab lets its connection go, and catches up when it is shown", async () => {
  const { host, link } = await newTable("#friend");
  const guest = await web.visit(link);
  const hide = (hidden) =>
    guest.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await host.locator(".player.o", { hasText: "Friend" }).waitFor();
  await hide(true);
  await sees(host, "Away");
  await playOut([host], ["a3b2"]);
  await hide(false);
  await sees(guest, "Your move.");
});

test("a wrong code is explained", async () => {
  const page = await web.visit("#friend");
  await page.getByLabel("Code").fill("O0O0");
  await press(page, "Join");
  await sees(page, "is no table code");
});

test("a wrong link leads to the code field, which takes a pasted link", async () => {
  const { host, code, link } = await newTable("#friend");
  const guest = await web.visit(`#friend?code=${code === "2222" ? "3333" : "2222"}`);
  await sees(guest, "There is no table");
  await guest.locator("input.code:focus").waitFor();
  await guest.getByLabel("Code").fill(`Play me at ${link}, now!`);
  await guest.keyboard.press("Enter");
  await sees(host, "Your move.");
});

test("a friend's reload leaves my review where it is, and so does my own", async () => {
  const { host, link } = await newTable("#friend");
  const guest = await web.visit(link);
  await playOut([host, guest], RED_WINS);
  for (let presses = 0; presses < 2; presses++) await press(host, "Previous move");
  await reaches(host, 5);
  await guest.goto("about:blank");
  await sees(host, "Away");
  await guest.goto(link);
  await press(guest, "Rematch");
  await sees(host, "Your friend asks for a rematch");
  assert.match(await host.locator(".board").getAttribute("data-position"), / 5$/);
  await host.reload();
  await reaches(host, 5);

  const before = await host.getByRole("button", { name: "Rematch" }).boundingBox();
  host.on("dialog", () => assert.fail("the second click reached Resign"));
  await host.mouse.click(before.x + 5, before.y + 5);
  const resign = host.getByRole("button", { name: "Resign" });
  await resign.hover();
  for (const half of ["down", "up"]) await host.mouse[half]({ clickCount: 2 });
  await move(guest, "a3b2");
  await sees(host, "Your move.");
});

test("a double click opens one table", async () => {
  const page = await web.visit("#friend");
  let opened = 0;
  const release = await hold(page, "tables", () => ++opened);
  await page.getByRole("button", { name: "Open a table" }).dblclick();
  await page.keyboard.press("Enter");
  release();
  await sees(page, "Waiting for your friend");
  assert.equal(opened, 1);
});

test("an expired table says so, and leads to a new one", async () => {
  const server = await web.serve();
  const { host } = await openTable(await web.visit(`${server.url}#friend`));
  await server.kill();
  server.args = ["--expire-after", "1"];
  await server.start();
  await sees(host, "This table has expired.");
  await host.getByRole("link", { name: "New table" }).click();
  await host.getByLabel("Code").waitFor();
});

test("the host frees a seat that the wrong browser took, and a watcher takes it", async () => {
  const { host, link } = await newTable("#friend");
  const chatApp = await web.visit(link);
  await playOut([host, chatApp], ["a3b2"]);
  const friend = await web.visit(link);
  await sees(friend, "you are watching");
  assert.ok(await chatApp.getByRole("button", { name: "Free the other seat" }).isHidden());
  host.once("dialog", (dialog) => dialog.accept());
  await press(host, "Free the other seat");
  await press(friend, "Take the seat");
  await sees(chatApp, "you are watching");
  await host.locator(".player.o", { hasText: "Friend" }).waitFor();
  await playOut([host, friend], ["a1a3"], 1);
});
