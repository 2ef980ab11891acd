// The WebAssembly module by itself, in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Engine } from "../../crates/wasm/engine.js";
import { RED_IS_TRAPPED, engineBytes, recordsFile, run, site } from "./support.js";

const web = site(() => ({ contexts: () => [], close() {} }));
const module = new WebAssembly.Module(engineBytes());

test("the engine is at most 700 KB compressed", () => {
  assert.ok(gzipSync(engineBytes()).length <= 700_000);
});

test("the engine answers as the server does, in every game that both solve", async () => {
  const engine = new Engine(module);
  const both = async (route, body) => {
    const served = await fetch(`${web.server.api}api/${route}`, { method: "POST", body: body instanceof Uint8Array ? body : JSON.stringify(body) });
    assert.deepEqual(engine.call(route, body), await served.json(), `${route} of ${body.variant}`);
  };
  let compared = 0;
  for (const { name: variant } of engine.call("server").menu.flatMap(({ games }) => games)) {
    const { studied } = await (await fetch(`${web.server.api}api/rules`, { method: "POST", body: JSON.stringify({ variant }) })).json();
    if (!studied) continue;
    for (const route of ["rules", "lesson", "atlas"]) await both(route, { variant });
    await both("game", { variant, level: "perfect", seed: 1 });
    compared++;
  }
  assert.ok(compared >= 8);
  for (const route of ["review", "explain"]) await both(route, { moves: RED_IS_TRAPPED.slice(0, 5) });
  await both("odds", { x: "perfect", o: "random" });
  await both("tournament", recordsFile({ x: "Ada", o: "Bo" }, { x: "Bo", o: "Ada" }).buffer);
});

test("Teeko and Six Men's Morris have the command's values, with progress, and lessons", () => {
  for (const variant of ["teeko", "six-mens-morris"]) {
    const [engine, shares] = [new Engine(module), []];
    const { moves } = engine.call("game", { variant, level: "random", seed: 1 }, (share) => shares.push(share));
    assert.deepEqual([shares.length > 10, shares.at(-1), shares], [true, 1, shares.toSorted((a, b) => a - b)]);
    const { frame, proven } = engine.call("game", { variant, moves }, () => assert.fail("the table was not kept"));
    const native = JSON.parse(run("analyze", "--variant", variant, "--position", frame.position, "--json"));
    const values = (steps) => Object.fromEntries(steps.map(({ move, value, plies }) => [move, [value, plies]]));
    assert.deepEqual([proven, values(frame.legal)], [true, values(native.moves)]);

    const { exercises } = engine.call("lesson", { variant });
    assert.deepEqual(exercises.map(({ task }) => task), ["avoid", "avoid", "avoid", "spring", "spring", "spring"]);
    for (const { task, frame } of exercises) {
      const telling = frame.legal.filter(({ value }) => value === (task === "avoid" ? "loss" : "win"));
      assert.ok(telling.length > 0 && telling.length < frame.legal.length);
    }
  }
});

test("a file is read alike however it was saved", () => {
  const engine = new Engine(module);
  const text = JSON.stringify({ name: "碁 🪨", points: ["a1", "b1", "c1"], edges: ["a1-b1", "b1-c1"], start: { x: ["a1"], o: ["c1"] } }, null, 1);
  const marked = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const saved = [Buffer.from(marked), Buffer.from(marked, "utf16le"), Buffer.from(marked, "utf16le").swap16()];
  for (const bytes of saved) assert.deepEqual(engine.call("rules/file", bytes), engine.call("rules/file", text));
  assert.throws(() => engine.call("rules/file", Buffer.from('{"name": "é"}', "latin1")), /not valid UTF-8/);
});

test("a game too large to solve is searched, and unseeded games differ", () => {
  const engine = new Engine(module);
  assert.equal(engine.call("game", { variant: "nine-mens-morris", level: "hard" }).moves.length, 1);
  const firstMove = () => new Engine(module).call("game", { variant: "nine-mens-morris", level: "random" }).moves[0];
  assert.ok(new Set(Array.from({ length: 12 }, firstMove)).size > 1);
});

test("bad input is refused by its cause, and a call that is broken off spoils no later one", () => {
  const engine = new Engine(module);
  assert.throws(() => engine.call("game", { moves: ["a1b1"] }), { kind: "bad-input", message: /move 1/ });
  assert.throws(() => engine.call("game", "{"), { kind: "bad-input" });
  assert.throws(() => engine.call("atlas", { variant: "nine-mens-morris" }), { kind: "too-large" });
  assert.throws(() => engine.call("chess"), { kind: "not-found" });
  assert.throws(() => engine.call("game", { variant: "teeko" }, () => engine.call("server")), /cannot be called/);
  assert.equal(engine.call("game", { moves: ["a3b2"] }).frame.position, ".xxoo o 1");
});
