// <pong-hau-ki>: the pages' board, with an engine behind it.

/** @import { Frame, Rules, Side } from "../../../web/pages/types.js" */
/** @import { Outcome } from "./game.js" */
import { REPLY_DELAY_MS, Stage, howToMove } from "../../../web/pages/board/stage.js";
import { fill, html, set } from "../../../web/pages/dom.js";
import { keepFocusIn } from "../../../web/pages/focus.js";
import { COLOUR, capital, other, sentence } from "../../../web/pages/words.js";
import { BackgroundEngine } from "./background.js";
import { STYLES } from "./styles.js";

/**
 * The `detail` of a `move` event.
 * @typedef {object} MoveDetail
 * @property {string} move
 * @property {Side} side  Who made it.
 * @property {string[]} moves  All so far, this one included.
 * @property {string} position  After it.
 * @property {Outcome | null} outcome
 */

/** The level at which two people share the board. */
const PERSON = "person";
const THINKING_SECONDS = 0.5;

export class PongHauKi extends HTMLElement {
  static observedAttributes = ["variant", "position", "level", "side", "theme"];

  #root = html("div", { class: "root", role: "group", lang: "en" });
  #engine = new BackgroundEngine();
  /** Aborted when what is being done is no longer wanted. */
  #work = new AbortController();
  /** Unless the rules are yet to be read. @type {Stage | undefined} */
  #stage;
  /** @type {string[]} */
  #moves = [];
  /** How many of the moves Undo leaves, if a person has made any. @type {number | undefined} */
  #undone;
  #newGame = html("button", { type: "button", click: () => this.reset() }, "New game");
  #undo = html("button", { type: "button", click: () => this.#show(this.#moves.slice(0, this.#undone)) }, "Undo");

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [STYLES];
    shadow.append(this.#root);
    keepFocusIn(this.#root);
  }

  /** The moves so far. */
  get moves() {
    return [...this.#moves];
  }

  /** Begins a new game. */
  reset() {
    this.#show([]);
  }

  connectedCallback() {
    this.#show(this.#moves);
  }

  disconnectedCallback() {
    this.#work.abort();
    this.#engine.close();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (name === "theme") set(this.#root, { "data-theme": value ?? undefined });
    if (name === "theme" || value === before) return;
    if (name === "variant") this.#stage = undefined;
    this.#show(name === "variant" || name === "position" ? [] : this.#moves);
  }

  /**
   * Drops any other work, and shows the game after these moves.
   * @param {string[]} moves
   * @param {string} [move]  One more, which a person has just made.
   */
  #show(moves, move) {
    this.#work.abort();
    this.#moves = moves;
    if (!this.isConnected) return;
    const { signal } = (this.#work = new AbortController());
    this.#stage?.freeze();
    this.#play(move, signal).catch((error) => signal.aborted || this.#fail(error));
  }

  /**
   * Goes on until a person is to move or the game is over.
   * @param {string | undefined} move
   * @param {AbortSignal} signal
   */
  async #play(move, signal) {
    /** @type {(route: string, body: object) => Promise<any>} */
    const call = (route, body) => this.#engine.call(route, body, signal);
    const [variant, position] = ["variant", "position"].map((name) => this.getAttribute(name)?.trim() || undefined);
    const [asked, side] = ["level", "side"].map((name) => this.getAttribute(name)?.trim().toLowerCase() || undefined);
    if (!this.#stage) fill(this.#root, html("p", { class: "loading" }, "Loading the board…"));
    /** @type {string} */
    const level = asked === PERSON ? PERSON : await call("package/level", { level: asked });
    if (side && side !== "x" && side !== "o") throw new Error(`there is no side "${side}"; use "x" or "o"`);
    const stage = (this.#stage ??= this.#build(await call("rules", { variant })));

    for (;;) {
      /** @type {[string[], Frame]} */
      const [moves, frame] = await call("package/frame", { variant, position, moves: [...this.#moves, ...(move ? [move] : [])] });
      const first = moves.length % 2 === 0 ? frame.turn : other(frame.turn);
      /** @param {Side} mover */
      const isPerson = (mover) => level === PERSON || mover === (side ?? first);
      const [isEngines, undone] = [!frame.outcome && !isPerson(frame.turn), moves.length - (isPerson(other(frame.turn)) ? 1 : 2)];
      [this.#moves, this.#undone, this.#undo.disabled] = [moves, undone, undone < 0];
      this.#newGame.classList.toggle("primary", frame.outcome !== null);
      stage.name((mover) => (level === PERSON ? "" : isPerson(mover) ? "You" : capital(level)));
      stage.show(frame, {
        status: frame.outcome || level === PERSON ? undefined : isEngines ? `${COLOUR[frame.turn]} is thinking…` : "Your move.",
        caption: !isEngines && undone < 0 && howToMove(frame),
        onMove: isEngines ? undefined : (step) => this.#show(moves, step.move),
      });
      if (move) this.#announce(move, moves, frame);
      if (!isEngines) return;
      const pause = new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS));
      [move] = await Promise.all([call("package/choose", { player: { level }, game: { variant, position, moves }, seconds: THINKING_SECONDS }), pause]);
    }
  }

  /** @param {Rules} rules */
  #build(rules) {
    const stage = new Stage(rules, html("p", { class: "title" }, rules.title));
    const inWords = html("ol", { class: "summary" }, ...rules.summary.map((line) => html("li", {}, line)));
    stage.actions.append(this.#newGame, this.#undo);
    fill(set(this.#root, { "aria-label": rules.title }), stage.withCards(html("details", {}, html("summary", {}, "Rules"), inWords)));
    return stage;
  }

  /**
   * @param {string} move
   * @param {string[]} moves
   * @param {Frame} after
   */
  #announce(move, moves, { turn, position, outcome }) {
    /** @type {MoveDetail} */
    const detail = { move, side: other(turn), moves: [...moves], position, outcome: outcome && { winner: outcome.winner, reason: outcome.reason } };
    this.dispatchEvent(new CustomEvent("move", { detail, bubbles: true, composed: true }));
  }

  /** @param {Error} error */
  #fail(error) {
    this.#stage = undefined;
    const again = html("button", { type: "button", click: () => this.#show(this.#moves) }, "Try again");
    fill(this.#root, html("div", { class: "failure" }, html("p", { role: "alert" }, sentence(error.message)), again, this.#moves.length > 0 && this.#newGame));
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }
}

// A page may include the script once for each board.
if (!customElements.get("pong-hau-ki")) customElements.define("pong-hau-ki", PongHauKi);
