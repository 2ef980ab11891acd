// Every view in each of its main states, for axe-core and for pictures. Each gives its page.

import { RED_IS_TRAPPED, link, move, openTable, playOut, press, recordsFile, sees, settles } from "./support.js";

const scene = (address, text, then = () => {}) => async (web, options) => {
  const page = await web.visit(address, options);
  await sees(page, text);
  await then(page, web);
  await settles(page);
  return page;
};
const lost = link("play", { opponent: "easy", side: "x", moves: RED_IS_TRAPPED });

async function openRecords(page) {
  const trapped = { moves: RED_IS_TRAPPED, result: "p2win" };
  const late = { x: "Cy", o: "Ada", moves: [], result: "p2win", reason: "time", detail: "no move in 1.2 s" };
  await page.getByLabel("Open games.jsonl").setInputFiles(recordsFile({ x: "Ada", o: "Bo" }, { x: "Bo", o: "Ada", ...trapped }, { x: "Cy", o: "Bo" }, late));
  await sees(page, "4 games, page 1");
}

export const SCENES = {
  play: scene("#play", "Your move."),
  hints: scene(link("play", { opponent: "person", moves: RED_IS_TRAPPED.slice(0, 4) }), "Red to move.", (page) => page.getByLabel("Hints").check()),
  review: scene(lost, "Show me"),
  explanation: scene(`${lost}&ply=4&why=1`, "Never end your move"),
  captures: scene(link("play", { variant: "kaooa", opponent: "person", moves: ["b1", "a1", "a4", "a1b2"] }), "1 lost"),
  lesson: scene("#learn", "Avoid the trap"),
  friend: scene("#friend?code=2222", "There is no table"),
  invitation: scene("#friend", "Open a table", openTable),
  table: scene("#friend", "Open a table", async (page, web) => {
    const guest = await web.visit((await openTable(page)).link);
    await playOut([page, guest], RED_IS_TRAPPED);
    await sees(page, "Show me");
  }),
  atlas: scene("#atlas", "The whole game, solved"),
  lab: scene("#rules", "on average"),
  editor: scene("#rules?variant=hare-and-hounds", "Change the rules", async (page) => {
    await press(page, "Lines and goals");
    await move(page, "e2");
  }),
  tournament: scene("#tournament", "Open or drop", openRecords),
  replay: scene("#tournament", "Open or drop", async (page) => {
    await openRecords(page);
    await press(page, "Game 2");
    await page.locator("h2:focus").waitFor();
  }),
  trouble: scene("#play?variant=shisma", "could not be opened"),
};
