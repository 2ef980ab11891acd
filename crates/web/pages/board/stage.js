// A game on show: the players, the board, the status and what can be done next, all within one screen.

/** @import { Child } from "../dom.js" */
/** @import { Frame, Pair, Rules, Side, Step } from "../types.js" */
/** @import { Mark } from "./marks.js" */
import { fill, html, say, svg } from "../dom.js";
import { COLOUR, SIDES, counted, other, spoken } from "../words.js";
import { Board, beginsWith } from "./board.js";
import { marksOf } from "./marks.js";
import { bestFirst, halfway, hintMarks, sayings } from "./moves.js";
import { stoneShape } from "./picture.js";

/**
 * @typedef {object} Scene
 * @property {(step: Step) => unknown} [onMove]  Without it, the board is only to look at.
 * @property {string} [status]  In place of whose turn it is, or of the result.
 * @property {Child} [caption]  What more there is to say. It stands below the buttons, and so never moves them.
 * @property {boolean} [hints]
 * @property {Mark[]} [marks]  In place of those of the frame.
 */

/** A status of more letters may need a third line on a phone. */
const LONG_STATUS = 32;
/** Lets one stone come to rest before the engine moves the next. */
export const REPLY_DELAY_MS = 450;

/**
 * How to make the moves of a frame, for somebody who has made none yet.
 * @param {Frame} frame
 */
export function howToMove({ legal }) {
  if (legal.some(({ from }) => from)) return "Drag a ringed stone to an empty point, or tap the stone and then the point.";
  return legal.some(({ to }) => to) ? "Tap a ringed point to place a stone." : "";
}

