// What is pointed out on a board: moves as trails, arrows or labels, and points by rings.

/** @import { At, Drawing, Frame, Step } from "../types.js" */
import { svg } from "../dom.js";
import { closesMill, landings } from "./moves.js";

/**
 * @typedef {{shape: "trail" | "arrow" | "label", kind: string, step: Step, text?: string}} MoveMark
 * @typedef {{shape: "rings" | "line" | "band" | "jump", kind: string, points: string[]}} PointsMark
 * @typedef {MoveMark | PointsMark} Mark  `kind` is its class in the style sheet.
 * @typedef {{kind: string, text: string, at: At}} Label
 */

/** Enough for a bowed edge to look smooth. */
const ARROW_PIECES = 12;

/**
 * The last move and what it captured, and what decided a finished game.
 * @param {Frame} frame
 * @param {string} trail  The kind of the last move's trail.
 * @returns {Mark[]}
 */
export function marksOf({ last, outcome, deciding }, trail = "last") {
  const isHeld = outcome?.reason === "line" || outcome?.reason === "goal";
  /** @type {Mark[]} */
  const marks = [{ shape: isHeld ? "line" : "rings", kind: isHeld ? "winning" : "trapped", points: deciding }];
  if (last) marks.push({ shape: "trail", kind: trail, step: last });
  if (last) marks.push({ shape: "rings", kind: "captured", points: last.taken });
  return marks;
}

/**
 * @param {Mark[]} marks
 * @param {Drawing} drawing
 * @returns {{under: SVGElement[], over: SVGElement[]}}  What goes under the stones, and over them.
 */
export function drawMarks(marks, drawing) {
  /** @type {[SVGElement[], SVGElement[], Label[]]} */
  const [under, over, labels] = [[], [], []];
  for (const mark of marks) {
    if ("points" in mark) {
      if (mark.shape === "jump") {
        under.push(leap(mark.points, mark.kind, drawing));
        continue;
      }
      const spots = drawing.points.filter(({ name }) => mark.points.includes(name));
      if (mark.shape !== "rings") under.push(band(spots, mark.kind, drawing.radius));
      if (mark.shape === "band") continue;
      over.push(...spots.map(({ x, y }) => svg("circle", { class: `ring ${mark.kind}`, cx: x, cy: y, r: drawing.radius * 1.14, "stroke-width": drawing.radius / 6 })));
    } else if (mark.step.to) {
      const way = new Way(mark.step, drawing);
      if (mark.shape === "trail") under.push(way.trail(mark.kind));
      if (mark.shape === "arrow") over.push(way.arrow(mark.kind));
      if (mark.shape === "arrow" && closesMill(mark.step)) over.push(...drawMarks([{ shape: "rings", kind: `removal ${mark.kind}`, points: mark.step.taken }], drawing).over);
      if (mark.text) labels.push({ kind: `${mark.shape === "label" ? "hint" : "tag"} ${mark.kind}`, text: mark.text, at: way.labelPlace() });
    }
  }
  return { under, over: [...over, ...drawLabels(labels, Math.max(drawing.radius * 0.37, 2.4))] };
}

/**
 * A label that would cover an earlier one moves up or down.
 * @param {Label[]} labels
 * @param {number} size  Of their letters.
 */
function drawLabels(labels, size) {
  /** @type {(At & {width: number})[]} */
  const taken = [];
  return labels.map(({ kind, text, at }) => {
    const [{ x }, width, height] = [at, 0.56 * text.length + 1.3, 1.7];
    /** @param {number} y */
    const isFree = (y) => taken.every((it) => Math.abs(it.x - x) >= (size * (it.width + width)) / 2 || Math.abs(it.y - y) >= size * height);
    const y = [0, -1, 1, -2, 2].map((lines) => at.y + lines * 1.02 * size * height).find(isFree) ?? at.y;
    taken.push({ x, y, width });
    const pill = svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 });
    return svg("g", { class: kind, transform: `translate(${x} ${y}) scale(${size})` }, pill, svg("text", { "font-size": 1 }, text));
  });
}

