import assert from "node:assert/strict";
import { test } from "node:test";
import { RED_IS_TRAPPED, TOO_LARGE, centre, link, move, playOut, press, run, sees, shows, site } from "./support.js";

const web = site();

/** The points whose middles are nearest to the marks that `selector` finds. */
async function marked(page, selector) {
  const names = await page.locator("[data-point]").evaluateAll((all) => all.map((it) => it.dataset.point));
  const middles = await Promise.all(names.map(async (name) => ({ name, ...(await centre(page, name)) })));
  const boxes = await page.locator(`.board ${selector}`).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  const distance = (box, { x, y }) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
  return boxes.map((box) => middles.toSorted((a, b) => distance(box, a) - distance(box, b))[0].name).sort();
}

test("Show me gives the position before, three arrows, the trapped stones and the rule", async () => {
  const page = await web.visit("#play?opponent=person");
  await playOut([page], RED_IS_TRAPPED);
  await press(page, "Show me");
  for (const again of [false, true]) {
    if (again) await page.reload();
    await shows(page, "oxox. x 4");
    for (const [kind, target] of [["played", "c1"], ["better", "c1"], ["reply", "a1"]]) {
      assert.deepEqual(await marked(page, `.move-arrow.${kind} polygon`), [target], kind);
    }
    assert.deepEqual(await marked(page, ".trapped"), ["c1", "c3"]);
    assert.equal(await page.locator(".small-board").getAttribute("data-position"), ".xoox x 6");
    for (const text of ["c3c1 would have held the draw", "It let Blue win in 1 move: a3a1", "Red is shut in on c3 and c1", "Never end your move holding"]) {
      await sees(page, text);
    }
  }
});

test("the review's keys work as soon as it opens, also with the focus on the board", async () => {
  const page = await web.visit(link("play", { opponent: "person", moves: RED_IS_TRAPPED.slice(0, 5) }));
  await move(page, "a3a1");
  await sees(page, "Show me");
  for (const [key, position] of [["ArrowLeft", "oxo.x o 5"], ["Home", "xx.oo x 0"], ["ArrowRight", ".xxoo o 1"], ["End", ".xoox x 6"]]) {
    await page.keyboard.press(key);
    await shows(page, position);
  }
});

test("a first visit plays a level that errs, says how to move, and describes each level", async () => {
  const page = await web.visit();
  await sees(page, "Drag a ringed stone");
  const level = await page.getByLabel("Opponent").inputValue();
  assert.ok(JSON.parse(run("odds", "--json", "--x", "trapper", "--o", level)).x_wins > 0.2, level);
  const notes = [];
  for (const value of await page.getByLabel("Opponent").locator("option").evaluateAll((all) => all.map((it) => it.value))) {
    await page.getByLabel("Opponent").selectOption(value);
    notes.push(await page.locator(".card:has(select) > .note").innerText());
  }
  assert.equal(new Set(notes.filter(Boolean)).size, 7);
});

test("a winning line is marked", async () => {
  const page = await web.visit(link("play", { variant: "three-mens-morris", opponent: "person", moves: ["a1", "a2", "b2", "a3", "c3"] }));
  await sees(page, "Red wins");
  assert.deepEqual(await marked(page, ".ring.winning"), ["a1", "b2", "c3"]);
});

for (const variant of ["classic", "mu-torere", "achi"]) {
  test(`the lesson of ${variant} asks to avoid the trap and then to spring it, and judges as analyze does`, async () => {
    const page = await web.visit(link("learn", { variant }));
    for (let number = 1; number <= 6; number++) {
      await sees(page, `${number} of 6`);
      await sees(page, number <= 3 ? "Avoid the trap" : "Spring the trap");
      const position = await page.locator(".board").getAttribute("data-position");
      const { moves } = JSON.parse(run("analyze", "--json", "--variant", variant, "--position", position));
      await move(page, moves.at(-1).move);
      await sees(page, `No: ${moves.at(-1).move}`);
      await page.locator(".explanation .small-board").waitFor();
      if (number > 3) await sees(page, / would have won.*\. (Red|Blue) /);
      await press(page, "Once more");
      await move(page, moves[0].move);
      await sees(page, `Right: ${moves[0].move} ${moves[0].value === "win" ? "wins" : "is safe"}`);
      await page.locator(".explanation .small-board").waitFor();
      if (number <= 3) await sees(page, "was the trap, and would have lost");
      if (number < 6) await press(page, "Next");
    }
    await page.getByRole("link", { name: "Now play" }).click();
    await sees(page, "Your move.");
  });
}

test("a game with no trap, or too large to solve, says why it has no lesson", async () => {
  const variant = JSON.stringify({ points: ["a1", "b1", "c1"], edges: ["a1-b1", "b1-c1", "a1-c1"], start: { x: ["a1"], o: ["b1"] } });
  await sees(await web.visit(link("learn", { variant })), "There is no trap");
  await sees(await web.visit(`#learn?variant=${TOO_LARGE}`), "too large to solve here");
});

test("a loss from a lost start is called forced, and a square is not called a line", async () => {
  await sees(await web.visit(link("play", { opponent: "person", position: "oxo.x o", moves: ["a3a1"] })), "Red's loss was forced");
  const square = ["a1", "e5", "a2", "e3", "b1", "c5", "b2"];
  await sees(await web.visit(link("play", { variant: "teeko", opponent: "person", moves: square })), "Red wins: Red has a square.");
});
