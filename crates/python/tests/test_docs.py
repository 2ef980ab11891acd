"""The manual's Python runs."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ponghauki

DOCS = Path(__file__).parents[3] / "docs"
PAGE = "reference/python.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def test_the_learner_improves_as_its_page_shows(capsys):
    exec(blocks(PAGE, "python")[1], {})
    printed = capsys.readouterr().out
    assert printed == "".join(blocks(PAGE, "text"))
    rates = [float(rate) for rate in re.findall(r"([\d.]+)%", printed)]
    assert rates[0] == 50 and rates[-1] == 0


def test_the_bot_of_the_page_plays():
    bot, _ = blocks(PAGE, "python")
    lines = "position fen xo.xo x 0\ngo depth 1\n"
    command = [sys.executable, "-c", bot]
    session = subprocess.run(command, input=lines, capture_output=True, text=True, timeout=120)
    assert session.stdout.split()[-2:] in (["bestmove", "a3b2"], ["bestmove", "a1b2"])


@pytest.mark.parametrize("text", [ponghauki.__doc__, "\n".join(blocks(PAGE, "pycon"))])
def test_the_examples_print_what_they_say(text):
    examples = doctest.DocTestParser().get_doctest(text, dict(vars(ponghauki)), "page", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 0 and results.failed == 0
