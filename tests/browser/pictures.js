// Takes the pictures of the manual, and the icon of the installed site, from the debug build.

import { join } from "node:path";
import { test } from "node:test";
import { SCENES } from "./scenes.js";
import { REPOSITORY, site } from "./support.js";

const web = site();

test("the pictures are taken", async () => {
  for (const [scene, file, height] of [["explanation", "play.png", 800], ["atlas", "atlas.png", 1000]]) {
    const page = await SCENES[scene](web, { viewport: { width: 1280, height }, reducedMotion: "reduce" });
    await page.screenshot({ path: join(REPOSITORY, "docs/images", file) });
  }
  const icon = await web.visit("icon.svg", { viewport: { width: 512, height: 512 } });
  await icon.screenshot({ path: join(REPOSITORY, "crates/site/pages/icon.png"), omitBackground: true });
});
