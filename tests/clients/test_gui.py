"""docs/gui.py, played with a real mouse on the display that DISPLAY names."""

import os
import subprocess
import sys
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "docs"))
from gui import COLOURS, Gui  # noqa: E402

ENGINE = os.environ["PONGHAUKI"]
PATIENCE = 120  # Seconds. It only turns a hang into a failure.


class PlayByMouse(unittest.TestCase):
    def start(self, *flags):
        self.gui = Gui([ENGINE, "--seed", "1", *flags])
        self.addCleanup(self.gui.engine.communicate)
        self.addCleanup(self.gui.destroy)
        self.gui.report_callback_exception = lambda _, error, __: self.errors.append(error)
        self.errors, self.clicks = [], []
        self.gui.bind_all("<ButtonRelease-1>", self.clicks.append)
        self.gui.wait_visibility()
        self.gui.update()

    def click(self, widget, x=5, y=5):
        place = [str(round(widget.winfo_rootx() + x)), str(round(widget.winfo_rooty() + y))]
        before, deadline = len(self.clicks), time.monotonic() + PATIENCE
        subprocess.run(["xdotool", "mousemove", *place, "click", "1"], check=True)
        while len(self.clicks) == before:
            self.assertLess(time.monotonic(), deadline, "the click never came")
            self.gui.update()
            time.sleep(0.005)
        self.assertEqual(self.errors, [])

    def touch(self, *points):
        for point in points:
            self.click(self.gui.canvas, *self.gui.at[point])

    def shown(self, kind, option):
        canvas = self.gui.canvas
        items = (item for item in canvas.find_all() if canvas.type(item) == kind)
        return [canvas.itemcget(item, option) for item in items]

    def stones(self):
        letters = {colour: letter for letter, colour in COLOURS.items()}
        return "".join(letters[fill] for fill in self.shown("oval", "fill"))

    def test_a_blunder_is_shown_beforehand_punished_and_taken_back(self):
        self.start("--start", "xoo.x x")
        self.touch("c1")
        self.assertIn("a1\n#-2", self.shown("text", "text"))
        self.touch("a1")
        self.assertEqual((self.stones(), self.gui.status["text"]), ("x.oxo", "Blue wins"))
        self.click(self.gui.undo)
        self.assertEqual((self.stones(), self.gui.status["text"]), ("xoo.x", "Red to move"))

    def test_an_illegal_move_changes_nothing(self):
        self.start()
        self.touch("a1", "b2", "a3", "c1")
        self.click(self.gui.passing)
        self.assertEqual((self.stones(), self.gui.played), ("xx.oo", []))

    def test_points_that_are_words_and_a_pass(self):
        self.start("--variant", str(ROOT / "tests/data/cases/neighbour-map.json"), "--may-pass")
        self.touch("tl", "centre")
        self.click(self.gui.passing)
        self.assertEqual(self.gui.played[::2], ["tl-centre", "pass"])

    def test_a_captured_stone_leaves_the_board(self):
        self.start("--variant", "kaooa", "--start", "o....x.... o")
        self.touch("a1", "b2")
        self.assertEqual(self.gui.played[0], "a1b2")
        self.assertEqual((self.stones().count("x"), self.stones()[6]), (1, "o"))

    def test_a_mill_takes_one_more_click(self):
        self.start("--variant", str(ROOT / "tests/data/boards/six-mens-morris.json"))
        self.gui.set_game(["a5", "a1", "c5", "b2"])
        self.touch("e5")
        self.assertEqual(len(self.gui.played), 4)
        self.touch("b2")
        self.assertEqual(self.gui.played[4], "e5xb2")

    def test_games_of_placing_and_of_arrows_are_played_to_their_end(self):
        for game in ("tic-tac-toe", "hare-and-hounds"):
            with self.subTest(game):
                self.start("--variant", game, "--max-plies", "12")
                while self.gui.values:
                    move, plies = min(self.gui.values), len(self.gui.played)
                    self.touch(*filter(None, (move[:2], move[2:])))
                    self.assertEqual(self.gui.played[plies], move)
                self.assertIn(self.gui.status["text"], ("Blue wins", "A draw"))
                self.doCleanups()


if __name__ == "__main__":
    unittest.main()
