// A board to handle: a real button on each point, for clicks, touch, dragging and the keyboard.

/** @import { At, Drawing } from "../types.js" */
import { html, set } from "../dom.js";
import { COLOUR } from "../words.js";
import { Picture } from "./picture.js";
import { DIRECTIONS, cheapest, neighbour } from "./steering.js";

/**
 * @typedef {object} Option  One thing to do, by pressing points in turn.
 * @property {string[]} path  Those points.
 * @property {(string | undefined)[]} [says]  What pressing each of them does, for a screen reader.
 * @property {() => void} take
 */

/**
 * What may be done on the board just now.
 * @typedef {object} Offer
 * @property {Option[]} options
 * @property {(pressed: string[], aim: string | null) => void} [onProgress]  Told of the points that are pressed so far.
 * @property {boolean} [draggable]  Whether the stone on the first point follows the pointer.
 * @property {boolean} [shortcuts]  Whether the point that a stone goes to may be pressed first.
 * @property {(point: string, at: At) => void} [onDrop]  With it, each point itself can be dragged anywhere.
 * @property {(at: At) => void} [onSpace]  For a press between the points.
 */

/** A shakier finger than this, in hundredths of the board, is dragging. */
const SLACK = 2.5;
/** How far Shift and an arrow key drag a point. */
const NUDGE = 6;

/** @type {(path: string[], start: string[]) => boolean} */
export const beginsWith = (path, start) => start.every((point, index) => path[index] === point);

export class Board {
  picture = new Picture();
  element = html("div", { class: "board", role: "group", "aria-label": "Board" }, this.picture.element);
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Offer} */
  #offer = { options: [] };
  /** The beginning of some option's path. @type {string[]} */
  #pressed = [];
  /** A point that was pressed before any of the stones that can go there. @type {string | null} */
  #aim = null;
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
    // A button that stays keeps the focus, and any press or drag that has begun on it.
    for (const [name, button] of this.#buttons) if (!names.includes(name)) button.remove();
    this.#buttons = new Map(names.map((name) => [name, this.#buttons.get(name) ?? this.element.appendChild(this.#button(name))]));
    for (const spot of drawing.points) this.#putButton(spot.name, spot);
  }

  /**
   * @param {string} position
   * @param {Offer} offer
   */
  show(position, offer) {
    this.element.dataset.position = position;
    this.picture.place(position);
    this.#offer = offer;
    this.#advance(this.#following(this.#pressed).length > 0 ? this.#pressed : []);
  }

  /** Offers nothing until the next `show`, and leaves a moved stone where it lies. */
  freeze() {
    this.#offer = { options: [] };
    this.letGo();
  }

  /** Forgets the points that are pressed so far. */
  letGo() {
    this.#advance([]);
  }

  /** @param {string[]} pressed */
  #following(pressed) {
    return this.#offer.options.filter(({ path }) => beginsWith(path, pressed));
  }

  /** Whether more has been done than to choose a stone. */
  #isUnderWay() {
    const [first, second] = this.#pressed;
    return second !== undefined || (first !== undefined && Boolean(this.#offer.shortcuts) && !this.#hadStone(first));
  }

  /** In the position on show, whatever is drawn while a move is under way. @param {string} point */
  #hadStone(point) {
    return this.element.dataset.position?.[[...this.#buttons.keys()].indexOf(point)] !== ".";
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
    const [{ draggable, shortcuts, onDrop }, pressed, isUnderWay] = [this.#offer, this.#pressed, this.#isUnderWay()];
    for (const [point, button] of this.#buttons) {
      const stone = this.picture.stoneAt(point);
      const onward = pressed.length > 0 ? this.#following([...pressed, point]) : [];
      const starting = isUnderWay ? [] : this.#following([point]);
      const [depth, options] = onward.length > 0 ? [pressed.length, onward] : [0, starting];
      // Of the options that differ only later, the first speaks for all.
      const end = depth > 0 || !stone ? depth + 1 : 2;
      const says = options.flatMap((it, index) => (options.findIndex(({ path }) => beginsWith(path, it.path.slice(0, end))) < index ? [] : (it.says?.[depth] ?? [])));
      const isHandle = depth === 0 && starting.some(({ path }) => path.length > 1) && (stone !== undefined || !shortcuts);
      const kind = isHandle ? (draggable ? "stone" : "point") : shortcuts && stone ? "victim" : "target";
      set(button, {
        "aria-label": [`${point}: ${stone ? `${COLOUR[stone]} stone` : "empty"}`, ...says].join(", "),
        "aria-pressed": isHandle && String(point === pressed[0]),
        "data-offer": onDrop ? "stone" : options.length > 0 && kind,
        "data-aim": this.#aim !== null && (point === this.#aim || this.#following([point, this.#aim]).length > 0),
      });
    }
  }

  /**
   * Takes the option that these points complete, unless another goes on from there.
   * @param {string[]} pressed
   * @param {string | null} aim
   */
  #advance(pressed, aim = null) {
    const options = pressed.length > 0 ? this.#following(pressed) : [];
    const chosen = options.every(({ path }) => path.length === pressed.length) ? options[0] : undefined;
    [this.#pressed, this.#aim] = [chosen ? [] : pressed, aim];
    if (!chosen) this.#offer.onProgress?.(pressed, aim);
    this.#label();
    chosen?.take();
  }

  /** @param {string} point */
  #press(point) {
    const [pressed, aim, { options, shortcuts }] = [this.#pressed, this.#aim, this.#offer];
    /** @type {(path: string[]) => boolean} */
    const isOffered = (path) => this.#following(path).length > 0;
    if (aim && isOffered([point, aim])) return this.#advance([point, aim]);
    if (isOffered([...pressed, point])) return this.#advance([...pressed, point]);
    // A slip of the finger does not undo half a move.
    if (this.#isUnderWay()) return;
    if (point !== pressed[0] && isOffered([point])) return this.#advance([point]);
    const stones = new Set(options.flatMap(({ path: [from = "", to] }) => (to === point && this.#hadStone(from) ? [from] : [])));
    if (!shortcuts || pressed.length > 0 || point === aim || stones.size === 0) this.letGo();
    else if (stones.size === 1) this.#advance([...stones, point]);
    else this.#advance([], point);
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
      else if (!this.#hasDragged) this.#advance([point]);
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
      const isTarget = target && this.#following([point, target]).length > 0;
      this.picture.carry(point, (isTarget && this.picture.spots.get(target)) || null);
      this.#advance(isTarget ? [point, target] : target === point ? [point] : []);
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
    if (event.key === "Escape") this.letGo();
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
