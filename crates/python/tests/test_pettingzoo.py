"""The environment, under PettingZoo's own tests."""

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from ponghauki import IllegalMoveError, Table, Variant, variants
from ponghauki.pettingzoo import env, measure, raw_env


# PettingZoo only advises against dict observations, short names and empty boards.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("variant", [*variants(), Variant(may_pass=True, start="xx.oo o")], ids=str)
def test_every_game_passes_the_api_and_seed_tests(variant):
    api_test(env(variant), num_cycles=100)
    seed_test(lambda: env(variant), num_cycles=100)


def rewards_after(game, moves):
    game.reset()
    for move in moves:
        game.step(game.unwrapped.moves.index(move))
    rewards = {}
    for agent in game.agent_iter():
        _, rewards[agent], terminated, truncated, _ = game.last()
        game.step(None)
    return rewards, terminated, truncated


def test_a_game_ends_by_a_win_an_illegal_action_or_its_length():
    trap = Variant(start="xo.xo x")
    assert rewards_after(env(trap), ["a3b2"]) == ({"x": 1, "o": -1}, True, False)
    assert rewards_after(env(trap), ["c1b2"])[0] == {"x": -1, "o": 0}
    assert rewards_after(env(trap, max_plies=1), ["a1b2"]) == ({"x": 0, "o": 0}, False, True)
    with pytest.raises(IllegalMoveError):
        rewards_after(raw_env(trap), ["c1b2"])


def test_an_agent_sees_its_own_side_first():
    game = env("do-guti")
    game.reset()
    game.step(game.unwrapped.moves.index("a3"))
    assert game.observe("o")["observation"].tolist() == [0] * 5 + [1, 0, 0, 0, 0] + [2, 1, 0]
    assert [game.observe(agent)["action_mask"].sum() for agent in "xo"] == [0, 4]


def test_a_policy_on_observations_is_measured_like_one_on_games():
    table = Table("achi")
    uniform = table.measure(lambda game: dict.fromkeys(game.legal_moves, 1))
    weighted = measure(lambda seen: np.ones(len(seen["action_mask"])), table)
    assert weighted.blunder_rate == pytest.approx(uniform.blunder_rate)
    first = measure(lambda seen: seen["action_mask"].argmax(), table)
    assert {chance for _, chance in first.blunders} == {1}