/**
 * A broad stroke through points, from each to the nearest that is left.
 * @param {At[]} spots
 * @param {string} kind
 * @param {number} radius
 */
function band(spots, kind, radius) {
  const [left, chain] = [[...spots].sort((a, b) => a.x - b.x || a.y - b.y), /** @type {At[]} */ ([])];
  for (let next = left.shift(); next; next = left.shift()) {
    const { x, y } = next;
    chain.push(next);
    left.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
  }
  return svg("polyline", { class: `band ${kind}`, points: listed(chain), "stroke-width": radius * 0.9 });
}

/**
 * An arc between the ends of a jump, beside the point that it passes.
 * @param {string[]} jump
 * @param {string} kind
 * @param {Drawing} drawing
 */
function leap(jump, kind, { points, radius }) {
  const [from, over, to] = jump.flatMap((stop) => points.filter(({ name }) => name === stop));
  if (!from || !over || !to) return svg("path");
  const aside = (2.6 * radius) / Math.hypot(to.x - from.x, to.y - from.y);
  const bend = { x: 2 * over.x - (from.x + to.x) / 2 + aside * (to.y - from.y), y: 2 * over.y - (from.y + to.y) / 2 - aside * (to.x - from.x) };
  return svg("path", { class: `leap ${kind}`, d: `M${listed([from])}Q${listed([bend, to])}`, "stroke-width": radius / 9 });
}

/** @param {At[]} spots */
function listed(spots) {
  return spots.map(({ x, y }) => `${x},${y}`).join(" ");
}

/** The way that a move takes: along its line if it has one, and for a placement its point alone. */
class Way {
  #path;
  #isBackwards;
  #isJump;
  #radius;

  /**
   * @param {Step} step
   * @param {Drawing} drawing
   */
  constructor(step, { points, edges, arrows, radius }) {
    const [{ from, to }, legs] = [step, landings(step)];
    const line = [...edges, ...arrows].find(({ ends }) => from && to && legs.length === 1 && ends.includes(from) && ends.includes(to));
    const passed = closesMill(step) || !from ? [] : step.taken;
    const stops = [from ?? to, ...legs.flatMap((landing, leg) => [passed[leg], landing])].flatMap((stop) => points.filter(({ name }) => name === stop));
    this.#path = svg("path", { d: line?.path ?? `M${listed(stops)}h0.01` });
    this.#isBackwards = line?.ends[0] === to;
    this.#isJump = from !== null && !line;
    this.#radius = radius;
    this.length = this.#path.getTotalLength();
  }

  /** @param {number} distance  From where the move begins. */
  #at(distance) {
    return this.#path.getPointAtLength(this.#isBackwards ? this.length - distance : distance);
  }

  /** @param {string} kind */
  trail(kind) {
    const { x, y } = this.#at(this.length);
    return svg("g", { class: `trail ${kind}`, "stroke-width": this.#radius * 0.6 }, this.#path, svg("circle", { cx: x, cy: y, r: this.#radius * 1.22 }));
  }

  /** @param {string} kind */
  arrow(kind) {
    const [group, radius] = [{ class: `move-arrow ${kind}`, "stroke-width": this.#radius * 0.3 }, this.#radius];
    const end = this.#at(this.length);
    if (this.length < radius) return svg("g", group, svg("circle", { cx: end.x, cy: end.y, r: radius * 0.85 }));
    const [first, last] = [radius * 0.85, this.length - radius * 1.4];
    const shaft = Array.from({ length: ARROW_PIECES + 1 }, (_, piece) => this.#at(first + ((last - first) * piece) / ARROW_PIECES));
    const [base, tip] = [this.#at(last), this.#at(this.length - radius * 0.5)];
    const wings = [0.55, -0.55].map((out) => ({ x: base.x + out * (tip.y - base.y), y: base.y - out * (tip.x - base.x) }));
    return svg("g", group, svg("polyline", { points: listed(shaft) }), svg("polygon", { points: listed([tip, ...wings]) }));
  }

  /** Where its label belongs. Halfway along a jump is the stone that it passes. */
  labelPlace() {
    return this.#at(this.length * (this.#isJump ? 0.78 : 0.5));
  }
}
