"""Damka, an engine for Russian, Brazilian, Pool and English draughts.

>>> import damka
>>> game = damka.Game("russian", fen="W:Wh4:Bb8")
>>> damka.Engine().analyze(game, depth=20).best
'h4-g5'
"""

from ._analysis import Analysis, Chances, Line, Proved, SolvedMove, TableResult, Value
from ._damka import VERSION as _VERSION
from ._engine import Engine
from ._game import Game, Move, read_pdn
from ._probe import Probe, ProbedMove
from ._solution import Dual, Solution

__version__: str = _VERSION
__all__ = [
    "Analysis",
    "Chances",
    "Dual",
    "Engine",
    "Game",
    "Line",
    "Move",
    "Probe",
    "ProbedMove",
    "Proved",
    "Solution",
    "SolvedMove",
    "TableResult",
    "Value",
    "read_pdn",
]
