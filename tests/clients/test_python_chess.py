"""python-chess as a client, over UCI and over CECP. It knows only chess, so it plays no game."""

import logging
import os
import unittest

from chess.engine import SimpleEngine

ENGINE = os.environ["PONGHAUKI"]
PATIENCE = 120  # Seconds. It only turns a hang into a failure.


class Handshakes(unittest.TestCase):
    def configure(self, popen, settings):
        """Sets every option, and returns the lines that went each way."""
        logs = self.assertLogs("chess.engine", logging.DEBUG)
        with logs as log, popen(ENGINE, timeout=PATIENCE) as engine:
            self.assertTrue(engine.id["name"].startswith("ponghauki "))
            for option in engine.options.values():
                self.assertIn(option.type, ("check", "spin", "combo", "string"), option)
            engine.configure(settings)
            engine.ping()
            engine.quit()
            self.assertEqual(engine.returncode.result(PATIENCE), 0)
        said = "\n".join(record.getMessage() for record in log.records)
        self.assertNotRegex(said, "(?i)>> .*error|unexpected")
        return said

    def test_uci(self):
        settings = {"Variant": "achi", "Level": "easy", "Seed": "1", "Hash": 1, "Move Overhead": 5}
        said = self.configure(SimpleEngine.popen_uci, settings)
        self.assertIn("<< setoption name Move Overhead value 5", said)

    def test_cecp(self):
        settings = {"Level": "easy", "Seed": "1", "Hash": 1, "MoveOverhead": 5, "BlackOut": False}
        said = self.configure(SimpleEngine.popen_xboard, settings)
        self.assertIn("<< option MoveOverhead=5", said)
        self.assertIn("<< option BlackOut=0", said)


if __name__ == "__main__":
    unittest.main()
