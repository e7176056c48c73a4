"""The answer of the solver, with the fields of `damka solve --json`."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Literal

from ._analysis import Outcome


@dataclass(frozen=True)
class _Value:
    result: Outcome | Literal["unknown"]
    at_least: Outcome
    """The worst result that is still possible."""
    at_most: Outcome
    """The best result that is still possible."""


@dataclass(frozen=True)
class SolvedMove(_Value):
    """A legal move, and what is proved of it for the side that plays it."""

    move: str


@dataclass(frozen=True)
class Dual:
    """Another winning move, in place of the one at `ply` in the main line."""

    move: str
    ply: int


@dataclass(frozen=True)
class Solution(_Value):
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
