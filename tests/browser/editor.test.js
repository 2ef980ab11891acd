import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { board, centre, drag, link, move, point, press, run, sees, section, settles, shows, site, whileSlow } from "./support.js";

const web = site();

/** Does `action`, and gives the variant that is then in the address. */
async function edited(page, action) {
  const before = page.url();
  await action();
  await page.waitForURL((url) => url.href !== before);
  return JSON.parse(new URLSearchParams(page.url().split("?")[1]).get("variant"));
}

/** The page shows the counts that `solve` gives with these flags. */
async function agreesWithSolve(page, ...flags) {
  const { total, win, draw, loss } = JSON.parse(run("solve", "--json", ...flags)).reachable;
  await settles(page);
  await sees(page, new RegExp(`Play can reach ${total} positions?: ${win} won, ${draw} drawn and ${loss} lost`));
}

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("points are added, dragged, joined and removed, by mouse and by keys", async () => {
  const page = await web.visit("#rules");
  await press(page, "Points");
  const [left, right, middle] = [await centre(page, "a3"), await centre(page, "c3"), await centre(page, "b2")];
  let variant = await edited(page, () => page.mouse.click((left.x + right.x) / 2, left.y + 3));
  const place = (name) => variant.points.find((it) => it.name === name).at;
  assert.equal(place("p1")[1], place("a3")[1]);
  variant = await edited(page, () => drag(page, middle, { x: middle.x, y: middle.y + 40 }));
  assert.ok(place("b2")[1] < 45 && place("b2")[0] === 50, place("b2").join());
  variant = await edited(page, () => point(page, "b2").press("Shift+ArrowRight"));
  assert.ok(place("b2")[0] > 50);

  await press(page, "Join or cut");
  await edited(page, () => move(page, "a3p1"));
  const file = join(web.folder, "edited.json");
  writeFileSync(file, JSON.stringify(await edited(page, () => move(page, "p1c3"))));
  await agreesWithSolve(page, "--variant", file);

  await press(page, "Points");
  await point(page, "a3").click();
  variant = await edited(page, () => press(page, "Remove the point"));
  assert.doesNotMatch(JSON.stringify(variant), /a3/);
  await shows(page, "x.oo. x 0");
  variant = await edited(page, () => press(page, "Add a point"));
  assert.equal(variant.points.length, 6);
});

test("arrows, stones, lines, goals, jumps and guards are drawn and taken away", async () => {
  const page = await web.visit("#rules");
  await press(page, "Arrows");
  await page.getByLabel("For", { exact: true }).selectOption("x");
  await edited(page, () => move(page, "a3c3"));
  await agreesWithSolve(page, "--arrow", "x:a3-c3");
  assert.equal(await page.locator(".board .head.x").count(), 1);
  await move(page, "a3c3");
  await page.waitForURL(/variant=classic/);
  await page.getByLabel("For", { exact: true }).selectOption("");
  await edited(page, () => move(page, "a1c1"));
  await agreesWithSolve(page, "--cut", "a1-c1", "--arrow", "a1-c1");

  await press(page, "Lines and goals");
  await move(page, "a3b2c1");
  assert.deepEqual((await edited(page, () => press(page, "Add the set"))).lines, [["a3", "b2", "c1"]]);
  await page.getByLabel("For", { exact: true }).selectOption("o");
  await move(page, "c3");
  assert.deepEqual((await edited(page, () => press(page, "Add the set"))).goals.o, [["c3"]]);
  assert.equal(await page.locator(".board .goal.o").count(), 1);
  assert.equal((await edited(page, () => press(page, "Remove a3 b2 c1"))).lines, undefined);

  await press(page, "Jumps");
  assert.deepEqual((await edited(page, () => move(page, "a3b2c1"))).jumps, [["a3", "b2", "c1"]]);
  await press(page, "Guard");
  assert.deepEqual((await edited(page, () => move(page, "b2"))).guarded, ["b2"]);
  await press(page, "Stones");
  for (const position of ["ox.oo x 0", ".x.oo x 0", "xx.oo x 0"]) {
    await move(page, "a3");
    await shows(page, position);
  }
});

