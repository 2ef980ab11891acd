"""Pong Hau K'i and its sister games: rules, exact values, levels and the rule lab.

>>> game = Game("classic", "xo.xo x")
>>> Table().move_values(game)
{'a3b2': <Value win in 1 ply>, 'a1b2': <Value draw>}
>>> game.push("a3b2")
>>> print(game.outcome())
x wins: o is blocked
"""

from ._bot import run_bot
from ._native import (
    Game,
    IllegalMoveError,
    Limits,
    Measurement,
    Outcome,
    Player,
    Table,
    Value,
    Variant,
    check,
    compare,
    levels,
    odds,
    variants,
)

__all__ = [
    "Game",
    "IllegalMoveError",
    "Limits",
    "Measurement",
    "Outcome",
    "Player",
    "Table",
    "Value",
    "Variant",
    "check",
    "compare",
    "levels",
    "odds",
    "run_bot",
    "variants",
]
