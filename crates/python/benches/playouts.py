"""Random playouts of tic-tac-toe from Python, against OpenSpiel's in the same run."""

import random
import statistics
import time
from collections.abc import Callable

import pyspiel

import ponghauki

GAMES, ROUNDS = 20_000, 7


def ours(choose: Callable[[list[str]], str]) -> int:
    variant, moves = ponghauki.Variant("tic-tac-toe"), 0
    for _ in range(GAMES):
        game = ponghauki.Game(variant)
        while not game.is_game_over():
            game.push(choose(game.legal_moves))
            moves += 1
    return moves


def open_spiel(choose: Callable[[list[str]], str]) -> int:
    game, moves = pyspiel.load_game("tic_tac_toe"), 0
    for _ in range(GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))
            moves += 1
    return moves


def main() -> None:
    speeds: dict[str, list[float]] = {"ours": [], "open_spiel": []}
    for seed in range(ROUNDS):
        for play in (ours, open_spiel):
            started = time.perf_counter()
            moves = play(random.Random(seed).choice)
            speeds[play.__name__].append(moves / (time.perf_counter() - started))
    mine, theirs = map(statistics.median, speeds.values())
    print(
        f"ponghauki {mine:,.0f} moves a second, OpenSpiel {theirs:,.0f}: {mine / theirs:.2f} times"
    )


if __name__ == "__main__":
    main()
