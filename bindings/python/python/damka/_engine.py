"""The engine."""

from __future__ import annotations

import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from . import _damka
from ._analysis import Analysis, parse_analysis
from ._game import Game, Move, game_text, move_list
from ._options import as_text
from ._probe import Probe, parse_probe
from ._solution import Solution, parse_solution

Progress = Callable[[Analysis], object]


class Engine:
    """Damka as an opponent or an analyst. It remembers its searches, so keep one for a whole game.

    It does one thing at a time, and calls from other threads wait their turn.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash: int = 64,
        skill: int = 8,
        seed: int | None = None,
        book: bool = True,
        ambitious: bool = True,
        tables: bool = True,
        endgame_dir: str | os.PathLike[str] | None = None,
    ) -> None:
        """`hash` is in megabytes, and `skill` is from 0 to 8.

        `seed` fixes the choice of book moves and a weak level's errors. If `ambitious`, `play` keeps
        pieces on the board when that costs little. The endgame tables are where `damka endgame build` puts them,
        or in `endgame_dir`.
        """
        if not isinstance(tables, bool):
            raise ValueError(f"tables must be True or False, not {tables!r}; a folder goes in endgame_dir")
        options = as_text(threads=threads, hash=hash, skill=skill, seed=seed, book=book, ambitious=ambitious)
        self._native = _damka.Engine(options, tables, endgame_dir)
        self._turn = threading.RLock()
        self._stopper: _damka.Stopper | None = None
        self._process_of_threads = None if threads == 1 else os.getpid()

    def analyze(
        self,
        game: Game,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int = 1,
        only: str | Move | Iterable[str | Move] | None = None,
        on_progress: Progress | None = None,
    ) -> Analysis:
        """Searches until the first limit is met, or for 3 seconds if none is given.

        `only` names the moves to consider. `on_progress` gets the analysis so far, after each depth.
        """
        options = as_text(time=time, depth=depth, nodes=nodes, lines=lines, only=_listed(only))
        position = game_text(game)
        with self._at_work() as stopper:
            return parse_analysis(self._native.analyze(stopper, position, options, _from_text(on_progress)))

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
        options = as_text(clock=clock, increment=increment, time=time, depth=depth, nodes=nodes, only=_listed(only))
        position = game_text(game)
        with self._at_work() as stopper:
            return parse_analysis(self._native.play(stopper, position, options, _from_text(on_progress)))

    def solve(self, game: Game, *, time: float = 60, nodes: int | None = None, hash: int = 1024) -> Solution:
        """Proves the position's result, with at most `hash` megabytes for the proof."""
        position = game_text(game)
        with self._at_work() as stopper:
            return parse_solution(self._native.solve(stopper, position, as_text(time=time, nodes=nodes, hash=hash)))

    def probe(self, game: Game) -> Probe | None:
        """What the endgame tables say. None if they do not hold the position, or the game is over."""
        position = game_text(game)
        with self._at_work() as stopper:
            return parse_probe(self._native.probe(stopper, position))

    def new_game(self) -> None:
        """Forgets the searches so far, so that they cannot affect the next one."""
        with self._at_work():
            self._native.new_game()

    def stop(self) -> None:
        """Ends the search that is running, if one is. It returns what it has found so far."""
        if stopper := self._stopper:
            stopper.stop()

    @contextmanager
    def _at_work(self) -> Iterator[_damka.Stopper]:
        if self._process_of_threads not in (None, os.getpid()):
            raise RuntimeError("an engine's threads do not survive a fork; make an Engine in each process")
        with self._turn:
            if self._stopper is not None:
                raise RuntimeError("the engine is still searching, so on_progress can only stop it")
            try:
                self._stopper = _damka.Stopper()
                yield self._stopper
            finally:
                self._stopper = None
            for message in self._native.take_warnings():
                # Past this generator, contextlib and the method, to the user's line.
                warnings.warn(message, RuntimeWarning, stacklevel=4)


def _listed(moves: str | Move | Iterable[str | Move] | None) -> str | None:
    return None if moves is None else move_list(moves)


def _from_text(on_progress: Progress | None) -> Callable[[str], object] | None:
    return None if on_progress is None else lambda text: on_progress(parse_analysis(text))
