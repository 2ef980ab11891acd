// Following a table. EventSource cannot send a token or say why it failed, so this reads the stream itself.

/** @import { Table } from "./types.js" */
import { isRefusal, pause, send } from "./api.js";

/** The server speaks every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 4_000;

/**
 * Reports each state of a table, and `null` when the connection is lost, until `signal` aborts.
 * A hidden tab lets go, since a browser has only six connections to one server.
 * @param {string} code
 * @param {string} token
 * @param {AbortSignal} signal
 * @param {(table: Table | null) => void} report
 * @throws The server's refusal, if the table is gone.
 */
export async function follow(code, token, signal, report) {
  let retry = FIRST_RETRY_MS;
  for (;;) {
    while (document.hidden) {
      await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
    }
    signal.throwIfAborted();
    try {
      for await (const table of events(code, token, signal)) {
        retry = FIRST_RETRY_MS;
        report(table);
      }
    } catch (error) {
      if (isRefusal(error)) throw error;
    }
    signal.throwIfAborted();
    report(null);
    if (!document.hidden) await pause(retry * (1 + Math.random() / 2));
    retry = Math.min(2 * retry, LAST_RETRY_MS);
  }
}

/**
 * @param {string} code
 * @param {string} token
 * @param {AbortSignal} leaving
 * @returns {AsyncGenerator<Table>}
 */
async function* events(code, token, leaving) {
  const connection = new AbortController();
  const [signal, hangUp] = [connection.signal, () => connection.abort()];
  leaving.addEventListener("abort", hangUp, { signal });
  document.addEventListener("visibilitychange", hangUp, { signal });
  let silence = setTimeout(hangUp, SILENCE_MS);
  try {
    const { body } = await send(`tables/${code}/events`, { token, signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENCE_MS);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
    }
  } finally {
    clearTimeout(silence);
    hangUp();
  }
}
