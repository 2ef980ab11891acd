// The drawn board: its lines, stones that slide, and marks on top of them.

/** @import { At, Drawing, Side, Spot } from "../types.js" */
/** @import { Mark } from "./marks.js" */
import { fill, svg } from "../dom.js";
import { SIDES } from "../words.js";
import { drawMarks } from "./marks.js";

/**
 * A stone of radius 1. Red carries a cross and blue a ring, so colour is not needed to tell them apart.
 * @param {Side} side
 */
export function stoneShape(side) {
  const sign = side === "x" ? svg("path", { d: "M-.34-.34l.68.68m0-.68l-.68.68" }) : svg("circle", { r: 0.42 });
  sign.classList.add("sign");
  const shine = svg("path", { class: "shine", d: "M-.76-.2A.8.8 0 0 1-.2-.76" });
  return svg("g", { class: `stone ${side}` }, svg("circle", { class: "body", r: 1 }), shine, sign);
}

/**
 * A name at `size`, or smaller if it would be wider than `room`.
 * @param {string} name
 * @param {number} size
 * @param {number} room
 */
function fitted(name, size, room) {
  return Math.min(size, room / (0.58 * name.length));
}

/** On a smaller stone a name could not be read on a phone, so it stands beside its point. */
const SMALLEST_NAMED_STONE = 8.5;
/** The size of such a name. */
const NAME_BESIDE = 3;

/**
 * A point's name beside it, as far as can be from its lines, and below it where there is a choice.
 * @param {Spot} spot
 * @param {Drawing} drawing
 */
function nameBeside({ name, x, y }, { points, edges, arrows, radius }) {
  const joined = points.filter((it) => it.name !== name && [...edges, ...arrows].some(({ ends }) => ends.includes(name) && ends.includes(it.name)));
  /** @param {number} angle */
  const crowding = (angle) => Math.max(0.75, ...joined.map((it) => Math.cos(Math.atan2(it.y - y, it.x - x) - angle) - 0.001));
  const angles = [4, 6, 2, 5, 3, 7, 1, 12, 10, 14, 8, 0, 11, 13, 9, 15].map((sixteenths) => (sixteenths * Math.PI) / 8);
  const [angle = 0] = angles.sort((a, b) => Math.round(100 * crowding(a)) - Math.round(100 * crowding(b)));
  const size = fitted(name, Math.min(NAME_BESIDE, radius), 3 * radius);
  const at = { x: x + Math.cos(angle) * (radius * 1.25 + 0.3 * size * name.length), y: y + Math.sin(angle) * (radius * 1.25 + size / 2) };
  return svg("text", { class: "name beside", ...at, "font-size": size }, name);
}

export class Picture {
  /** @type {Drawing} */
  drawing = { radius: 1, points: [], edges: [], arrows: [], heads: [], goals: [], decor: "" };
  /** @type {Map<string, Spot>} */
  spots = new Map();
  /** @type {Map<string, {side: Side, node: SVGGElement}>} */
  #stones = new Map();
  #layers = { under: svg("g"), edges: svg("g"), stones: svg("g"), over: svg("g") };
  element = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, ...Object.values(this.#layers));

  /** @param {Drawing} drawing */
  draw(drawing) {
    const { radius, points, edges, arrows, heads, goals, decor } = (this.drawing = drawing);
    this.spots = new Map(points.map((spot) => [spot.name, spot]));
    /** @type {(kind: string, d: string) => SVGElement} */
    const line = (kind, d) => svg("path", { class: kind, d, "stroke-width": radius / 8 });
    /** @type {(kind: string, at: At | undefined, size: number) => SVGElement} */
    const circle = (kind, at, size) => svg("circle", { class: kind, cx: at?.x, cy: at?.y, r: radius * size });
    fill(
      this.#layers.edges,
      decor && line("decor", decor),
      ...goals.map(({ side, point }) => circle(`goal ${side}`, this.spots.get(point), side === "x" ? 1.32 : 1.48)),
      ...edges.map(({ path }) => line("edge", path)),
      ...arrows.map(({ path, side, jump }) => line(`${jump ? "jump" : "arrow"} ${side ?? "both"}`, path)),
      ...heads.map(({ path, side }) => svg("path", { class: `head ${side ?? "both"}`, d: path })),
      ...points.map((spot) => circle("pit", spot, spot.name.length > 3 ? 0.8 : 0.48)),
      ...points.map(({ name, x, y }) =>
        radius < SMALLEST_NAMED_STONE
          ? nameBeside({ name, x, y }, drawing)
          : svg("text", { class: "name", x, y, "font-size": radius * fitted(name, 0.4, name.length > 3 ? 1.45 : 0.75) }, name),
      ),
    );
    this.#layers.stones.classList.toggle("unnamed", radius < SMALLEST_NAMED_STONE);
  }

  /** @param {string} point */
  stoneAt(point) {
    return this.#stones.get(point)?.side;
  }

  /**
   * Shows a position such as `xx.oo x 0`. A stone that has left its point slides to a new one.
   * @param {string} position
   */
  place(position) {
    const letters = new Map([...this.spots.keys()].map((name, index) => [name, position[index]]));
    const moved = [...this.#stones].filter(([point, stone]) => letters.get(point) !== stone.side);
    for (const [point] of moved) this.#stones.delete(point);
    for (const side of SIDES) {
      const spare = moved.filter(([, stone]) => stone.side === side).map(([, stone]) => stone.node);
      for (const [point, letter] of letters) {
        if (letter !== side || this.#stones.has(point)) continue;
        const node = spare.pop() ?? this.#layers.stones.appendChild(svg("g", { class: "slider" }, stoneShape(side), svg("text")));
        // A stone shows the name of the point that it hides.
        node.lastElementChild?.replaceWith(svg("text", { y: 0.7, "font-size": fitted(point, 0.33, 1.15) }, point));
        this.#stones.set(point, { side, node });
      }
      for (const node of spare) node.remove();
    }
    for (const point of this.#stones.keys()) this.carry(point, null);
  }

  /**
   * Holds the stone of `point` somewhere else, or lets it go back.
   * @param {string} point
   * @param {At | null} held
   */
  carry(point, held) {
    const [node, at] = [this.#stones.get(point)?.node, held ?? this.spots.get(point)];
    if (!node || !at) return;
    if (held && node.nextSibling) this.#layers.stones.append(node);
    node.classList.toggle("held", held !== null);
    node.style.transform = `translate(${at.x}px, ${at.y}px) scale(${this.drawing.radius})`;
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const { under, over } = drawMarks(marks, this.drawing);
    fill(this.#layers.under, ...under);
    fill(this.#layers.over, ...over);
  }
}
