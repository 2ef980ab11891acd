"""`run_bot`, through real pipes and under the referee."""

import json
import subprocess
import sys

import pytest

BOT = """
import ponghauki

def choose(game, limits):
    print("thinking about", game.fen(), "for", limits.seconds)
    return limits.moves[-1]

ponghauki.run_bot(choose, name="Last")
"""


def run(script, lines):
    command = [sys.executable, "-c", script]
    return subprocess.run(command, input=lines, capture_output=True, text=True, timeout=120)


def test_a_bot_answers_and_keeps_its_prints_out_of_the_protocol():
    session = run(BOT, "ugi\nposition startpos\ngo movetime 5000 searchmoves a3b2\n")
    assert "id name Last" in session.stdout and "thinking" not in session.stdout
    assert session.stdout.endswith("bestmove a3b2\n")
    assert "thinking about xx.oo x 0 for 4.9" in session.stderr


@pytest.mark.parametrize(("answer", "error"), [("1 / 0", "ZeroDivisionError"), ("'a1b2'", "a1b2")])
def test_a_fault_in_choose_ends_the_bot_with_its_traceback(answer, error):
    session = run(f"import ponghauki; ponghauki.run_bot(lambda game: {answer})", "go\n")
    assert (session.returncode, session.stdout) == (1, "")
    assert "Traceback" in session.stderr and error in session.stderr


@pytest.mark.parametrize("rules", [[], ["--variant", "kaooa", "--may-pass"]])
def test_a_bot_passes_the_examination(rules, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    command = ["ponghauki", "test-engine", f"{sys.executable} bot.py", "--json", *rules]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert report.returncode == 0 and json.loads(report.stdout), report
