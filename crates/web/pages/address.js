// The address is the state of a view. All of it follows the `#`, so a shared variant is in no server's log.

/** @import { About } from "./types.js" */
import { tabMemory } from "./memory.js";

/** @typedef {Record<string, string | undefined>} Query */
/** @typedef {{scroll?: number, undo?: string[], isOver?: boolean}} Notes  What belongs to this tab, and not in a link. */
/** @typedef {{view: string, query: Query, notes: Notes}} Visit  The last one to a view of a game. */

const MOST_VISITS = 40;
const THIS_COMPUTER = /^((.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * @param {string} view
 * @param {Query} query  Empty values are left out.
 * @param {string} base
 */
export function linkTo(view, query = {}, base = location.href) {
  const text = new URLSearchParams(Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : []))).toString();
  return new URL(`#${view}${text && "?"}${text}`, base).href;
}

/** @param {string} link */
export function readLink(link) {
  const [view = "", ...query] = (link.split("#")[1] ?? "").split("?");
  return { view, query: /** @type {Query} */ (Object.fromEntries(new URLSearchParams(query.join("?")))) };
}

/** @param {string} link */
export function isOnlyLocal(link) {
  return THIS_COMPUTER.test(new URL(link).hostname);
}

/**
 * The addresses of this page for other people, the likeliest first.
 * @param {About} about
 */
export function sharedBases({ outward_urls: outward }) {
  return isOnlyLocal(location.href) && outward.length > 0 ? outward : [location.origin + location.pathname];
}

/** @returns {Visit[]} */
function visits() {
  return tabMemory.recall("visits", []);
}

/**
 * @param {string} view
 * @param {string | undefined} variant
 * @returns {(visit: Visit) => boolean}
 */
function isOf(view, variant) {
  return (visit) => visit.view === view && visit.query.variant === variant;
}

/**
 * Leads back to what this tab was doing in a view of a game.
 * @param {string} view
 * @param {string} [variant]
 */
export function lastLink(view, variant) {
  return linkTo(view, visits().find(isOf(view, variant))?.query ?? { variant });
}

/**
 * Leads to the game that this tab has going under these rules, or else to a new one.
 * @param {string} variant
 */
export function playLink(variant) {
  return visits().find(isOf("play", variant))?.notes.isOver ? linkTo("play", { variant }) : lastLink("play", variant);
}

/** The address that the page last took up or wrote. */
let knownLink = "";

/** @param {() => void} show  Called now, and whenever the visitor goes to another address. */
export function followAddress(show) {
  const follow = () => {
    knownLink = location.href;
    show();
  };
  addEventListener("hashchange", follow);
  follow();
}

/** The address of the view on show. It tells of each `change`. */
export class Address extends EventTarget {
  /** @type {Visit | null} */
  #saved = null;
  #signal;

  /**
   * @param {string} view
   * @param {Query} query
   * @param {AbortSignal} signal  After it, the address belongs to another view.
   */
  constructor(view, query, signal) {
    super();
    this.view = view;
    this.query = query;
    this.#signal = signal;
    /** @type {Notes} */
    this.notes = visits().find(isOf(view, query.variant))?.notes ?? {};
  }

  /**
   * @param {Query} changes
   * @param {{keepOld?: boolean}} options  Whether Back leads to the address as it was.
   */
  update(changes, { keepOld = false } = {}) {
    this.#signal.throwIfAborted();
    this.query = { ...this.query, ...changes };
    const link = linkTo(this.view, this.query);
    this.#save();
    this.dispatchEvent(new Event("change"));
    // `hashchange` comes a moment after the visitor has left, and writing meanwhile would bring them back.
    if (location.href !== knownLink) return;
    try {
      const isNew = keepOld && link !== location.href;
      if (isNew) history.replaceState({ isVisited: true, scroll: scrollY }, "");
      history[isNew ? "pushState" : "replaceState"]({ isVisited: true }, "", link);
      knownLink = location.href;
    } catch {
      // Safari refuses a burst of changes, as from a held key. The next one catches up.
    }
  }

  /** @param {Notes} notes */
  note(notes) {
    this.notes = { ...this.notes, ...notes };
    if (this.#saved) this.#save();
  }

  #save() {
    const { view, query, notes } = this;
    const outdated = [query, this.#saved?.query ?? query].map(({ variant }) => isOf(view, variant));
    const others = visits().filter((visit) => !outdated.some((is) => is(visit)));
    this.#saved = { view, query, notes };
    tabMemory.remember("visits", [this.#saved, ...others].slice(0, MOST_VISITS));
  }
}
