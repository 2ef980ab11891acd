import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { move, reaches, sees } from "../support.js";
import { PROJECT, examples, page, promised, visitor, write } from "./project.js";

const web = visitor();

write("app/index.html", page('<pong-hau-ki level="perfect"></pong-hau-ki><script type="module" src="./main.js"></script>'));
write("app/main.js", `
  import "ponghauki/element";
  for (const example of [${examples("js").map((text, index) => `() => import("./${write(`app/${index}.js`, text).slice(4)}")`)}]) await example();
  const worker = new Worker(new URL("./solver.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => document.body.append(\`The worker says \${data}\`);`);
write("app/solver.js", `
  import { Game, Table, init } from "ponghauki";
  init().then(() => postMessage(new Table("achi").value(new Game("achi")).result));`);

async function works(address) {
  const tab = await web.open(address);
  await sees(tab, "The worker says win");
  assert.deepEqual(tab.printed, examples("js").flatMap(promised));
  await move(tab, "a3b2");
  await reaches(tab, 2);
}

for (const [name, settings] of [["vite", {}], ["vite-7", { optimizeDeps: { exclude: ["ponghauki"] } }]]) {
  const vite = () => import(pathToFileURL(join(PROJECT, write(`${name}.js`, `export * from "${name}";`))));
  const config = { root: join(PROJECT, "app"), cacheDir: join(PROJECT, "node_modules", `.${name}`), logLevel: "warn", ...settings };

  test(`${name} serves the examples, the element and a worker of one's own`, async (context) => {
    const server = await (await vite()).createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
    context.after(() => server.close());
    await works((await server.listen()).resolvedUrls.local[0]);
  });

  test(`${name} builds them for any path`, async () => {
    await (await vite()).build({ ...config, base: "./" });
    await works(`${await web.serve()}app/dist/index.html`);
  });
}
