import assert from "node:assert/strict";
import { once } from "node:events";
import { before, test } from "node:test";
import axe from "axe-core";
import { PHONE, RED_WINS, board, centre, drag, move, overflowsSideways, playOut, point, press, reaches, sees, shows } from "../support.js";
import { examples, page, visitor, write } from "./project.js";

const web = visitor();
const SCRIPT = "node_modules/ponghauki/dist/element.js";
let home;
before(async () => (home = await web.serve()));

/** A page with these elements, whose `sent` collects the details of their moves. */
async function open(elements, options) {
  const listener = `<script>sent = []; addEventListener("move", (event) => sent.push(event.detail))</script>`;
  return web.open(home + write("page.html", page(`${listener}<script type="module" src="${SCRIPT}"></script>${elements}`)), options);
}

const sent = (tab) => tab.evaluate(() => globalThis.sent);
const change = (tab, name, value) => tab.locator("pong-hau-ki").evaluate((element, [name, value]) => element.setAttribute(name, value), [name, value]);

test("the manual's pages play", async () => {
  const [guide, readme] = await Promise.all(examples("html").map((text, index) => web.open(home + write(`${index}.html`, page(text)))));
  await move(guide, "a3b2");
  await reaches(guide, 2);
  assert.deepEqual(guide.printed, ["x a3b2", "o a1a3"]);
  await move(readme, "b2");
  await reaches(readme, 2);
});

test("two people play to the end, with an event for each move", async () => {
  const tab = await open('<pong-hau-ki level="person"></pong-hau-ki>');
  await playOut([tab], RED_WINS);
  await sees(tab, "Red wins: Blue cannot move.");
  const events = await sent(tab);
  assert.deepEqual(events[0], { move: "a3b2", side: "x", moves: ["a3b2"], position: ".xxoo o 1", outcome: null });
  assert.deepEqual([events.map((it) => it.move), events.at(-1).outcome], [RED_WINS, { winner: "x", reason: "blocked" }]);
  await press(tab, "Undo");
  await reaches(tab, 6);
  assert.deepEqual(await tab.locator("pong-hau-ki").evaluate((element) => element.moves), RED_WINS.slice(0, -1));
  await press(tab, "New game");
  await reaches(tab, 0);
  assert.equal((await sent(tab)).length, RED_WINS.length);
});

test("perfect takes its win, and changed attributes apply at once", async () => {
  const tab = await open('<pong-hau-ki level="Perfect" position="xo.xo x" side="o"></pong-hau-ki>');
  await sees(tab, "Red wins");
  assert.deepEqual((await sent(tab)).map((it) => it.move), ["a3b2"]);
  await change(tab, "side", "x");
  await change(tab, "position", "");
  await change(tab, "variant", "tic-tac-toe");
  await move(tab, "b2");
  await reaches(tab, 2);
  await change(tab, "level", "person");
  await playOut([tab], [await tab.locator("[data-offer]").first().getAttribute("data-point")], 2);
  await sees(tab, "Blue to move.");
});

test("the keyboard and dragging move stones, and Undo keeps the focus inside", async () => {
  const tab = await open('<pong-hau-ki level="perfect"></pong-hau-ki>');
  await sees(tab, "Your move.");
  for (const key of ["Tab", "Enter", "Tab", "Tab", "Enter"]) await tab.keyboard.press(key);
  await reaches(tab, 2);
  assert.match(await tab.getByRole("status").innerText(), /Blue played a1 to a3/);
  await tab.getByRole("button", { name: "Undo" }).press("Enter");
  await reaches(tab, 0);
  await tab.locator("[data-offer]:focus").waitFor();
  await drag(tab, await centre(tab, "c3"), await centre(tab, "b2"));
  await reaches(tab, 2);
});

test("a variant file's passes and mills can be played, and its name stays text", async () => {
  const variant = { name: "<img src=x onerror=alert(1)>", points: ["a1", "b1", "c1", "a2", "b2"], edges: ["a1-b1"], mills: ["a1-b1"], hand: 2, may_pass: true };
  const tab = await open('<pong-hau-ki level="person"></pong-hau-ki>');
  await change(tab, "variant", JSON.stringify(variant));
  await sees(tab, variant.name);
  await playOut([tab], ["a1", "c1", "b1c1"]);
  await press(tab, "Pass");
  await reaches(tab, 4);
  assert.deepEqual([(await sent(tab)).map((it) => it.move), await tab.locator("img").count()], [["a1", "c1", "b1xc1", "pass"], 0]);
});

