"""Tables, levels, the lab, and work that can be interrupted."""

import copy
import multiprocessing
import pickle
import signal
import threading
from pathlib import Path

import pytest

from ponghauki import Game, IllegalMoveError, Player, Table, Variant, check, compare, levels, odds

BOARDS = Path(__file__).parents[3] / "tests" / "data" / "boards"


def test_values_respect_the_draw_rules_and_survive_a_file(tmp_path):
    Table().save(tmp_path / "table")
    table = Table(file=tmp_path / "table")
    win, draw = table.move_values(Game(position="xo.xo x")).values()
    assert (win.result, win.plies, win.proven, draw.plies, win > draw) == (
        "win",
        1,
        True,
        None,
        True,
    )
    assert table.value(Game(position="xo.xo x 50")) == draw


@pytest.mark.parametrize("level", levels())
def test_a_level_repeats_itself_under_a_seed_and_never_beats_the_table(level):
    def play():
        game, players = Game(), {"x": Player(level, seed=1), "o": Player("perfect", seed=2)}
        while not game.is_game_over():
            assert sum(players[game.turn].policy(game).values()) == pytest.approx(1)
            game.push(players[game.turn].choose(game))
        return game

    assert play() == play()
    assert play().outcome().winner != "x"


def test_a_table_level_says_when_it_must_search():
    game = Game("bagh-chal")
    with pytest.warns(UserWarning, match="searching"):
        assert Player().choose(game, nodes=1000) in game.legal_moves


def test_a_policy_is_measured_in_every_position_that_offers_a_blunder():
    table = Table()
    chance = table.measure(lambda game: dict.fromkeys(game.legal_moves, 7))
    worst = table.measure(lambda game: list(table.move_values(game))[-1])
    assert (chance.blunder_rate, worst.blunder_rate) == (0.5, 1)
    assert len(worst.blunders) == worst.positions > 0
    perfect = Table("kaooa").measure(Player("perfect").choose)
    assert (perfect.blunder_rate, perfect.blunders) == (0, [])
    with pytest.raises(IllegalMoveError):
        table.measure(lambda game: "pass")
    for weight in (0, -1, float("nan"), float("inf")):
        with pytest.raises(ValueError, match="weights"):
            table.measure(lambda game, weight=weight: {game.legal_moves[0]: weight})


def test_the_lab_answers_as_the_commands_do():
    joined = Variant(join="a3-c3")
    assert check("never-blocked", joined)["holds"]
    broken = check("never-blocked")["counterexample"]
    assert Game(moves=broken["moves"]).outcome().reason == "blocked"
    assert check(that="moves <= 2")["holds"] and not check(that="moves <= 1")["holds"]
    assert odds("perfect", "random")["x_wins"] == pytest.approx(0.478951, abs=1e-6)
    assert compare("classic", joined)["other"]["positions"]["draw"] == 60


class Interrupted(Exception):
    pass


@pytest.mark.parametrize(
    "work",
    [
        lambda: Table(BOARDS / "grid-4x7-13.json"),
        lambda: Player().choose(Game("bagh-chal"), seconds=100),
        lambda: odds("hard", "hard", "bagh-chal", work=10**15),
    ],
)
@pytest.mark.filterwarnings("ignore:no table")
def test_long_work_lets_other_threads_run_and_stops_on_a_signal(work):
    def interrupt(number, frame):
        raise Interrupted

    handler = signal.signal(signal.SIGINT, interrupt)
    # The timer can fire only if the work has let go of the GIL.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(Interrupted):
            timer.start()
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)


def count_draws():
    return Table(BOARDS / "grid-4x4-6.json").counts["draw"]


def test_a_forked_process_solves_too():
    draws = count_draws()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_draws).get(timeout=120) == draws


def test_a_summary_describes_the_game_that_is_played() -> None:
    summary = Table("tic-tac-toe").summary()
    assert (summary["reachable"]["total"], summary["reachable"]["longest_win"]) == (5478, 5)


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_everything_can_be_pickled_and_copied(twin, tmp_path):
    trap, table = Game(position="xo.xo x"), Table()
    table.save(tmp_path / "table")
    lost = Game(position="xo.xo x", moves=["a3b2"])
    values = [*table.move_values(trap).values(), table.value(lost)]
    for thing in (*values, lost.outcome(), table.measure(Player("easy").policy)):
        assert (twin(thing), repr(twin(thing))) == (thing, repr(thing))
    for original in (table, Table(file=tmp_path / "table")):
        assert twin(original).move_values(trap) == table.move_values(trap)

    player, game = Player("random", seed=1, table=table), Game("achi")
    player.choose(game)
    first, second = ([it.choose(game) for _ in range(20)] for it in (twin(player), player))
    assert first == second and len(set(first)) > 1


def test_a_table_replaces_only_a_table(tmp_path):
    (path := tmp_path / "notes").write_text("mine")
    with pytest.raises(FileExistsError, match="force=True"):
        Table().save(path)
    assert path.read_text() == "mine"
    Table().save(path, force=True)
    Table("achi").save(path)


def test_a_table_of_what_play_reaches_has_no_counts_of_all_arrangements():
    table = Table(BOARDS / "konane-5x5.json")
    assert (table.counts, table.value(Game(table.variant)).plies) == (None, 9)
