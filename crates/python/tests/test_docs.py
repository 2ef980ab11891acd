"""The manual's Python runs."""

import doctest
import re
from pathlib import Path

import pytest

import ponghauki

DOCS = Path(__file__).parents[3] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def test_the_learner_improves_as_its_page_shows(capsys):
    exec("".join(blocks("learning.md", "python")), {})
    printed = capsys.readouterr().out
    assert printed == "".join(blocks("learning.md", "text"))
    rates = [float(rate) for rate in re.findall(r"([\d.]+)%", printed)]
    assert rates[0] == 50 and rates[-1] == 0


@pytest.mark.parametrize("text", [ponghauki.__doc__, "\n".join(blocks("python.md", "pycon"))])
def test_the_examples_print_what_they_say(text):
    examples = doctest.DocTestParser().get_doctest(text, dict(vars(ponghauki)), "page", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 0 and results.failed == 0