test("a mistake is shown and sent, and mending it brings the board", async () => {
  const tab = await open('<pong-hau-ki onerror="console.log(event.message)" variant="clasic"></pong-hau-ki>');
  for (const [name, wrong, cause] of [["variant", "clasic", /nearest built-in game is classic/], ["level", "best", /best/], ["side", "red", /no side "red"/], ["position", "xxx", /position/]]) {
    await change(tab, name, wrong);
    assert.match(await tab.getByRole("alert").innerText(), cause);
    assert.match(tab.printed.at(-1), cause);
    await change(tab, name, "");
    await shows(tab, "xx.oo x 0");
  }
});

test("a failed download can be tried again", async () => {
  const tab = await open("");
  await tab.route("**/*.wasm", (request) => request.fulfill({ status: 503 }), { times: 1 });
  await tab.evaluate(() => document.body.append(document.createElement("pong-hau-ki")));
  await sees(tab, "answered 503");
  await press(tab, "Try again");
  await sees(tab, "Your move.");
});

test("it thinks in a Worker, which ends when it leaves the page, and goes on when it is back", async () => {
  const tab = await open('<pong-hau-ki variant="nine-mens-morris" level="perfect"></pong-hau-ki>');
  await sees(tab, "Your move.");
  const [worker, element] = [tab.workers()[0], await tab.locator("pong-hau-ki").elementHandle()];
  const closed = once(worker, "close");
  await element.evaluate((it) => it.addEventListener("move", () => setTimeout(() => it.remove()), { once: true }));
  await move(tab, "d2");
  await closed;
  await element.evaluate((it) => document.body.append(it));
  await reaches(tab, 2);
  assert.equal((await sent(tab)).length, 2);
});

test("a listener may begin a new game, and boards keep apart", async () => {
  const tab = await open('<pong-hau-ki id="one"></pong-hau-ki><pong-hau-ki id="two" level="person"></pong-hau-ki>');
  const [one, two] = [tab.locator("#one"), tab.locator("#two")];
  await one.evaluate((it) => it.addEventListener("move", () => it.reset(), { once: true }));
  await move(two, "c3b2");
  await reaches(two, 1);
  await move(one, "a3b2");
  await move(one, "c3b2");
  await reaches(one, 2);
  assert.deepEqual((await sent(tab)).map((it) => it.moves.join()), ["c3b2", "a3b2", "c3b2", "c3b2,c1c3"]);
});

test("it loads from another site, under the policy that the manual names", async () => {
  const other = await web.serve({ "access-control-allow-origin": "*" });
  write("strict.html", page(`<script type="module" src="${other}${SCRIPT}"></script><pong-hau-ki></pong-hau-ki>`));
  const under = async (policy) => web.open(`${await web.serve({ "content-security-policy": `default-src ${other} 'wasm-unsafe-eval'; ${policy}` })}strict.html`);
  const tab = await under("worker-src blob:");
  await move(tab, "a3b2");
  await reaches(tab, 2);
  await sees(await under(""), "must allow blob: workers");
});

test("the page's styles do not reach it", async () => {
  const picture = async (styles) => {
    const tab = await open(`<style>h1 { display: none } body { margin: 0 } ${styles}</style><pong-hau-ki></pong-hau-ki>`, { reducedMotion: "reduce" });
    await sees(tab, "Your move.");
    return tab.locator("pong-hau-ki").screenshot();
  };
  const styles = "html { font: italic 10px/3 monospace; color: red; letter-spacing: 2px; text-align: right; --side: lime; --x: lime } button { display: none }";
  assert.ok((await picture(styles)).equals(await picture("")));
});

test("axe-core finds nothing, wide and light or narrow and dark", async () => {
  const large = JSON.stringify(board("boards/ring-26-2"));
  const tab = await open(`<pong-hau-ki></pong-hau-ki><pong-hau-ki variant="kaooa" theme="dark"></pong-hau-ki><pong-hau-ki variant='${large}'></pong-hau-ki><pong-hau-ki level="best"></pong-hau-ki>`, { ...PHONE, reducedMotion: "reduce" });
  await Promise.all([tab.locator(".board").nth(2).waitFor(), tab.getByRole("alert").waitFor()]);
  await point(tab, "a3").first().tap();
  await tab.locator("summary").first().tap();
  await tab.evaluate(axe.source);
  for (const [colorScheme, width] of [["light", 1280], ["dark", 320]]) {
    await tab.emulateMedia({ colorScheme });
    await tab.setViewportSize({ width, height: 720 });
    const { violations } = await tab.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`), [], colorScheme);
    assert.ok(!(await overflowsSideways(tab)));
  }
});
