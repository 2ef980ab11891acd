"""Any variant as a PettingZoo environment with action masks. It needs the extra `pettingzoo`.

The agents are `x` and `o`. Action `i` is the move `variant.all_moves[i]`. An observation holds, as
the agent sees them: its own stones and then the other side's, one entry a point; its own hand and
the other's; and 1 if it is x. The winner gets 1, the loser -1, and a draw 0.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, SupportsFloat, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ._native import Game, Measurement, Table

if TYPE_CHECKING:
    from ._native import _Rules

Observation = dict[str, NDArray[np.int8]]

_OTHER = {"x": "o", "o": "x"}


def _observe(game: Game, agent: str, moves: list[str]) -> Observation:
    sides, board = (agent, _OTHER[agent]), game.board
    stones = [stone == side for side in sides for stone in board]
    legal = set(game.legal_moves) if agent == game.turn else set()
    return {
        "observation": np.array([*stones, *map(game.hand, sides), agent == "x"], np.int8),
        "action_mask": np.array([move in legal for move in moves], np.int8),
    }


def _move(moves: list[str], action: SupportsIndex) -> str:
    if action.__index__() not in range(len(moves)):
        raise ValueError(f"there is no action {action}; use 0 to {len(moves) - 1}")
    return moves[action]


class raw_env(AECEnv[str, Observation, SupportsIndex | None]):  # type: ignore[misc]
    """The environment with no wrappers: an illegal action raises `IllegalMoveError`.

    A game that is still going after `max_plies` plies is truncated.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "ponghauki_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: _Rules | None = None,
        *,
        max_plies: int = 1000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"there is no render mode {render_mode!r}; use 'ansi' or 'human'")
        self.game = Game(variant)
        if self.game.is_game_over():
            raise ValueError(f"the game is over at its start ({self.game.outcome()})")
        self.moves = self.game.variant.all_moves
        self.max_plies, self.render_mode = max_plies, render_mode
        self.possible_agents = list(_OTHER)
        most_in_hand = max(1, *map(self.game.hand, _OTHER))
        highs = np.array([1] * 2 * len(self.game.board) + [most_in_hand] * 2 + [1], np.int8)
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in _OTHER}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highs, dtype=np.int8),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in _OTHER
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Observation:
        return _observe(self.game, agent, self.moves)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin again. The games have no chance in them, so `seed` changes nothing."""
        self.game.reset()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.game.turn
        self._plies = 0

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the game is not over, so the agent needs an action")
        self.game.push(_move(self.moves, action))
        self._plies += 1
        if outcome := self.game.outcome():
            self.terminations = dict.fromkeys(self.agents, True)
            if outcome.winner:
                self.rewards = {outcome.winner: 1.0, _OTHER[outcome.winner]: -1.0}
                self._accumulate_rewards()
        elif self._plies >= self.max_plies:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.game.turn
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(
    variant: _Rules | None = None, *, max_plies: int = 1000, render_mode: str | None = None
) -> AECEnv[str, Observation, SupportsIndex | None]:
    """`raw_env` with the wrappers of PettingZoo's own board games: an illegal action loses."""
    bare = raw_env(variant, max_plies=max_plies, render_mode=render_mode)
    forgiving = wrappers.TerminateIllegalWrapper(bare, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(forgiving))


def measure(
    policy: Callable[[Observation], SupportsIndex | Iterable[SupportsFloat]], table: Table
) -> Measurement:
    """`Table.measure` for a policy that maps an observation to an action, or to a weight for each.

    The weights of illegal actions are ignored.
    """
    moves = table.variant.all_moves

    def on_game(game: Game) -> str | dict[str, float]:
        observation = _observe(game, game.turn, moves)
        answer = np.asarray(policy(observation))
        if answer.ndim == 0:
            return _move(moves, answer)
        weights = zip(moves, answer, observation["action_mask"], strict=True)
        return {move: float(weight) for move, weight, is_legal in weights if is_legal}

    return table.measure(on_game)
