// Showing the view that the address names.

/** @import { Query } from "./address.js" */
/** @import { About, Context } from "./types.js" */
import { Address, followAddress, linkTo, readLink } from "./address.js";
import { call, fetchRules, isRefusal, newestOnly } from "./api.js";
import { ignoreDoubleClicks, intro } from "./controls.js";
import { fill, html } from "./dom.js";
import { keepFocusIn } from "./focus.js";
import { Masthead, offerThemes } from "./masthead.js";
import { attempt } from "./trouble.js";
import { atlasView } from "./views/atlas.js";
import { friendView } from "./views/friend.js";
import { learnView } from "./views/learn.js";
import { lastGame, playView } from "./views/play.js";
import { rulesView } from "./views/rules.js";
import { tournamentView } from "./views/tournament.js";

/** @type {Map<string, (context: Context) => HTMLElement | Promise<HTMLElement>>} */
const VIEWS = new Map(
  Object.entries({ play: playView, learn: learnView, friend: friendView, atlas: atlasView, rules: rulesView, tournament: tournamentView }),
);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const nextView = newestOnly(new AbortController().signal);

/**
 * @param {About} about
 * @param {Masthead} masthead
 * @param {string} view
 * @param {Query} query
 * @param {AbortSignal} signal
 */
async function open(about, masthead, view, query, signal) {
  const address = new Address(view, query, signal);
  const scroll = history.state?.isVisited ? (history.state.scroll ?? address.notes.scroll ?? 0) : 0;
  address.addEventListener("change", () => masthead.showSection(view));
  // A tournament is of no game in the menu, which therefore stays as it is.
  const variant = (view === "tournament" ? masthead.variant : query.variant) ?? about.rules.variant;
  const rules = variant === about.rules.variant ? about.rules : await fetchRules(variant, signal);
  masthead.showGame(rules);
  const shown = await VIEWS.get(view)?.({ about, rules, adopt: (rules) => masthead.showGame(rules), address, scroll, signal });
  signal.throwIfAborted();
  fill(main, shown);
  scrollTo(0, scroll);
  const noteScroll = () => address.note({ scroll: scrollY });
  signal.addEventListener("abort", noteScroll);
  addEventListener("pagehide", noteScroll, { signal });
}

/**
 * @param {About} about
 * @param {Masthead} masthead
 */
async function show(about, masthead) {
  const [signal, link] = [nextView(), readLink(location.href)];
  const view = VIEWS.has(link.view) ? link.view : "play";
  const isEntrance = view === "play" && Object.keys(link.query).length === 0;
  masthead.showSection(view);
  // The old view stays in sight meanwhile, but it is no longer in force.
  main.inert = true;
  try {
    await open(about, masthead, view, isEntrance ? lastGame(about) : link.query, signal).catch((error) => {
      // A remembered game that the server no longer takes must not bar the way to a new one.
      if (!isEntrance || !isRefusal(error, "bad-input")) throw error;
      return open(about, masthead, view, {}, signal);
    });
  } catch (error) {
    signal.throwIfAborted();
    masthead.showGame(about.rules);
    const home = html("a", { href: linkTo("play", { variant: about.rules.variant }) }, `Play ${about.rules.title}`);
    fill(main, intro("This page could not be opened", html("p", {}, home)));
    throw error;
  } finally {
    if (!signal.aborted) main.inert = false;
  }
  /** @type {HTMLElement | null} */ (main.querySelector("[autofocus]"))?.focus();
}

history.scrollRestoration = "manual";
offerThemes();
ignoreDoubleClicks();
keepFocusIn(main);
attempt(async () => {
  /** @type {About} */
  const about = await call("server");
  const masthead = new Masthead(about);
  followAddress(() => attempt(() => show(about, masthead)));
});
