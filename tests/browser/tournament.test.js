import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BINARY, RED_IS_TRAPPED, REPOSITORY, TOO_LARGE, hold, press, reaches, recordsFile, run, section, sees, shows, site } from "./support.js";

const web = site();

async function open(file) {
  const page = await web.visit("#tournament");
  await page.getByLabel("Open games.jsonl").setInputFiles(file);
  return page;
}

const rowsOf = (table) => table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

test("the standings of a real match are those that the command gave", async () => {
  const out = join(web.folder, "match");
  const engines = ["random", "easy", "trapper"].flatMap((level) => ["--engine", `level:${level}`]);
  const { standings } = JSON.parse(run("match", "--json", ...engines, "--games", "10", "--seed", "1", "--variant", "shisima", "--out", out));
  const page = await open(join(out, "games.jsonl"));
  await sees(page, "30 games, page 1 of 2");
  await sees(page, "The rank rests on");
  const rows = await rowsOf(page.locator("table").first());
  assert.deepEqual(
    rows.map(([rank, name, rating, , , wins, draws, losses]) => [parseInt(rank), name, Math.round(parseFloat(rating)), wins, draws, losses].map(String)),
    standings.map(({ rank, name, rating, wins, draws, losses }) => [rank, name, Math.round(rating.toFixed(1)), wins, draws, losses].map(String)),
  );
  await press(page, "Next");
  await sees(page, "page 2 of 2");
  await page.getByLabel("Player").selectOption({ label: standings[0].name });
  await sees(page, "20 games, page 1 of 1");
  await page.getByRole("button", { name: /^Game / }).first().click();
  await press(page, "First position");
  await shows(page, "xxx...ooo x 0");
});

test("a game is stepped through with its blunders marked, and names stay text", async () => {
  const [x, o] = ["<img src=x id=intruder>", "Zoë & <b>Bo</b>"];
  const page = await open(recordsFile({ x, o }, { x: o, o: x, moves: ["a3b2"], reason: "<i>time</i>" }));
  await press(page, "Game 1");
  await sees(page, `Game 1: ${x} against ${o}`);
  assert.deepEqual(await page.locator(".moves .blunder").allTextContents(), ["a1c1??", "b2a1??"]);
  await press(page, "Previous move");
  await reaches(page, 6);
  await press(page, "a1c1??");
  await sees(page, "c3c1 would have held the draw");
  await press(page, "Game 2");
  await sees(page, /Red wins: Blue.*<i>time<\/i>/);
  assert.equal(await page.locator("main #intruder, main i, .standings-name b, .entrant b").count(), 0);
  await page.getByLabel("Only games with a blunder").check();
  await sees(page, "1 game, page 1 of 1");
});

test("a bad file is refused with its name and line", async () => {
  const page = await open(recordsFile({ x: "a", o: "b" }, { x: "a", o: "b", moves: ["a1a3"] }));
  await sees(page, /games\.jsonl: Line 2.*a1a3/);
});

test("a wrong file is called that, and what was open stays open", async () => {
  const page = await open(recordsFile({ x: "a", o: "b" }));
  await sees(page, "games.jsonl: 1 game of Pong Hau K'i");
  await page.getByLabel("Open games.jsonl").setInputFiles(join(REPOSITORY, "tests/data/released/run/settings.json"));
  await sees(page, /settings\.json: .*this is not a games\.jsonl/i);
  await sees(page, "games.jsonl: 1 game of Pong Hau K'i");
});

