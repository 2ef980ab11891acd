import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BINARY, RED_IS_TRAPPED, REPOSITORY, board, run } from "../support.js";
import { PROJECT, examples, node, promised, write } from "./project.js";

const installed = join(PROJECT, "node_modules/ponghauki");
const ponghauki = await import(pathToFileURL(join(PROJECT, write("library.js", 'export * from "ponghauki";'))));
const { Game, IllegalMoveError, Player, Table, Variant, init, levels, variants } = ponghauki;
await init();

const command = (...args) => JSON.parse(run(...args, "--json"));

test("the manual's examples print what they say", () => {
  assert.equal(examples("js").length, 3);
  for (const example of examples("js")) assert.deepEqual(node(write("example.js", example)).trim().split("\n"), promised(example));
});

test("the package has the site's engine, its version, a licence and no dependencies", () => {
  const built = resolve(BINARY, "../../wasm32-unknown-unknown/wasm/ponghauki_wasm.wasm");
  assert.ok(readFileSync(join(installed, "dist/ponghauki.wasm")).equals(readFileSync(built)));
  const { version, dependencies } = JSON.parse(readFileSync(join(installed, "package.json")));
  assert.deepEqual([`ponghauki ${version}\n`, dependencies], [run("--version"), undefined]);
  assert.deepEqual(readdirSync(join(installed, "dist")), ["LICENSE", "element.d.ts", "element.js", "index.d.ts", "index.js", "ponghauki.wasm"]);
});

test("the types take the examples, and refuse mistakes", () => {
  const mistakes = `
    import { Game, Player, Table, type Frame, type Value } from "ponghauki";
    import "ponghauki/element";
    const game = new Game();
    const [value, frame]: [Value, Frame] = [new Table().value(game), game.frame];
    const element = document.querySelector("pong-hau-ki");
    element?.addEventListener("move", ({ detail }) => detail.outcome?.winner === "x" && element.reset());
    // @ts-expect-error
    game.hand("red");
    // @ts-expect-error
    game.frame.legal[0].touches.push(1);
    // @ts-expect-error
    new Player().choose(game, { second: 1 });
    // @ts-expect-error
    element?.addEventListener("move", ({ detail }) => detail.mover);
    // @ts-expect-error
    new Table().summary().start.value === "won";`;
  const files = [...examples("js"), mistakes].map((text, index) => write(`typed/${index}.ts`, text));
  for (const [module, resolution] of [["nodenext", "nodenext"], ["esnext", "bundler"]]) {
    node("node_modules/typescript/bin/tsc", "--noEmit", "--strict", "--target", "es2022", "--module", module, "--moduleResolution", resolution, ...files);
  }
});

test("the classes have Python's members, but for files and learning", () => {
  const stubs = readFileSync(join(REPOSITORY, "crates/python/ponghauki/_native.pyi"), "utf8");
  const missing = ["Variant", "Game", "Table", "Player"].flatMap((name) => {
    const members = [...stubs.match(new RegExp(`^class ${name}:\n(.*?)\n\n`, "ms"))[1].matchAll(/def ([a-z]\w*)/g)].map((found) => found[1]);
    return members.filter((member) => !(member.replace(/_(.)/g, (_, letter) => letter.toUpperCase()) in ponghauki[name].prototype));
  });
  assert.deepEqual(missing, ["all_moves", "measure", "save"]);
});

test("a game is played, copied, stored and taken back", () => {
  const game = new Game(undefined, undefined, RED_IS_TRAPPED.slice(0, -1));
  const [twin, stored] = [game.copy(), JSON.parse(JSON.stringify(game))];
  game.push("A3A1");
  assert.deepEqual([game.outcome(), game.legalMoves, game.moveStack, game.board, game.turn], [{ winner: "o", reason: "blocked" }, [], RED_IS_TRAPPED, ".xoox", "x"]);
  assert.deepEqual([twin.isGameOver(), twin.outcome()], [false, null]);
  assert.equal(game.pop(), "a3a1");
  assert.deepEqual(game.frame, new Game(stored.variant, stored.position, stored.moves).frame);
  game.frame.legal.length = game.moveStack.length = 0;
  assert.deepEqual([game.legalMoves, game.moveStack], [twin.legalMoves, twin.moveStack]);
  game.reset();
  assert.deepEqual([game.fen(), new Game("achi", undefined, ["b2"]).hand("x")], ["xx.oo x 0", 3]);
});

test("variants come from names, objects, text and keywords", () => {
  const rules = new Variant("classic", { arrow: ["x:a3-c3", "x:c3-a3"], mayPass: true, maxPlies: 8, place: false, cut: undefined });
  for (const source of [rules, rules.toDict(), JSON.stringify(rules.toDict())]) assert.deepEqual(new Game(source, "x.xoo x").legalMoves, ["a3c3", "b2c3", "pass"]);
  assert.deepEqual(new Game(rules.edit({ mayPass: false }), "x.xoo x").legalMoves, ["a3c3", "b2c3"]);
  assert.equal(new Variant("classic", { join: "a3-c3" }).name, "classic --join a3-c3");
  assert.deepEqual([...rules.points.keys()], rules.drawing.points.map(({ name }) => name));
  const numbered = new Variant({ points: [3, 1, 2], edges: ["3-1", "1-2"], start: { x: [3], o: [2] } });
  assert.deepEqual([...numbered.points.keys()], ["3", "1", "2"]);
});

