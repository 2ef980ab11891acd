import assert from "node:assert/strict";
import { test } from "node:test";
import { launchFirefox, move, reaches } from "../support.js";
import { examples, page, visitor, write } from "./project.js";

const web = visitor(launchFirefox);

test("the guide's page plays in Firefox", async () => {
  const tab = await web.open((await web.serve()) + write("firefox.html", page(examples("html")[0])));
  await move(tab, "a3b2");
  await reaches(tab, 2);
  assert.deepEqual(await tab.evaluate(() => document.querySelector("pong-hau-ki").moves), ["a3b2", "a1a3"]);
});
