"""A whole UGI bot around one function."""

from __future__ import annotations

import contextlib
import inspect
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ._native import Game, Limits, speak_ugi

if TYPE_CHECKING:
    from ._native import _Rules


def run_bot(
    choose: Callable[..., str], *, name: str | None = None, variant: _Rules | None = None
) -> None:
    """Speak UGI or UCI on standard input and output, and play what `choose(game)` returns.

    `choose` gets a copy of the game, which is never over, and the `Limits` too if it has a
    parameter named `limits`. What it prints goes to standard error. A runner sends its own rules;
    until then they are `variant`. Call this from the main thread.
    """
    wants_limits = "limits" in inspect.signature(choose).parameters

    def answer(game: Game, limits: Limits) -> str:
        return choose(game, limits=limits) if wants_limits else choose(game)

    # Python's own handler would not run until the next line of input.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        sys.stdout.flush()
        with contextlib.redirect_stdout(sys.stderr):
            speak_ugi(answer, name or Path(sys.argv[0]).stem, variant)
    finally:
        signal.signal(signal.SIGINT, handler)
