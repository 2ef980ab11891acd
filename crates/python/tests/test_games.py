"""Variants and games."""

import copy
import json
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ponghauki import Game, IllegalMoveError, Player, Table, Variant, check, odds, variants

DATA = Path(__file__).parents[3] / "tests" / "data"
REFERENCE = json.loads((DATA / "reference-new-rules.json").read_text())


def from_flags(rules):
    name, *flags = rules.split(" --")
    edits = {}
    for flag in flags:
        key, _, value = flag.replace("may-", "may_").partition(" ")
        edits[key] = [*edits.get(key, []), value] if value else True
    return Variant(name, **edits)


def perft(game, depth):
    if depth == 0:
        return 1
    total = 0
    for move in game.legal_moves:
        game.push(move)
        total += perft(game, depth - 1)
        assert game.pop() == move
    return total


@pytest.mark.parametrize("rules", REFERENCE)
def test_every_reference_figure_is_reproduced(rules):
    variant, expected = from_flags(rules), REFERENCE[rules]
    game, table = Game(variant.edit(max_plies=0, repetitions=0)), Table(variant)
    value = table.value(game)
    assert {"value": value.result, "plies": value.plies} == expected["start"]
    assert table.counts == expected["positions"]
    assert perft(game, 3) == expected["perft"]["3"]


def test_a_variant_comes_by_name_file_or_dict():
    path = DATA / "variants" / "kaooa.json"
    assert Variant("kaooa") == Variant(path) == Variant(str(path))
    assert Variant(json.loads(path.read_text())) == Variant(Variant("kaooa"))
    assert Game({"edges": {0: [1], 1: []}, "start": {"x": [0]}}).legal_moves == ["0-1"]
    assert Variant(misere=True).edit(misere=False, jump=False).to_dict().keys() == (
        Variant().to_dict().keys()
    )


@pytest.mark.parametrize("name", variants())
def test_a_game_survives_pickling_with_its_history(name):
    game, chance = Game(name), random.Random(1)
    while game.legal_moves and len(game.move_stack) < 80:
        game.push(chance.choice(game.legal_moves))
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game), game.copy()):
        assert (twin, twin.outcome(), twin.variant) == (game, game.outcome(), game.variant)
        assert twin.pop() == game.move_stack[-1]
        assert twin != game
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")


def test_a_finished_game_says_how():
    game = Game("classic", "xo.xo x", ["a3b2"])
    assert (game.outcome().winner, game.outcome().reason) == ("x", "blocked")
    assert (game.legal_moves, game.board, game.turn, game.fen()) == ([], ".oxxo", "o", ".oxxo o 1")
    game.reset()
    assert (game.fen(), game.outcome()) == ("xo.xo x 0", None)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Variant("shishima"), ValueError, "shisima"),
        (lambda: Variant(3), TypeError, "a path or a dict"),
        (lambda: Variant({"edges": [], "pionts": []}), ValueError, '"points"'),
        (lambda: Variant({"edges": object()}), TypeError, "JSON"),
        (lambda: Variant(jion="a3-c3"), ValueError, "jion"),
        (lambda: Variant(join="a3-z9"), ValueError, "z9"),
        (lambda: Variant(max_plies=-1), ValueError, "whole number"),
        (lambda: Variant(join=True), ValueError, "a3-c3"),
        (lambda: Game(position="xxx"), ValueError, "xx.oo x 0"),
        (lambda: Game().push("a1b2"), IllegalMoveError, "no stone on a1"),
        (lambda: Game().push("é" * 9), IllegalMoveError, "no move"),
        (lambda: Game().push(None), TypeError, "str"),
        (lambda: Game().pop(), IndexError, "no move"),
        (lambda: Game().hand("red"), ValueError, "no side"),
        (lambda: Table().value(Game("achi")), ValueError, "rules"),
        (lambda: Table("bagh-chal"), MemoryError, "budget"),
        (lambda: Table(file=__file__), ValueError, "table"),
        (lambda: Table().save("/no/such/folder/table"), OSError, "folder"),
        (lambda: Player("brutal"), ValueError, "perfect"),
        (lambda: Player().choose(Game(position=".oxxo o")), ValueError, "over"),
        (lambda: Player().choose(Game(), seconds=-1), ValueError, "negative"),
        (lambda: check("never-blokced"), ValueError, "never-blocked"),
        (lambda: check(that="moves >"), ValueError, None),
        (lambda: check(), TypeError, "property"),
        (lambda: odds("random", "brutal"), ValueError, "perfect"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
