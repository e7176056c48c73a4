"""The answer of a search, with the fields of `damka analyze --json`."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Literal

from ._game import Status

Outcome = Literal["win", "draw", "loss"]


@dataclass(frozen=True)
class Chances:
    """What a score means for the side to move. Each chance is from 0 to 1."""

    win: float
    draw: float
    loss: float


@dataclass(frozen=True)
class Value:
    """What is proved for the side that moves."""

    result: Outcome | Literal["unknown"]
    at_least: Outcome
    """The worst result that is still possible."""
    at_most: Outcome
    """The best result that is still possible."""


@dataclass(frozen=True)
class SolvedMove(Value):
    """A legal move, and what is proved of it for the side that plays it."""

    move: str


@dataclass(frozen=True)
class Proved(Value):
    """What the engine's certificate proves of a position."""

    moves: list[SolvedMove]
    """Those of which it proves anything."""


@dataclass(frozen=True)
class Line:
    """A move with its expected continuation."""

    pv: list[str]
    """The move and the best play after it."""
    score: float
    """In men, for the side to move."""
    plies_to_win: int | None
    """The plies to a forced win; negative for a forced loss."""
    proven: bool
    """The result is certain: a forced one, or a draw by the endgame tables."""
    chances: Chances
    proved: Value | None = None
    """What the certificate proves of the move."""


@dataclass(frozen=True)
class TableResult:
    """What the endgame tables say."""

    result: Outcome
    plies: int | None
    """The plies until the loser cannot move."""
    spoiled: bool
    """A move limit is known to draw the game first."""
    proven: bool
    """Whether that question is settled."""


@dataclass(frozen=True)
class Analysis:
    """What the engine has found in a position."""

    best: str | None
    """The move to play, or None if the game is over."""
    lines: list[Line]
    """The best lines, best first."""
    depth: int
    nodes: int
    seconds: float
    fen: str
    status: Status
    reason: str | None
    """Why the game is over."""
    tables: TableResult | None
    from_book: bool = False
    proved: Proved | None = None


def parse_analysis(text: str) -> Analysis:
    fields = json.loads(text)
    for line in fields["lines"]:
        line["chances"] = Chances(**line["chances"])
        if "proved" in line:
            line["proved"] = Value(**line["proved"])
    if proved := fields.get("proved"):
        proved["moves"] = [SolvedMove(**move) for move in proved["moves"]]
        fields["proved"] = Proved(**proved)
    fields["lines"] = [Line(**line) for line in fields["lines"]]
    fields["tables"] = fields["tables"] and TableResult(**fields["tables"])
    return Analysis(**fields)
