"""pydraughts as a Hub client and as a reader of Damka's PDN."""

import json
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from draughts import Board, Move
from draughts.engine import HubEngine, Limit
from draughts.PDN import PDNReader

EXAMPLE = Path(__file__).parents[2] / "examples/game.pdn"


@pytest.fixture
def engines():
    started = [HubEngine([shutil.which("damka"), "hub", "--notation", "pydraughts"]) for _ in range(2)]
    yield started
    for engine in started:
        engine.kill_process()


def play_game(variant, ponderer, other):
    """Gives the number of plies, and how often the pondering engine expected the right move."""
    board, clock, hits = Board(variant), 2.0, 0
    with ThreadPoolExecutor(1) as background:
        result = ponderer.play(board, Limit(time=clock, inc=0.05), ponder=False)
        while True:
            board.push(result.move)
            if board.is_over():
                break
            expected, pondering = result.ponder, None
            if expected:
                ahead = board.copy()
                ahead.push(expected)
                if ahead.legal_moves():
                    pondering = background.submit(ponderer.play, ahead, Limit(time=clock, inc=0.05), True)
                    while ponderer._last_sent != "go ponder":
                        time.sleep(0.001)
            reply = other.play(board, Limit(time=1, inc=0.05), ponder=False).move
            board.push(reply)
            hit = pondering and reply.hub_move == expected.hub_move
            if pondering:
                assert not pondering.done()
                ponderer.ponderhit() if hit else ponderer.stop()
                result = pondering.result(timeout=60)
            if board.is_over():
                break
            if not hit:
                result = ponderer.play(board, Limit(time=clock, inc=0.05), ponder=False)
            hits += bool(hit)
            clock = max(clock - result.info["time"], 0) + 0.05
    return len(board.move_stack), hits


@pytest.mark.parametrize("variant", ["russian", "brazilian", "english"])
def test_a_whole_game_with_a_clock_and_pondering(variant, engines, caplog):
    for engine, skill in zip(engines, ("8", "3"), strict=True):
        engine.configure({"variant": variant, "book": False, "skill": skill, "seed": "1", "hash": "4"})
        engine.init()
    # The clock decides the moves, so a game may happen to be too short to show anything.
    games = (play_game(variant, *engines) for _ in range(10))
    assert any(plies > 20 and hits > 0 for plies, hits in games)
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


def pieces(fen):
    turn, *sides = fen.split(":")
    return turn, {(side[0], square) for side in sides for square in side[1:].split(",") if square}


def replayed(name):
    """The games of a file, each of which pydraughts must play to the same end as Damka does."""
    checked = subprocess.check_output(["damka", "pdn", "check", name, "--json"], text=True)
    games = PDNReader(filename=name).games
    for game, line in zip(games, checked.splitlines(), strict=True):
        board = Board(game.variant, game.tags.get("FEN", "startpos"))
        for move in game.moves:
            board.push(Move(board, pdn_move=move))
        assert (game.variant, len(game.moves)) == ("russian", json.loads(line)["plies"])
        assert pieces(board.fen) == pieces(json.loads(line)["fen"])
    return games


def test_it_replays_the_runners_games():
    subprocess.run(["damka", "match", "--games", "10", "--nodes", "500", "--out", "m"], check=True)
    assert len(replayed("m/games.pdn")) == 10


def write_notes():
    """Variations after early moves make the numbers repeat, which pydraughts stumbles over."""
    game = EXAMPLE.read_text().replace("3. c3-b4", "3. c3-b4 (3. a3-b4) %a note\n")
    Path("game.pdn").write_text(game)
    return ["annotate", "game.pdn", "--nodes", "3000"]


@pytest.mark.parametrize("command", [write_notes, lambda: ["puzzles", EXAMPLE]], ids=["annotate", "puzzles"])
def test_it_replays_what_is_written_with_x(command):
    subprocess.run(["damka", *command(), "--captures", "x", "--out", "out.pdn"], check=True)
    assert "x" in "".join(move for game in replayed("out.pdn") for move in game.moves)
