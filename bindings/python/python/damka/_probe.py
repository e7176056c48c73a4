"""The answer of the endgame tables, with the fields of `damka endgame probe --json`."""

from __future__ import annotations

import json
from dataclasses import dataclass

from ._analysis import TableResult


@dataclass(frozen=True)
class ProbedMove(TableResult):
    """A legal move, and its result for the side that plays it."""

    move: str


@dataclass(frozen=True)
class Probe(TableResult):
    """A position's result with perfect play, for the side to move."""

    best: str | None
    line: list[str]
    """The moves of a win or a loss, to the end of the game."""
    moves: list[ProbedMove]
    """Every legal move, the best first."""
    fen: str


def parse_probe(text: str) -> Probe | None:
    fields = json.loads(text)
    if fields is None:
        return None
    fields["moves"] = [ProbedMove(**move) for move in fields["moves"]]
    return Probe(**fields)
