"""The environment, under PettingZoo's own tests."""

import copy
import json
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from ponghauki import IllegalMoveError, Table, Variant, variants
from ponghauki.pettingzoo import env, measure, raw_env

DATA = Path(__file__).parents[3] / "tests" / "data"
MAY_STOP = Variant(DATA / "boards" / "alquerque.json", chains="may", flying=4, may_pass=True)
MILLS = Variant("do-guti", mill=["a3,a1", "c3,c1"], fewest=2)


# PettingZoo only advises against dict observations, short names and empty boards.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "variant", [*variants(), Variant(may_pass=True, start="xx.oo o"), MAY_STOP, MILLS], ids=str
)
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


def test_the_games_of_the_first_release_keep_their_action_numbers():
    released = json.loads((DATA / "released" / "actions.json").read_text())
    assert {name: " ".join(Variant(name).all_moves) for name in released} == released


def moves_within_reach(game):
    """The moves that some sequence of legal actions completes."""
    plies, found = len(game.game.move_stack), set()
    for action in game.observe(game.agent_selection)["action_mask"].nonzero()[0]:
        twin = copy.deepcopy(game)
        twin.step(action)
        found |= set(twin.game.move_stack[plies:]) or moves_within_reach(twin)
    return found


@pytest.mark.parametrize("variant", [MAY_STOP, DATA / "boards" / "six-mens-morris.json"], ids=str)
def test_the_actions_make_exactly_the_legal_moves(variant):
    game, chance, compound = raw_env(variant), random.Random(2), 0
    game.reset()
    while not game.game.is_game_over() and len(game.game.move_stack) < 30:
        assert moves_within_reach(game) == set(game.game.legal_moves)
        compound += any(move not in game.moves for move in game.game.legal_moves)
        agent = game.agent_selection
        while game.agent_selection == agent:
            game.step(chance.choice(game.observe(agent)["action_mask"].nonzero()[0]))
    assert compound > 0


def test_a_mill_is_a_placement_and_then_a_removal_by_the_same_agent():
    game = env(MILLS)
    game.reset()
    for action in ("a3", "b2", "a1"):
        game.step(game.unwrapped.moves.index(action))
    seen = game.observe(game.agent_selection)
    own, other, standing = [1, 0, 0, 1, 0], [0, 0, 1, 0, 0], [0, 0, 0, 1, 0]
    assert seen["observation"].tolist() == [*own, *other, 0, 1, 1, *standing]
    assert [game.unwrapped.moves[it] for it in seen["action_mask"].nonzero()[0]] == ["xb2"]
    assert rewards_after(game, ["a3", "b2", "a1", "xb2"])[0] == {"x": 1, "o": -1}


def test_a_compound_move_has_the_product_of_its_chances():
    table = Table(Variant("three-mens-morris", mill=["a1,b1", "b3,c3"], fewest=2))

    def by_steps(game):
        first = Counter(move.partition("x")[0] for move in game.legal_moves)
        return {move: 1 / first[move.partition("x")[0]] for move in game.legal_moves}

    uniform = measure(lambda seen: seen["action_mask"], table)
    assert 0 < uniform.blunder_rate == pytest.approx(table.measure(by_steps).blunder_rate)


def test_a_policy_on_observations_is_measured_like_one_on_games():
    table = Table("achi")
    uniform = table.measure(lambda game: dict.fromkeys(game.legal_moves, 1))
    weighted = measure(lambda seen: np.ones(len(seen["action_mask"])), table)
    assert weighted.blunder_rate == pytest.approx(uniform.blunder_rate)
    first = measure(lambda seen: seen["action_mask"].argmax(), table)
    assert {chance for _, chance in first.blunders} == {1}
