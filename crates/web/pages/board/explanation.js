// Why a move was good or bad, for the review and the lesson.

/** @import { Child } from "../dom.js" */
/** @import { Alternative, Drawing, Explanation, Frame, Judgement } from "../types.js" */
/** @import { Mark } from "./marks.js" */
import { html } from "../dom.js";
import { marksOf } from "./marks.js";
import { Picture } from "./picture.js";

/** The moves of a line that are written out. */
const MOST_SHOWN = 9;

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
 * What another move would have led to.
 * @param {Alternative} alternative
 */
function alternativeText({ step, line, shape }) {
  const moves = [...line.slice(0, MOST_SHOWN).map(({ move }) => move), ...(line.length > MOST_SHOWN ? ["…"] : [])].join(" ");
  const fate = step.value === "win" ? "would have won" : "was the trap, and would have lost";
  return `${step.move} ${fate}${moves && `, with ${moves} to follow`}. ${shape ?? ""}`;
}

/**
 * The words, beside the end that the move leads to, or else the end that it missed or avoided.
 * @param {Explanation} explanation
 * @param {Drawing} drawing
 * @param {Child[]} more
 */
export function explanationCaption({ judgement, forced_win, shape, rule, end, alternative }, drawing, ...more) {
  const sentences = [forced_win, shape, alternative ? alternativeText(alternative) : verdict(judgement).better].filter(Boolean).join(" ");
  const shown = end ?? alternative?.end;
  return html(
    "div",
    { class: "explanation" },
    shown && smallBoard(shown, drawing),
    // First, since a phone shows only a few lines, and the board tells the rest.
    rule && html("p", { class: "rule" }, rule),
    html("p", {}, sentences),
    ...more,
  );
}