test("every switch gives the rules of its flag", async () => {
  const switches = [
    [["--may-pass"], (page) => page.getByLabel("May pass").click()],
    [["--blocked", "draws"], (page) => page.getByLabel("A blocked side").selectOption("draws")],
    [["--capture"], (page) => page.getByLabel("Blue: jumps").selectOption("capture")],
    [["--chains", "may"], (page) => page.getByLabel("Capture again").selectOption("may")],
    [["--must-capture", "any"], (page) => page.getByLabel("Must capture").selectOption("any")],
    [["--flying", "x:1"], (page) => type(page, "Red: flies with", "1")],
    [["--fewest", "o:2"], (page) => type(page, "Blue: loses below", "2")],
    [["--hand", "x:1"], (page) => type(page, "Red: stones in hand", "1")],
    [["--ban", "a3b2"], (page) => type(page, "Banned first moves", "a3b2")],
    [["--repetitions", "3"], (page) => type(page, "Draw on repeats", "3")],
  ];
  const [page, flags] = [await web.visit(link("rules", { variant: "classic" })), []];
  assert.deepEqual((await edited(page, () => page.getByLabel("Red: jumps").selectOption("capture"))).jumping, { x: "capture" });
  for (const [flag, action] of switches) {
    await edited(page, () => action(page));
    flags.push(...flag);
  }
  const answer = await page.request.post(`${web.server.api}api/rules`, { data: { edits: switches.map(([flag]) => flag.join(" ")) } });
  assert.equal(new URLSearchParams(page.url().split("?")[1]).get("variant"), (await answer.json()).variant);
  await agreesWithSolve(page, ...flags);
  await page.reload();
  assert.deepEqual([await page.getByLabel("May pass").isChecked(), await page.getByLabel("Blue: jumps").inputValue()], [true, "capture"]);
});

async function tapBoard(page, x, y) {
  const box = await page.locator(".board").boundingBox();
  await page.mouse.click(box.x + (box.width * x) / 100, box.y + (box.height * y) / 100);
}

test("a drawing outlasts Back, another edit and its tab, and can be named", async () => {
  const page = await web.visit("#play");
  await section(page, "Rule lab");
  await press(page, "Points");
  for (let points = 0; points < 3; points++) await edited(page, () => press(page, "Add a point"));
  await edited(page, () => type(page, "Name", "Kite"));
  await page.goBack();
  await sees(page, "Your move.");
  await section(page, "Rule lab");
  await edited(page, () => move(page, "a3c3"));

  const later = await web.openTab(page.context(), "#rules?variant=achi");
  await later.getByRole("link", { name: "Kite" }).waitFor();
  assert.deepEqual(await later.locator(".drawings a").allTextContents(), ["Pong Hau K'i (changed)", "Kite"]);
  await later.getByRole("link", { name: "Kite" }).click();
  await point(later, "p3").waitFor();
  const buffer = Buffer.from('{"points": ["a1", "b1"], "edges": ["a1-b1"]}');
  const opened = await edited(later, () => later.getByLabel("Open a file").setInputFiles({ name: "pair.json", mimeType: "text/plain", buffer }));
  assert.equal(opened.name, "pair");
  await later.getByRole("link", { name: "Kite" }).waitFor();
});

test("presses count that are made while an edit is on its way", async () => {
  const page = await web.visit("#rules");
  await press(page, "Move the start");
  await whileSlow(page, async () => {
    for (const text of ["a3b2", "b2c1", "c3a3"]) await move(page, text);
    await press(page, "Undo");
    await press(page, "Points");
    await page.getByRole("button", { name: "Add a point" }).dblclick();
    await press(page, "Join or cut");
    await move(page, "a3");
  });
  await shows(page, ".xoox.. x 0");
  await edited(page, () => move(page, "p2"));
  assert.equal(await page.locator(".edge").count(), 8);
});