test("every built-in game has the command line's moves, and can be drawn", () => {
  assert.deepEqual([variants()[0], variants().toSorted()], ["classic", command("variants").variants.map(({ name }) => name).sort()]);
  for (const name of variants()) {
    const game = new Game(name);
    const count = (depth) => (depth === 0 ? 1 : game.legalMoves.reduce((sum, move) => (game.push(move), (sum += count(depth - 1)), game.pop(), sum), 0));
    assert.equal(count(2), command("perft", "2", "--variant", name).nodes, name);
    assert.match(game.svg(), /^<svg xmlns.*<\/svg>\s*$/s);
  }
});

test("values are the command line's, with the history", () => {
  for (const name of ["classic", "mu-torere", "tic-tac-toe", "hare-and-hounds"]) {
    const [table, game, player, solved] = [new Table(name), new Game(name), new Player("random", { seed: 5 }), command("solve", "--variant", name)];
    for (const [key, figures] of Object.entries(table.summary())) assert.deepEqual(figures, solved[key], `${name} ${key}`);
    assert.deepEqual(table.counts, solved.positions);
    while (game.moveStack.length < 5 && !game.isGameOver()) {
      game.push(player.choose(game));
      const { value, plies, moves } = command("analyze", "--variant", name, "--moves", game.moveStack.join(" "));
      assert.deepEqual(table.value(game), { result: value, plies, proven: true });
      const expected = new Map(moves.map(({ move, value, plies }) => [move, { result: value, plies, proven: true }]));
      assert.deepEqual([table.moveValues(game), [...table.moveValues(game).values()]], [expected, [...expected.values()]]);
    }
  }
});

test("a large solve reports its progress, and serves a player", () => {
  const shares = [];
  const table = new Table("teeko", { onProgress: (share) => shares.push(share) });
  assert.ok(shares.length > 1 && shares.every((share) => share >= 0 && share <= 1));
  const game = new Game("teeko");
  const values = table.moveValues(game);
  assert.equal(values.get(new Player("perfect", { table }).choose(game)).result, table.value(game).result);
});

test("a seed repeats a level's play, a policy sums to 1, and a game too large is searched", () => {
  const play = (seed) => {
    const [game, player] = [new Game("achi"), new Player("easy", { seed })];
    while (!game.isGameOver()) game.push(player.choose(game));
    return game.moveStack.join();
  };
  assert.equal(play(1), play(1));
  assert.ok(new Set([1, 2, 3, 4].map(play)).size > 1 && new Set(Array.from({ length: 20 }, () => play())).size > 1);
  const trap = new Game("classic", "xo.xo x");
  for (const level of levels()) assert.ok(Math.abs([...new Player(level).policy(trap).values()].reduce((a, b) => a + b) - 1) < 1e-9, level);
  assert.deepEqual([new Player().level, new Player("perfect").policy(trap).get("a3b2")], ["trapper", 1]);
  const large = new Game("nine-mens-morris");
  for (const limits of [{ depth: 2 }, { nodes: 500 }, { seconds: 0.01 }]) assert.ok(large.legalMoves.includes(new Player("perfect").choose(large, limits)));
});

test("bad input names its cause, and changes nothing", () => {
  const [game, over] = [new Game(), new Game("classic", undefined, RED_IS_TRAPPED)];
  for (const move of ["a3c3", "", "a3b2 a1a3"]) assert.throws(() => game.push(move), IllegalMoveError);
  const mistakes = [
    [() => game.push(7), /a move is text/],
    [() => new Game("classic", undefined, "a3b2"), /are an array/],
    [() => game.pop(), /no move has been played/],
    [() => game.hand("red"), /"red" is no side/],
    [() => new Game("clasic"), /the nearest built-in game is classic/],
    [() => new Game("classic", "xxx"), /position/],
    [() => new Variant({ ...board("boards/ring-26-2"), mizere: true }), /the nearest known one is "misere"/],
    [() => new Variant("classic", { jion: "a3-c3" }), /there is no edit "jion"/],
    [() => new Variant("classic", { join: "a3-z9" }), /z9/],
    [() => new Player("best"), /best/],
    [() => new Player("easy", { sead: 1 }), /^Error: unknown key "sead"; the nearest known one is "seed"/],
    [() => new Player("easy", { seed: -1 }), /seed/],
    [() => new Player().choose(game, { second: 1 }), /the nearest known one is "seconds"/],
    [() => new Player().choose(game, { seconds: -1 }), /seconds must be 0 or more/],
    [() => new Player().choose(over), /the game is over/],
    [() => new Table("achi").value(game), /other rules/],
    [() => new Table("nine-mens-morris", { memory: 1e6 }), /budget/],
  ];
  for (const [mistake, cause] of mistakes) assert.throws(mistake, cause);
  assert.equal(game.fen(), "xx.oo x 0");
});

test("the engine must be loaded, from anywhere, and also by require", () => {
  const script = `
    import("ponghauki").then(async ({ Game, init }) => {
      try { new Game(); } catch ({ message }) { console.log(message); }
      await init("missing.wasm").catch(({ message }) => console.log(message));
      await init(require.resolve("ponghauki/ponghauki.wasm"));
      console.log(new Game().fen());
    });`;
  assert.match(node(write("loading.cjs", script)), /^the engine is not loaded.*\nthe engine could not be loaded from missing.wasm.*\nxx.oo x 0\n$/);
});
