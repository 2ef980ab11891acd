// Why a move was good or bad, for the review and the lesson.

/** @import { Child } from "../dom.js" */
/** @import { Drawing, Explanation, Frame, Judgement } from "../types.js" */
/** @import { Mark } from "./marks.js" */
import { html } from "../dom.js";
import { marksOf } from "./marks.js";
import { Picture } from "./picture.js";

/**
 * What a move did, and what would have been better. Each continues a sentence that names the move.
 * @param {Judgement | null | undefined} judgement
 */
export function verdict(judgement) {
  if (!judgement?.proven) return { did: "is not judged", better: "" };
  const { played, best, blunder, loses } = judgement;
  if (!blunder) return { did: { win: "keeps the win", draw: "holds the draw", loss: "was already too late" }[played.value], better: "" };
  const better = `${best.move} would have ${best.value === "win" ? "won" : "held the draw"}.`;
  return { did: loses ? "was a losing move" : "missed a win", better };
}

/**
 * For the position before a blunder: the move, the better one, the winning reply, and the points of the
 * trap if that reply closes it.
 * @param {Explanation} explanation
 * @returns {Mark[]}
 */
export function blunderMarks({ after, judgement, line, end }) {
  const arrows = /** @type {const} */ ([["played", after.last], ["better", judgement?.best], ["reply", line[0]]]);
  /** @type {Mark[]} */
  const marks = arrows.flatMap(([kind, step]) => (step ? { shape: "arrow", kind, step, text: kind } : []));
  return end && line.length <= 1 ? [...marksOf({ ...end, last: null }), ...marks] : marks;
}

/**
 * @param {Frame} frame
 * @param {Drawing} drawing
 */
function smallBoard(frame, drawing) {
  const picture = new Picture();
  picture.draw(drawing);
  picture.place(frame.position);
  picture.mark(marksOf(frame));
  return html("div", { class: "small-board", "data-position": frame.position }, picture.element);
}

/**
 * The words, beside the end that the move leads to.
 * @param {Explanation} explanation
 * @param {Drawing} drawing
 * @param {Child[]} more
 */
export function explanationCaption({ judgement, forced_win, shape, rule, end }, drawing, ...more) {
  const sentences = [forced_win, shape, verdict(judgement).better].filter(Boolean).join(" ");
  return html(
    "div",
    { class: "explanation" },
    end && smallBoard(end, drawing),
    // First, since a phone shows only a few lines, and the board tells the rest.
    rule && html("p", { class: "rule" }, rule),
    html("p", {}, sentences),
    ...more,
  );
}
