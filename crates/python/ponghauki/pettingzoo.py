"""Any variant as a PettingZoo environment with action masks. It needs the extra `pettingzoo`.

The agents are `x` and `o`. Action `i` is the move `variant.all_moves[i]`. An observation holds, as
the agent sees them: its own stones and then the other side's, one entry a point; its own hand and
the other's; and 1 if it is x. The winner gets 1, the loser -1, and a draw 0.

A chain, or a move that removes a stone, is several actions of the same agent. Where the rules have
such moves, an observation ends with one more entry a point: 1 where an unfinished move stands.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, SupportsFloat, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ._native import Game, IllegalMoveError, Measurement, Table, Variant

if TYPE_CHECKING:
    from ._native import _Rules

Observation = dict[str, NDArray[np.int8]]
_Moves = list[tuple[str, list[tuple[str, str, int | None]]]]

_OTHER = {"x": "o", "o": "x"}
_END_OF_CHAIN = "end of chain"


class _Turn:
    """The turn of the side to move in `game`, after `done` actions that leave `moves` open."""

    def __init__(self, game: Game, moves: _Moves | None = None, done: int = 0) -> None:
        self.game, self.done = game, done
        self.choices: dict[str, _Moves] = {}
        self.board, self.standing = game.board, None
        for move, steps in game._steps() if moves is None else moves:
            action = steps[done][0] if done < len(steps) else _END_OF_CHAIN
            self.choices.setdefault(action, []).append((move, steps))
            if done:
                _, self.board, self.standing = steps[done - 1]

    def after(self, action: str) -> _Turn | str:
        """The rest of the turn, or the move that the action completes."""
        if action not in self.choices:
            legal = ", ".join(self.choices) or "none"
            raise IllegalMoveError(f"{action} is illegal here; the legal actions are {legal}")
        moves = self.choices[action]
        (move, steps), *others = moves
        if others or len(steps) > self.done + 1:
            return _Turn(self.game, moves, self.done + 1)
        return move

    def observe(self, agent: str, actions: _Actions) -> Observation:
        sides, mover = (agent, _OTHER[agent]), self.game.turn
        stones = [stone == side for side in sides for stone in self.board]
        hands = [max(0, self.game.hand(side) - (self.done > 0 and side == mover)) for side in sides]
        standing = [point == self.standing for point in range(actions.marked_points)]
        mask = [agent == mover and action in self.choices for action in actions.names]
        return {
            "observation": np.array([*stones, *hands, agent == "x", *standing], np.int8),
            "action_mask": np.array(mask, np.int8),
        }


class _Actions:
    def __init__(self, variant: Variant) -> None:
        self.names = variant.all_moves
        is_compound = variant.to_dict().keys() & {"mills", "chains"}
        self.marked_points = len(variant.points) if is_compound else 0

    def name(self, action: SupportsIndex) -> str:
        if action.__index__() not in range(len(self.names)):
            raise ValueError(f"there is no action {action}; use 0 to {len(self.names) - 1}")
        return self.names[action]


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
        self._actions, self._turn = _Actions(self.game.variant), _Turn(self.game)
        self.moves = self._actions.names
        self.max_plies, self.render_mode = max_plies, render_mode
        self.possible_agents = list(_OTHER)
        most_in_hand = max(1, *map(self.game.hand, _OTHER))
        flags = [1] * (1 + self._actions.marked_points)
        highs = np.array([1] * 2 * len(self.game.board) + [most_in_hand] * 2 + flags, np.int8)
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
        return self._turn.observe(agent, self._actions)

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
        self._plies, self._turn = 0, _Turn(self.game)

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the game is not over, so the agent needs an action")
        rest = self._turn.after(self._actions.name(action))
        if isinstance(rest, _Turn):
            self._turn = rest
            return
        self.game.push(rest)
        self._plies, self._turn = self._plies + 1, _Turn(self.game)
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
    actions = _Actions(table.variant)

    def chances(turn: _Turn) -> dict[str, float]:
        answer = np.asarray(policy(turn.observe(turn.game.turn, actions)))
        if answer.ndim == 0:
            weights = {actions.name(answer): 1.0}
        else:
            given = zip(actions.names, answer, strict=True)
            weights = {name: float(weight) for name, weight in given if name in turn.choices}
        if not 0 < (total := sum(weights.values())) < np.inf or min(weights.values()) < 0:
            raise ValueError("a policy's weights must be finite, none negative and not all 0")
        moves: dict[str, float] = {}
        for name, weight in weights.items():
            if weight > 0:
                rest = turn.after(name)
                further = chances(rest) if isinstance(rest, _Turn) else {rest: 1.0}
                moves |= {move: chance * weight / total for move, chance in further.items()}
        return moves

    return table.measure(lambda game: chances(_Turn(game)))