export class Stage {
  #board = new Board();
  #players = html("div", { class: "players" });
  #lastMove = html("span", { class: "unseen" });
  #status = html("span", { class: "status" });
  #counter = html("div", { class: "counter" });
  #caption = html("div", { class: "caption", "aria-live": "polite" });
  #panel = html("div", { class: "panel" });
  #pass = html("button", { type: "button", class: "pass", click: () => this.#onPass?.() }, "Pass");
  #stop = html("button", { type: "button", class: "primary", hidden: true, click: () => this.#onStop?.() }, "Stop here");
  #cancel = html("button", { type: "button", hidden: true, click: () => this.#board.letGo() }, "Cancel");
  /** @type {(() => unknown) | undefined} */
  #onPass;
  /** @type {(() => unknown) | undefined} */
  #onStop;
  /** @type {Pair<string>} */
  #names = { x: "", o: "" };
  #frame;
  /** The line of the status, which has room for a button. */
  statusLine = html("div", { class: "status-line" }, html("p", { role: "status" }, this.#lastMove, this.#status), this.#stop, this.#cancel, this.#counter);
  /** The row of buttons below it. */
  actions = html("div", { class: "actions" });
  /** Lies over the board unless it is empty. */
  cover = html("div", { class: "cover" });

  /**
   * @param {Rules} rules
   * @param {HTMLElement} heading
   */
  constructor(rules, heading = html("h1", {}, rules.title)) {
    this.rules = rules;
    this.#frame = rules.start;
    this.#board.draw(rules.drawing);
    fill(this.actions, rules.can_pass && this.#pass);
    const boardArea = html("div", { class: "board-area" }, this.#board.element, this.cover);
    const controls = html("div", { class: "controls" }, this.statusLine, this.actions, this.#caption);
    // On an upright screen the rules lie below the fold, so how to win is also said here.
    const aim = html("p", { class: rules.roles ? "aim roles" : "aim" }, rules.roles && `${rules.roles} `, html("span", {}, rules.summary[1]));
    this.element = html("div", { class: "stage" }, heading, aim, this.#players, boardArea, controls, this.#panel);
  }

  /**
   * The whole view, with these cards beside the board or, on an upright screen, below it.
   * @param {Child[]} cards
   */
  withCards(...cards) {
    fill(this.#panel, ...cards);
    return this.element;
  }

  /** @param {(side: Side) => string} nameOf */
  name(nameOf) {
    this.#names = { x: nameOf("x"), o: nameOf("o") };
    this.#showPlayers();
  }

  /**
   * @param {Frame} frame
   * @param {Scene} scene
   */
  show(frame, { onMove, status, caption, hints, marks = marksOf(frame) } = {}) {
    const [legal, { last, ending, outcome, turn }] = [onMove ? frame.legal : [], (this.#frame = frame)];
    const steps = (hints ? bestFirst(legal) : legal).flatMap((step) => [step, ...(step.other_ways ?? []).map((way) => ({ ...step, ...way }))]);
    /** @type {(step: Step | undefined) => string} */
    const worth = (step) => (hints && step?.label ? ` (${step.label})` : "");
    const passed = last && !last.to && !outcome ? `${COLOUR[other(turn)]} passed. ` : "";

    /** @type {(pressed: string[], aim: string | null) => void} */
    const onProgress = (pressed, aim) => {
      const open = steps.filter(({ touches }) => touches.length > 0 && beginsWith(touches, pressed));
      const half = halfway(frame, open, pressed, this.rules.drawing);
      this.#board.picture.place(half?.position ?? frame.position);
      this.#board.picture.mark([...(half ? [] : marks), ...(hints ? hintMarks(open, half ? pressed : pressed.slice(0, 1), steps) : [])]);
      const stop = half?.stop;
      this.#onStop = stop && (() => onMove?.(stop));
      say(this.#stop, `Stop here${worth(stop)}`);
      [this.#stop.hidden, this.#cancel.hidden, this.#counter.hidden] = [!stop, !half, Boolean(half)];
      say(this.#status, aim ? `Which stone goes to ${aim}?` : half?.asks ?? passed + (status ?? ending ?? `${COLOUR[turn]} to move.`));
      this.statusLine.classList.toggle("long", (this.#status.textContent ?? "").length > LONG_STATUS);
    };
    const options = steps.filter(({ to }) => to).map((step) => ({ path: step.touches, says: sayings(step).map((it) => it + worth(step)), take: () => onMove?.(step) }));
    if (frame.position !== this.#board.element.dataset.position) this.#board.freeze();
    this.#board.show(frame.position, { options, onProgress, draggable: true, shortcuts: true });

    const pass = steps.find(({ to }) => !to);
    this.#onPass = pass && (() => onMove?.(pass));
    this.#pass.disabled = !pass;
    this.#pass.classList.toggle("primary", steps.length === 1 && steps[0] === pass);
    say(this.#pass, `Pass${worth(pass)}`);

    say(this.#lastMove, last?.to ? `${COLOUR[other(turn)]} played ${spoken(last)}. ` : "");
    if (caption instanceof Node) fill(this.#caption, caption);
    else say(this.#caption, caption || "");
    this.element.dataset.result = outcome ? (outcome.winner ?? "draw") : "";
    this.#showPlayers();
    this.#showCounters();
  }

  /** Takes no move while one is on its way to the server. */
  freeze() {
    this.#board.freeze();
    this.#pass.disabled = this.#stop.hidden = this.#cancel.hidden = true;
  }

  /** Scrolls the board into sight, unless it is there. */
  reveal() {
    const { top, bottom } = this.#board.element.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) this.element.scrollIntoView();
  }

  #showPlayers() {
    const { turn, outcome, hand, lost } = this.#frame;
    /** @param {Side} side */
    const player = (side) => {
      const stones = [hand[side] > 0 && `${hand[side]} to place`, lost[side] > 0 && `${lost[side]} lost`];
      return html(
        "div",
        { class: `player ${side}${side === (outcome ? outcome.winner : turn) ? " up" : ""}` },
        svg("svg", { class: "icon", viewBox: "-1.1 -1.1 2.2 2.2", "aria-hidden": "true" }, stoneShape(side)),
        html("b", {}, COLOUR[side]),
        html("span", { class: "who" }, this.#names[side]),
        html("span", { class: "hand" }, stones.filter(Boolean).join(", ")),
      );
    };
    fill(this.#players, ...SIDES.map(player));
  }

  #showCounters() {
    const [{ plies, occurrences }, { max_plies: most, repetitions }] = [this.#frame, this.rules];
    /** @type {(text: string, value: number, max: number) => HTMLElement} */
    const meter = (text, value, max) => html("label", {}, text, html("progress", { value, max }));
    fill(
      this.#counter,
      most !== null && meter(`${counted(Math.max(0, most - plies), "move")} until a draw`, plies, most),
      repetitions !== null && meter(`Position seen ${occurrences} of ${repetitions} times`, occurrences, repetitions),
    );
  }
}