test("an arrow gives way to its line, and a cut removes it at once", async () => {
  const page = await web.visit("#rules");
  await press(page, "Arrows");
  await edited(page, () => move(page, "a1c1"));
  await move(page, "a1c1");
  await page.waitForURL(/variant=classic/);
  await edited(page, () => move(page, "a1c1"));
  await press(page, "Join or cut");
  const cut = await edited(page, () => move(page, "c1a1"));
  assert.deepEqual([cut.edges.length, cut.arrows], [6, undefined]);
});

test("a point snaps to a diagonal and keeps its distance, and its removal spares other bans", async () => {
  const page = await web.visit(link("rules", { variant: "classic" }));
  await edited(page, () => type(page, "Banned first moves", "a3b2"));
  await press(page, "Points");
  await tapBoard(page, 28, 15);
  await sees(page, "too near a3");
  const { points } = await edited(page, () => tapBoard(page, 31, 33.5));
  const [x, y] = points.at(-1).at;
  assert.equal(Math.round(100 * (x + y)), 10_000);
  await point(page, "c1").click();
  assert.deepEqual((await edited(page, () => press(page, "Remove the point"))).banned_first_moves, ["a3b2"]);
});

test("the jumps that exist are drawn and listed, and a capture that cannot happen is pointed out", async () => {
  const variant = { points: ["a1", "b1", "c1", "d1", "e1"], edges: ["a1-b1", "b1-c1", "d1-e1"], arrows: { x: ["c1-d1"], o: ["c1-d1"] }, start: { x: ["a1"], o: ["e1"] } };
  const page = await web.visit(link("rules", { variant: JSON.stringify(variant) }));
  await edited(page, () => page.getByLabel("Red: jumps").selectOption("capture"));
  await sees(page, "The jumps are a1-b1-c1.");
  await sees(page, "Red can never capture");
  assert.equal(await page.locator(".leap").count(), 1);
  await press(page, "Jumps");
  await edited(page, () => press(page, "Remove a1 b1 c1"));
  await sees(page, "this board has no jump");
});

test("jumps that nobody makes are drawn only for their own tool", async () => {
  const page = await web.visit("#rules?variant=nine-mens-morris");
  await page.locator(".band.mill").first().waitFor({ state: "attached" });
  assert.equal(await page.locator(".leap").count(), 0);
  await press(page, "Jumps");
  assert.equal(await page.locator(".leap").count(), 16);
});

test("a board that was laid out automatically gets no jumps from that, and refusals name no key", async () => {
  const page = await web.visit(link("rules", { variant: JSON.stringify(board("cases/rings-without-places")) }));
  await press(page, "Points");
  await point(page, "r1a").click();
  await edited(page, () => press(page, "Remove the point"));
  await press(page, "Add a point");
  await sees(page, "The points stay as they were");
  await page.getByLabel("Red: jumps").selectOption("capture");
  await sees(page, "laid out automatically");
  assert.equal(await page.getByLabel("Red: jumps").inputValue(), "none");
  await type(page, "Banned first moves", "nowhere");
  await sees(page, "nowhere");
  assert.doesNotMatch(await page.locator("#trouble").innerText(), /banned_first_moves|Try again/);
});

test("Mū Tōrere stays a star without its guard, and a mill is drawn", async () => {
  const page = await web.visit("#rules?variant=mu-torere");
  const lines = () => page.locator(".editor .edge").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  await press(page, "Guard");
  const star = await lines();
  await edited(page, () => move(page, "b2"));
  assert.deepEqual(await lines(), star);
  await press(page, "Mills");
  await move(page, "a3b2c1");
  assert.deepEqual((await edited(page, () => press(page, "Add the mill"))).mills, [["a3", "b2", "c1"]]);
  assert.equal(await page.locator(".band.mill").count(), 1);
  assert.equal((await edited(page, () => page.getByLabel("Mills protect").selectOption("never"))).mills_protect, "never");
});
