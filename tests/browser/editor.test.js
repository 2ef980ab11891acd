import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { centre, drag, link, move, point, press, run, sees, settles, shows, site } from "./support.js";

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
  const { win, draw, loss } = JSON.parse(run("solve", "--json", ...flags)).positions;
  await settles(page);
  await sees(page, `: ${win} won, ${draw} drawn and ${loss} lost`);
}

async function type(page, label, text) {
  await page.getByLabel(label).fill(text);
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
    [["--capture"], (page) => page.getByLabel("Blue jumps").selectOption("capture")],
    [["--fewest", "o:2"], (page) => type(page, "Blue loses below", "2")],
    [["--hand", "x:1"], (page) => type(page, "Red's hand", "1")],
    [["--ban", "a3b2"], (page) => type(page, "Banned first moves", "a3b2")],
    [["--repetitions", "3"], (page) => type(page, "Draw on repeats", "3")],
  ];
  const [page, flags] = [await web.visit(link("rules", { variant: "classic" })), []];
  assert.deepEqual((await edited(page, () => page.getByLabel("Red jumps").selectOption("capture"))).jumping, { x: "capture" });
  for (const [flag, action] of switches) {
    await edited(page, () => action(page));
    flags.push(...flag);
  }
  const answer = await page.request.post(`${web.server.url}api/rules`, { data: { edits: switches.map(([flag]) => flag.join(" ")) } });
  assert.equal(new URLSearchParams(page.url().split("?")[1]).get("variant"), (await answer.json()).variant);
  await agreesWithSolve(page, ...flags);
  await page.reload();
  assert.deepEqual([await page.getByLabel("May pass").isChecked(), await page.getByLabel("Blue jumps").inputValue()], [true, "capture"]);
});
