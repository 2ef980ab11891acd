// A board to handle: a real button on each point, for clicks, touch, dragging and the keyboard.

/** @import { At, Drawing } from "../types.js" */
import { fill, html, set } from "../dom.js";
import { COLOUR } from "../words.js";
import { Picture } from "./picture.js";
import { DIRECTIONS, cheapest, neighbour } from "./steering.js";

/**
 * What may be done on the board just now.
 * @typedef {object} Offer
 * @property {{from: string | null, to: string, says?: string, take: () => void}[]} options
 * @property {boolean} [draggable]  Whether the stone on `from` follows the pointer.
 * @property {boolean} [shortcuts]  Whether pressing a point takes the only option that leads there.
 * @property {(point: string, at: At) => void} [onDrop]  With it, each point itself can be dragged anywhere.
 * @property {(at: At) => void} [onSpace]  For a press between the points.
 */

/** A shakier finger than this, in hundredths of the board, is dragging. */
const SLACK = 2.5;
/** How far Shift and an arrow key drag a point. */
const NUDGE = 6;

export class Board {
  picture = new Picture();
  element = html("div", { class: "board", role: "group", "aria-label": "Board" });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Offer} */
  #offer = { options: [] };
  /** @type {string | null} */
  #selected = null;
  #hasDragged = false;

  constructor() {
    this.element.addEventListener("click", (event) => {
      if (event.target === this.element && event.detail < 2) this.#offer.onSpace?.(this.#within(event));
    });
  }

  /** @param {Drawing} drawing */
  draw(drawing) {
    this.picture.draw(drawing);
    const names = drawing.points.map((spot) => spot.name);
    if (names.join() !== [...this.#buttons.keys()].join()) {
      this.#buttons = new Map(names.map((name) => [name, this.#button(name)]));
      fill(this.element, this.picture.element, ...this.#buttons.values());
    }
    for (const spot of drawing.points) this.#putButton(spot.name, spot);
  }

  /**
   * @param {string} position
   * @param {Offer} offer
   */
  show(position, offer) {
    const isSame = this.element.dataset.position === position;
    if (!isSame || !offer.options.some(({ from }) => from === this.#selected)) this.#selected = null;
    this.element.dataset.position = position;
    this.picture.place(position);
    this.#offer = offer;
    this.#label();
  }

  /** Offers nothing until the next `show`, and leaves a dropped stone where it lies. */
  freeze() {
    this.#offer = { options: [] };
    this.#select(null);
  }

  /** @param {string} point */
  #button(point) {
    const button = html("button", { type: "button", class: "point", "data-point": point, "data-repeats": true });
    button.addEventListener("click", ({ detail: clicks }) => {
      if (!(this.#hasDragged && clicks > 0)) this.#press(point);
    });
    button.addEventListener("pointerdown", (event) => this.#grab(point, button, event));
    // Left to itself, Chromium takes a quick drag for a fling and spends the next tap on stopping it.
    button.addEventListener("touchmove", (event) => this.#hasDragged && event.preventDefault(), { passive: false });
    button.addEventListener("keydown", (event) => this.#steer(point, event));
    return button;
  }

  #label() {
    const { options, draggable, onDrop } = this.#offer;
    for (const [point, button] of this.#buttons) {
      const stone = this.picture.stoneAt(point);
      const leaving = options.filter(({ from }) => from === point);
      const arriving = options.find(({ from, to }) => from === this.#selected && to === point);
      const says = (arriving ? [arriving] : leaving).flatMap((option) => option.says ?? []);
      set(button, {
        "aria-label": [`${point}: ${stone ? `${COLOUR[stone]} stone` : "empty"}`, ...says].join(", "),
        "aria-pressed": leaving.length > 0 && String(point === this.#selected),
        "data-offer": onDrop ? "stone" : arriving ? "target" : leaving.length > 0 && (draggable ? "stone" : "point"),
      });
    }
  }

  /** @param {string | null} point */
  #select(point) {
    this.#selected = point;
    this.#label();
  }

  /** @param {string} point */
  #press(point) {
    const { options, shortcuts } = this.#offer;
    const arriving = options.filter(({ to }) => to === point);
    const only = shortcuts && this.#selected === null && arriving.length === 1 ? arriving[0] : undefined;
    const chosen = arriving.find(({ from }) => from === this.#selected) ?? only;
    this.#select(!chosen && point !== this.#selected && options.some(({ from }) => from === point) ? point : null);
    chosen?.take();
  }

  /**
   * @param {string} point
   * @param {HTMLElement} button
   * @param {PointerEvent} down
   */
  #grab(point, button, down) {
    this.#hasDragged = false;
    if (down.button !== 0 || !down.isPrimary || button.dataset.offer !== "stone") return;
    const [start, drag, { onDrop }] = [this.#within(down), new AbortController(), this.#offer];
    /** @param {PointerEvent} event */
    const move = (event) => {
      const at = this.#within(event);
      if (!this.#hasDragged && Math.hypot(at.x - start.x, at.y - start.y) < SLACK) return;
      if (onDrop) this.#putButton(point, at);
      else if (!this.#hasDragged) this.#select(point);
      this.#hasDragged = true;
      this.picture.carry(point, at);
    };
    /** @param {PointerEvent} event */
    const drop = (event) => {
      drag.abort();
      if (!this.#hasDragged) return;
      const at = this.#within(event);
      if (onDrop) return onDrop(point, event.type === "pointerup" ? at : (this.picture.spots.get(point) ?? at));
      const target = event.type === "pointerup" && cheapest(this.picture.drawing.points, ({ x, y }) => Math.hypot(x - at.x, y - at.y))?.name;
      const chosen = this.#offer.options.find(({ from, to }) => from === point && to === target);
      this.picture.carry(point, (chosen && this.picture.spots.get(chosen.to)) ?? null);
      this.#select(target === point ? point : null);
      chosen?.take();
    };
    button.setPointerCapture(down.pointerId);
    button.addEventListener("pointermove", move, drag);
    button.addEventListener("pointerup", drop, drag);
    button.addEventListener("pointercancel", drop, drag);
  }

  /**
   * @param {string} point
   * @param {KeyboardEvent} event
   */
  #steer(point, event) {
    if (event.key === "Escape") this.#select(null);
    const [direction, from] = [DIRECTIONS[event.key], this.picture.spots.get(point)];
    if (!direction || !from || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey && this.#offer.onDrop) this.#offer.onDrop(point, { x: from.x + NUDGE * direction.x, y: from.y + NUDGE * direction.y });
    else this.#buttons.get(neighbour(this.picture.drawing.points, from, direction)?.name ?? point)?.focus();
  }

  /**
   * @param {string} point
   * @param {At} at
   */
  #putButton(point, { x, y }) {
    const place = { left: `${x}%`, top: `${y}%`, width: `${this.picture.drawing.radius * 2.5}%` };
    Object.assign(this.#buttons.get(point)?.style ?? {}, place);
  }

  /** @param {MouseEvent} event */
  #within({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return { x: (100 * (clientX - left)) / width, y: (100 * (clientY - top)) / height };
  }
}
