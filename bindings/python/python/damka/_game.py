"""Games, their moves, and PDN."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from . import _damka
from ._encoding import standard_label
from ._options import as_texts

Status = Literal["playing", "white-wins", "black-wins", "draw"]

_PICKLE_VERSION = 1


@dataclass(frozen=True)
class Move:
    """A legal move and what it does. `str` gives its text."""

    move: str
    path: list[str]
    """The squares on which the piece stands, from its start to its end."""
    captured: list[str]
    """The squares of the pieces that it takes, in the order of the jumps."""
    crowns: bool
    fen: str
    """The position after it."""

    def __str__(self) -> str:
        return self.move

    def __hash__(self) -> int:
        return hash((self.move, self.fen))


class _Description(TypedDict):
    variant: str
    start: str
    history: list[str]
    fen: str
    turn: Literal["white", "black"]
    status: Status
    reason: str | None
    legal_moves: list[dict[str, Any]]


class Game:
    """A start position and the moves played from it. In a notebook it draws its board."""

    def __init__(self, variant: str = "russian", fen: str | None = None) -> None:
        """`variant` is russian, brazilian, pool or english. With no `fen`, the game has the usual start."""
        self._now: _Description = _ask("describe", variant=str(variant), start=None if fen is None else str(fen))
        self._text_read: str | None = None
        self.tags: dict[str, str] = {}
        """The PDN tags, such as White and Event."""

    @property
    def variant(self) -> str:
        return self._now["variant"]

    @property
    def fen(self) -> str:
        """The current position."""
        return self._now["fen"]

    @property
    def turn(self) -> Literal["white", "black"]:
        return self._now["turn"]

    @property
    def status(self) -> Status:
        """How the game stands by the rules."""
        return self._now["status"]

    @property
    def reason(self) -> str | None:
        """Why the game is over, or None."""
        return self._now["reason"]

    @property
    def history(self) -> list[str]:
        """The moves played."""
        return list(self._now["history"])

    @property
    def legal_moves(self) -> list[Move]:
        """A game that a draw rule has ended still has its moves, since other programs may play on."""
        return [Move(**move) for move in deepcopy(self._now["legal_moves"])]

    def play(self, moves: str | Move | Iterable[str | Move] | None) -> None:
        """Plays one move or several, as in "1. c3-d4 f6-g5". After an error the game is as it was."""
        if moves is None:
            raise ValueError("the move is None, as an analysis gives when the game is over")
        self._now = _ask("describe", **moves_of(self), play=move_list(moves))

    def undo(self) -> str | None:
        """Takes back the last move and returns it, or None if there is none."""
        history = self.history
        last = history.pop() if history else None
        self._now = _ask("describe", variant=self.variant, start=self._now["start"], history=history)
        return last

    def copy(self) -> Game:
        """An independent copy."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), tags=dict(self.tags))
        return twin

    def pdn(self) -> str:
        """The game with its tags. One that was read keeps its notes up to the first move that was taken back."""
        tags = [(str(name), str(value)) for name, value in self.tags.items() if value is not None]
        return str(_ask("pdn", **moves_of(self), tags=tags, text=self._text_read))

    __copy__ = copy

    def __getstate__(self) -> tuple[int, str, dict[str, Any]]:
        attributes = {name: value for name, value in vars(self).items() if name != "_now"}
        return _PICKLE_VERSION, json.dumps(moves_of(self)), attributes

    def __setstate__(self, state: tuple[int, str, dict[str, Any]]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise ValueError(f"the game was pickled by a later release of Damka, as version {state[0]}")
        _, moves, attributes = state
        vars(self).update(attributes, _now=_ask("describe", **json.loads(moves)))

    def __repr__(self) -> str:
        return f"<Game {self.variant} {self.fen}>"

    def _repr_svg_(self) -> str:
        return str(_ask("diagram", **moves_of(self)))


def read_pdn(
    source: str | bytes | os.PathLike[str],
    *,
    variant: str | None = None,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """The games in PDN text, in a file's bytes, or in the file at a `pathlib.Path`, one at a time.

    Each stands at the end of its main line. `variant` and `encoding` override what is detected.
    A faulty game raises ValueError, or goes to `on_error` and is passed over.
    """
    if isinstance(source, str):
        source, encoding = source.encode(), "utf-8"
    options = json.dumps(as_texts(variant=variant, encoding=encoding and standard_label(encoding)))
    if isinstance(source, os.PathLike):
        reader = _damka.PdnReader.of_file(source, options)
    elif isinstance(source, bytes):
        reader = _damka.PdnReader.of_bytes(source, options)
    else:
        raise TypeError(f"expected PDN text, bytes or a pathlib.Path, not {type(source).__name__}")
    return _games(reader, on_error)


def _games(reader: _damka.PdnReader, on_error: Callable[[ValueError], object] | None) -> Iterator[Game]:
    while True:
        try:
            text = reader.next_game()
        except ValueError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        if text is None:
            return
        read = json.loads(text)
        game = Game(read["variant"], read["start"])
        game.play(read["history"])
        game.tags = dict(read["tags"])
        game._text_read = read["text"]
        yield game


def moves_of(game: Game) -> dict[str, object]:
    """The game as the native module takes it."""
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, not {type(game).__name__}")
    return {"variant": game.variant, "start": game._now["start"], "history": game._now["history"]}


def move_list(moves: str | Move | Iterable[str | Move]) -> str:
    return str(moves) if isinstance(moves, (str, Move)) else " ".join(map(str, moves))


def _ask(name: str, **request: object) -> Any:
    return json.loads(_damka.ask(name, json.dumps(request)))
