// An online game. The page shows only what the server pushes, so both screens agree.

/** @import { Context, Side, Table } from "../types.js" */
import { linkTo } from "../address.js";
import { call, fetchRules, isRefusal } from "../api.js";
import { Replay } from "../board/replay.js";
import { Stage, howToMove } from "../board/stage.js";
import { button, card, note, row, rulesInWords } from "../controls.js";
import { html, say, set } from "../dom.js";
import { follow } from "../stream.js";
import { attempt } from "../trouble.js";
import { COLOUR, counted, other } from "../words.js";
import { invitation } from "./invitation.js";

/** What the status says while nothing is pushed. */
const INTERRUPTIONS = { lost: "Reconnecting…", expired: "This table has expired.", refused: "The connection has ended." };

/** @param {Table} table */
function isFull({ seats }) {
  return seats.x.taken && seats.o.taken;
}

/**
 * @param {Table} table
 * @param {Side} side
 */
function seatName({ seats, you }, side) {
  const { taken, online, wins } = seats[side];
  const who = side === you ? "You" : !taken ? "Free seat" : !online ? "Away" : you ? "Friend" : "Here";
  return wins > 0 ? `${who} · ${counted(wins, "win")}` : who;
}

/** @param {Table} table */
function statusText(table) {
  if (!isFull(table)) return table.you ? "Waiting for your friend to join…" : "Waiting for a second player…";
  return !table.frame.outcome && table.frame.turn === table.you ? "Your move." : undefined;
}

/** @param {Table} table */
function newsText(table) {
  const { seats, you, game } = table;
  if (!you && !isFull(table)) return "A seat is free.";
  if (!you) return `Game ${game}. Both seats are taken, so you are watching.`;
  if (seats[you].wants_rematch) return "You have asked for a rematch.";
  if (seats[other(you)].wants_rematch) return "A rematch swaps the sides.";
  if (!seats[other(you)].taken) return "Give your friend the code or the link, to open on their own device.";
  return `Game ${game}. You are ${COLOUR[you]}.`;
}

/**
 * @param {Context} context
 * @param {Table} first
 * @param {string} token
 */
export async function tableView(context, first, token) {
  const [{ adopt, address, signal }, { code, variant }] = [context, first];
  const rules = await fetchRules(variant, signal);
  adopt(rules);
  address.update({ code, variant: undefined });
  const stage = new Stage(rules);
  const replay = new Replay(stage, context);
  let [table, listed] = [first, ""];
  /** @type {keyof typeof INTERRUPTIONS | null} */
  let interruption = null;
  /** The game after which a rematch has been put off. */
  let declined = 0;

  /**
   * @param {string} action
   * @param {object} body
   */
  async function act(action, body) {
    if (action === "move") stage.freeze();
    try {
      await call(`tables/${code}/${action}`, { body: { game: table.game, ...body }, token, signal });
    } catch (error) {
      signal.throwIfAborted();
      show();
      // A repeat, or a move that the game has overtaken: the push brings what really happened.
      if (!isRefusal(error, "out-of-turn")) throw error;
    }
  }

  /** Only a change of the game itself reaches the list, so a friend's coming and going leaves a review alone. */
  function listMoves() {
    const { frame, game, moves } = table;
    const state = `${game} ${moves.length} ${frame.outcome?.reason}`;
    if (state === listed) return;
    listed = state;
    replay.list(moves);
    if (frame.outcome) attempt(review);
  }

  async function review() {
    const { frame, moves } = table;
    // Only the table knows of a resignation. After a failure, the next push tries again.
    if (frame.outcome) await replay.review({ variant, moves }, { frame }).finally(() => replay.isOpen || (listed = ""));
  }

  function show() {
    const { frame, game, moves, you, seats } = table;
    const isPlaying = !interruption && you !== null && isFull(table);
    const isAsked = isPlaying && !frame.outcome && frame.turn === you;
    listMoves();
    stage.name((side) => seatName(table, side));
    if (!replay.isOpen) {
      stage.show(frame, {
        status: interruption ? INTERRUPTIONS[interruption] : statusText(table),
        caption: isAsked && game === 1 && moves.length < 2 && howToMove(frame),
        onMove: isAsked ? ({ move }) => attempt(() => act("move", { game, ply: moves.length, move })) : undefined,
      });
    }
    say(news, !interruption ? newsText(table) : replay.isOpen ? INTERRUPTIONS[interruption] : "");
    const isOver = interruption === "expired" || interruption === "refused";
    const holder = isFull(table) || !you ? watching : stage.cover;
    if (isOver) invite.remove();
    else if (invite.parentElement !== holder) holder.append(invite);
    watching.hidden = isOver || !isFull(table);
    const isChallenged = isPlaying && seats[other(you)].wants_rematch && declined !== game;
    if (!isChallenged) request.remove();
    else if (!request.isConnected) stage.cover.append(request);
    freeing.hidden = !isPlaying || table.host !== you;
    sit.hidden = interruption !== null || you !== null || isFull(table);
    resign.hidden = !isPlaying || frame.outcome !== null;
    rematch.hidden = !isPlaying || frame.outcome === null;
    rematch.disabled = you !== null && seats[you].wants_rematch;
    leave.hidden = !isOver;
  }

  /** @param {Table | null} pushed */
  function receive(pushed) {
    [table, interruption] = pushed ? [pushed, null] : [table, "lost"];
    show();
  }

  const news = html("p", { class: "news", "aria-live": "polite" });
  const resign = button("Resign", () => confirm("Resign this game?") && act("resign", {}));
  const rematch = button("Rematch", () => act("rematch", {}), { class: "primary" });
  const leave = html("a", { class: "button primary", href: linkTo("friend", { variant }) }, "New table");
  const [invite, watching] = [invitation(context, code), card("Anybody with the code can watch")];
  const later = button("Not now", () => {
    declined = table.game;
    show();
  });
  const answers = row(button("Play again", () => act("rematch", {}), { class: "primary" }), later);
  const request = set(card("Your friend asks for a rematch", answers), { class: "card request", role: "alert" });
  const sit = button("Take the seat", () => call(`tables/${code}/join`, { body: {}, token, signal }), { class: "primary" });
  const free = button("Free the other seat", () => confirm("Free the other seat? The game waits for the next to join.") && act("free", {}));
  const freeing = card("", note("Has the wrong browser taken the seat, such as a chat app's own?"), row(free));
  stage.actions.append(resign, rematch, sit, leave);
  stage.actions.after(news);

  show();
  attempt(() =>
    follow(code, token, signal, receive).catch((error) => {
      signal.throwIfAborted();
      interruption = isRefusal(error, "not-found") ? "expired" : "refused";
      show();
      if (interruption === "refused") throw error;
    }),
  );
  return stage.withCards(replay.element, card("", rulesInWords(rules)), freeing, watching);
}
