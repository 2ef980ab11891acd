"""A bot for every variant. It is sent the legal moves, so it needs no rules."""

import random
import sys


def choose(position: str, moves: list[str]) -> str:
    """Improve this. `position` is like `startpos moves a3b2` or `fen xo.ox x 0`."""
    return random.choice(moves)


position = "startpos"
for line in sys.stdin:
    command, _, rest = line.strip().partition(" ")
    if command == "ugi":
        print("id name Starter\noption name LegalMoves type check default true\nugiok", flush=True)
    elif command == "isready":
        print("readyok", flush=True)
    elif command == "position":
        position = rest
    elif command == "go":
        print("bestmove", choose(position, rest.partition("searchmoves")[2].split()), flush=True)
    elif command == "quit":
        break
