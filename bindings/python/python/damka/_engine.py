"""The engine."""

from __future__ import annotations

import json
import os
import threading
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from . import _damka
from ._analysis import Analysis, parse_analysis
from ._game import Game, Move, move_list, moves_of
from ._options import as_texts
from ._probe import Probe, parse_probe
from ._solution import Solution, parse_solution

Progress = Callable[[Analysis], object]


class Engine:
    """Damka as an opponent or an analyst. It remembers its searches, so keep one for a whole game.

    It does one thing at a time, and calls from other threads wait their turn.
    """

    def __init__(self, **options: bool | int | str | os.PathLike[str] | None) -> None:
        self._native = _damka.Engine(list(as_texts(**options).items()))
        self._turn = threading.RLock()
        self._stopper: _damka.Stopper | None = None
        self._process_of_threads = None if options.get("threads") in (None, 1) else os.getpid()

    def analyze(
        self,
        game: Game,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int | None = None,
        only: str | Move | Iterable[str | Move] | None = None,
        on_progress: Progress | None = None,
    ) -> Analysis:
        """Searches until the first limit is met, or for 3 seconds if none is given.

        `only` names the moves to consider. `on_progress` gets the analysis so far, after each depth.
        """
        options = as_texts(time=time, depth=depth, nodes=nodes, lines=lines, only=_listed(only))
        return parse_analysis(self._ask("analyze", game, options, on_progress))

    def play(
        self,
        game: Game,
        *,
        clock: float | None = None,
        increment: float | None = None,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        only: str | Move | Iterable[str | Move] | None = None,
        on_progress: Progress | None = None,
    ) -> Analysis:
        """Chooses a move as in a real game, with the book, and leaves it to the caller to make.

        `clock` is the seconds that the engine has left. The other options are as for `analyze`.
        """
        options = as_texts(clock=clock, increment=increment, time=time, depth=depth, nodes=nodes, only=_listed(only))
        return parse_analysis(self._ask("play", game, options, on_progress))

    def solve(self, game: Game, *, time: float = 60, nodes: int | None = None, hash: int = 1024) -> Solution:
        """Proves the position's result, with at most `hash` megabytes for the proof."""
        return parse_solution(self._ask("solve", game, as_texts(time=time, nodes=nodes, hash=hash)))

    def probe(self, game: Game) -> Probe | None:
        """What the endgame tables say. None if they do not hold the position, or the game is over."""
        return parse_probe(self._ask("probe", game, {}))

    def new_game(self) -> None:
        """Forgets the searches so far, so that they cannot affect the next one."""
        self._ask("new_game", Game(), {})

    def stop(self) -> None:
        """Ends the search that is running, if one is. It returns what it has found so far."""
        if stopper := self._stopper:
            stopper.stop()

    def _ask(self, name: str, game: Game, options: dict[str, str], on_progress: Progress | None = None) -> str:
        request = json.dumps({**moves_of(game), "options": options})
        report = None if on_progress is None else lambda text: on_progress(parse_analysis(text))
        if self._process_of_threads not in (None, os.getpid()):
            raise RuntimeError("an engine's threads do not survive a fork; make an Engine in each process")
        with self._turn:
            if self._stopper is not None:
                raise RuntimeError("the engine is still searching, so on_progress can only stop it")
            try:
                self._stopper = _damka.Stopper()
                answer = self._native.ask(self._stopper, name, request, report)
            finally:
                self._stopper = None
            for message in self._native.take_warnings():
                # Past this method and the public one, to the user's line.
                warnings.warn(message, RuntimeWarning, stacklevel=3)
        return answer


def _help_line(option: dict[str, Any]) -> str:
    name = option["name"].replace("-", "_")
    default = None if name == "seed" else option["value"]
    return f"{name}={default}: {option['label']['en']}"


Engine.__init__.__doc__ = "The options are:\n\n" + "\n".join(map(_help_line, json.loads(_damka.about())["options"]))


def _listed(moves: str | Move | Iterable[str | Move] | None) -> str | None:
    return None if moves is None else move_list(moves)
