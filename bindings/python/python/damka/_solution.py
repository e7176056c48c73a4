"""The answer of the solver, with the fields of `damka solve --json`."""

from __future__ import annotations

import json
from dataclasses import dataclass

from ._analysis import SolvedMove, Value


@dataclass(frozen=True)
class Dual:
    """Another winning move, in place of the one at `ply` in the main line."""

    move: str
    ply: int


@dataclass(frozen=True)
class Solution(Value):
    """What is proved of a position, for the side to move."""

    line: list[str]
    """The main line. For a draw, it is one move that holds."""
    plies: int | None
    """The length of the whole line of a win or a loss."""
    only_moves: list[int]
    """The places in `line` of the moves that alone win."""
    duals: list[Dual]
    moves: list[SolvedMove]
    out_of_memory: bool
    nodes: int
    seconds: float
    fen: str


def parse_solution(text: str) -> Solution:
    fields = json.loads(text)
    fields["duals"] = [Dual(**dual) for dual in fields["duals"]]
    fields["moves"] = [SolvedMove(**move) for move in fields["moves"]]
    return Solution(**fields)
