// A bot for every variant. It is sent the legal moves, so it needs no rules.

/**
 * Improve this.
 * @param {string} position Like `startpos moves a3b2` or `fen xo.ox x 0`.
 * @param {string[]} moves
 */
function choose(position, moves) {
  return moves[Math.floor(Math.random() * moves.length)];
}

let position = "startpos";
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [command, ...rest] = line.trim().split(" ");
  if (command === "ugi") console.log("id name Starter\noption name LegalMoves type check default true\nugiok");
  if (command === "isready") console.log("readyok");
  if (command === "position") position = rest.join(" ");
  if (command === "go") console.log(`bestmove ${choose(position, rest.slice(rest.indexOf("searchmoves") + 1))}`);
  if (command === "quit") process.exit();
});
