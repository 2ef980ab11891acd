// A short lesson: a few positions in which to avoid the trap, then a few in which to spring it.

/** @import { Context, Explanation, Lesson, Step } from "../types.js" */
import { playLink } from "../address.js";
import { call, isRefusal, newestOnly } from "../api.js";
import { blunderMarks, explanationCaption, verdict } from "../board/explanation.js";
import { Stage, howToMove } from "../board/stage.js";
import { button, card, intro, note, rulesInWords } from "../controls.js";
import { html, say } from "../dom.js";
import { attempt } from "../trouble.js";
import { COLOUR } from "../words.js";

/** What each kind of exercise asks, and the values of the moves that solve it. */
const TASKS = {
  avoid: { asks: "Avoid the trap: find a move that does not lose.", right: ["win", "draw"] },
  spring: { asks: "Spring the trap: find the move that wins.", right: ["win"] },
};

/** @param {Context} context */
export async function learnView({ rules, address, signal }) {
  const { variant, title, drawing } = rules;
  const href = playLink(variant);
  /** @param {string} why */
  const noLesson = (why) => intro(`${title}: no lesson`, html("p", {}, why), html("p", {}, html("a", { href }, "Play it")));
  address.update({ variant });

  /** @type {Lesson | null} */
  const lesson = await call("lesson", { body: { variant }, signal }).catch((error) => {
    if (!isRefusal(error, "too-large")) throw error;
    return null;
  });
  if (!lesson) return noLesson("A lesson is made from the solved game, and this one is too large to solve here.");
  const { exercises, rule } = lesson;
  if (exercises.length === 0) return noLesson("There is no trap: no choice of move decides a game under these rules.");

  const [stage, nextAnswer] = [new Stage(rules, html("h1", {}, `${title}: the trap`)), newestOnly(signal)];
  let number = 1;

  /** @param {number} wanted  From 1. */
  function ask(wanted) {
    nextAnswer();
    number = Math.min(Math.max(1, Math.floor(wanted) || 1), exercises.length);
    const { task, frame } = /** @type {Lesson["exercises"][number]} */ (exercises[number - 1]);
    address.update({ exercise: String(number) });
    stage.name((side) => (side === frame.turn ? "You" : ""));
    stage.show(frame, {
      status: TASKS[task].asks,
      caption: `You are ${COLOUR[frame.turn]}. ${howToMove(frame)}`,
      onMove: (step) => attempt(() => answer(step)),
    });
    offer(null);
  }

  /** @param {Step} step */
  async function answer({ move, value }) {
    const { task, frame } = /** @type {Lesson["exercises"][number]} */ (exercises[number - 1]);
    const [body, signal] = [{ variant, position: frame.position, moves: [move] }, nextAnswer()];
    stage.freeze();
    /** @type {Explanation} */
    const explanation = await call("explain", { body, signal }).catch((error) => {
      if (!signal.aborted) ask(number);
      throw error;
    });
    const isRight = TASKS[task].right.includes(value ?? "");
    const told = !isRight ? explanation : task === "spring" ? { ...explanation, alternative: null } : { ...explanation, rule };
    const caption = explanationCaption(told, drawing);
    if (isRight) stage.show(explanation.after, { status: `Right: ${move} ${value === "win" ? "wins" : "is safe"}.`, caption });
    else stage.show(frame, { status: `No: ${move} ${verdict(explanation.judgement).did}.`, marks: blunderMarks(explanation), caption });
    offer(isRight);
  }

  /** @param {boolean | null} wasRight  Null until there is an answer. */
  function offer(wasRight) {
    const isLast = number === exercises.length;
    say(progress, `${number} of ${exercises.length}`);
    [previous.disabled, again.disabled, next.hidden, play.hidden] = [number === 1, wasRight === null, isLast, !isLast];
    again.classList.toggle("primary", wasRight === false);
    for (const onward of [next, play]) onward.classList.toggle("primary", wasRight === true);
  }

  const progress = html("span", { class: "progress" });
  const previous = button("Previous", () => ask(number - 1));
  const again = button("Once more", () => ask(number));
  const next = button("Next", () => ask(number + 1));
  const play = html("a", { class: "button", href }, "Now play");
  stage.element.classList.add("lesson");
  stage.statusLine.append(progress);
  stage.actions.append(previous, again, next, play);
  ask(Number(address.query.exercise));
  return stage.withCards(card("The rules", rulesInWords(rules)), rule && card("How never to lose", note(rule)));
}