test("a file says that it is loading, and is filtered by one player's losses and own blunders", async () => {
  const page = await web.visit("#tournament");
  const release = await hold(page, "tournament");
  const trapped = { moves: RED_IS_TRAPPED, result: "p2win" };
  const late = { x: "Ada", o: "Bo", moves: [], result: "p2win", reason: "time" };
  await page.getByLabel("Open games.jsonl").setInputFiles(recordsFile({ x: "Ada", o: "Bo", ...trapped }, { x: "Bo", o: "Ada", ...trapped }, late));
  await sees(page, "Reading and judging games.jsonl…");
  release();
  await sees(page, "Blue wins: Red ran out of time.");
  const listed = () => page.locator(".games button").allTextContents();
  await page.getByLabel("Player").selectOption("Ada");
  await page.getByLabel("Only losses").check();
  assert.deepEqual(await listed(), ["Game 1", "Game 3"]);
  await page.getByLabel("Only losses").uncheck();
  await page.getByLabel("Only games with a blunder").check();
  assert.deepEqual(await listed(), ["Game 1"]);
});

test("an open tournament outlasts Back and a reload, and elsewhere its address asks for the file", async () => {
  const page = await open(recordsFile({ x: "Ada", o: "Bo" }, { x: "Cy", o: "Bo" }));
  await page.getByLabel("Player").selectOption("Cy");
  await press(page, "Game 2");
  await press(page, "Previous move");
  await section(page, "Atlas");
  await sees(page, "The whole game, solved");
  for (const comeBack of ["goBack", "reload"]) {
    await page[comeBack]();
    await sees(page, "Game 2: Cy against Bo");
    await sees(page, "1 game, page 1 of 1");
    await reaches(page, 6);
  }
  await sees(await web.visit(page.url()), "This link is about a file named games.jsonl");
});

test("forfeits and games that are not judged are listed as what they are", async () => {
  const illegal = { x: "Ada", o: "Bo", moves: [], result: "p2win", reason: "illegal-move" };
  const neither = { x: "Ada", o: "Cy", moves: [], result: "draw", reason: "no-start" };
  const large = { x: "Bo", o: "Cy", variant: TOO_LARGE, position: "startpos", moves: ["a1"], result: "p1win", reason: "time" };
  const page = await open(recordsFile(illegal, neither, large));
  await sees(page, "1 too large to judge here");
  assert.match(await page.locator(".games li").nth(1).innerText(), /0–0/);
  assert.match(await page.locator(".games li").nth(2).innerText(), /not judged/);
  const listed = () => page.locator(".games button").allTextContents();
  await page.getByLabel("Player").selectOption("Ada");
  await page.getByLabel("Only losses").check();
  assert.deepEqual(await listed(), ["Game 1", "Game 2"]);
  await page.getByLabel("Only games with a blunder").check();
  assert.deepEqual(await listed(), ["Game 1"]);
  await sees(page, "This leaves out 1 game");
});

test("Back from a game, and then a reload, lead to the same place in the list", async () => {
  const page = await open(recordsFile(...Array.from({ length: 20 }, (_, number) => ({ x: `Player ${number}`, o: "Bo" }))));
  await page.getByRole("button", { name: "Game 20" }).scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await press(page, "Game 20");
  await page.locator("h2:focus").waitFor();
  for (const comeBack of ["goBack", "reload"]) {
    await page[comeBack]();
    await page.locator(".stage").waitFor({ state: "detached" });
    await page.waitForFunction((place) => place > 0 && scrollY === place, place);
  }
});

test("a picture is not taken for badly saved text", async () => {
  const page = await open(join(REPOSITORY, "docs/images/play.png"));
  await sees(page, "play.png: ");
  assert.doesNotMatch(await page.locator("#trouble").innerText(), /UTF-8/);
});

test("an unfinished run says so, and a move says how it was found", async () => {
  const out = join(web.folder, "timed");
  run("match", "--engine", `'${BINARY}'`, "--engine", "level:random", "--games", "2", "--seed", "1", "--out", out);
  const [first] = readFileSync(join(out, "games.jsonl"), "utf8").split("\n");
  const page = await open({ name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(first) });
  await sees(page, /unfinished.*1 of 2 games/);
  await page.locator(".games button").click();
  await page.locator('.moves [title*="; took "]').first().waitFor();
});
