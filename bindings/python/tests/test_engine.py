import math
import multiprocessing
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import pytest
from damka import Engine, Game

PAGE = Path(__file__).parents[3] / "docs/python.md"
WON = "W:Wh4:Bb8"


def test_the_manuals_example_runs():
    example = re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    printed = subprocess.check_output([sys.executable, "-c", example], text=True).splitlines()
    assert (len(printed), printed[-1]) == (5, "win")


@pytest.mark.parametrize("variant", ["russian", "brazilian", "pool", "english"])
def test_an_analysis_is_that_of_the_command(variant, command_json):
    expected = command_json("analyze", "--variant", variant, "--depth", "12", "--lines", "2")
    analysis = Engine().analyze(Game(variant), depth=12, lines=2)
    lines = [{**line, "proved": None} for line in expected["lines"]]
    added = {"from_book": False, "proved": None}
    assert asdict(analysis) == {**expected, **added, "lines": lines, "seconds": analysis.seconds}


def test_a_certificate_is_shown_and_played_by(command_json, tmp_path):
    command_json("solve", WON, "--certificate", "won.cert")
    engine, game = Engine(certificate=tmp_path / "won.cert"), Game(fen=WON)
    analysis = engine.analyze(game, depth=1)
    assert analysis.proved.result == analysis.lines[0].proved.result == "win"
    assert [(it.move, it.at_least) for it in analysis.proved.moves] == [("h4-g5", "win")]
    assert engine.analyze(Game(), depth=1).proved is None
    while game.status == "playing":
        game.play(engine.play(game, depth=1).best)
    assert game.status == "white-wins"

    Path("bad.cert").write_text("no proof")
    with pytest.raises(ValueError, match="not a Damka certificate"):
        Engine(certificate="bad.cert")


def test_a_solution_is_that_of_the_command(command_json):
    solution, expected = asdict(Engine().solve(Game(fen=WON))), command_json("solve", WON)
    assert solution.keys() == expected.keys()
    assert (solution["result"], solution["plies"], solution["line"][0]) == ("win", 13, "h4-g5")


def test_a_probe_is_that_of_the_command(command_json, tmp_path):
    assert Engine().probe(Game(fen=WON)) is None
    command_json("endgame", "build", "--pieces", "2")
    engine = Engine()
    assert asdict(engine.probe(Game(fen=WON))) == command_json("endgame", "probe", WON)
    assert engine.analyze(Game(fen=WON), depth=1).tables.plies == 13
    assert engine.probe(Game()) is None
    assert Engine(tables=False).probe(Game(fen=WON)) is None

    for table in tmp_path.glob("endgames/russian/*-*"):
        table.write_bytes(b"damaged")
    with pytest.warns(RuntimeWarning, match="is not used"):
        assert Engine(endgame_dir=tmp_path / "endgames").probe(Game(fen=WON)) is None


def test_play_uses_the_book_and_only_the_moves_given():
    assert Engine().play(Game(), clock=60, increment=1).from_book
    assert not Engine(book=False).play(Game(), nodes=1e3).from_book
    assert Engine().analyze(Game(), depth=4, only=["a3-b4"]).best == "a3-b4"
    assert Engine().analyze(Game(fen="B:Wa1:B")).best is None


def test_every_option_of_the_player_is_offered():
    assert "ambitious=true: Avoid exchanges" in Engine.__init__.__doc__
    assert not Engine(book_ply=0).play(Game(), depth=2).from_book


def test_without_ambition_play_searches_as_analyze_does():
    game = Game()
    game.play("c3-d4 b6-a5")
    analysed = Engine().analyze(game, depth=12).nodes
    assert Engine(book=False, ambitious=False).play(game, depth=12).nodes == analysed
    assert Engine(book=False).play(game, depth=12).nodes != analysed


def test_an_error_has_a_code_fields_and_translations():
    with pytest.raises(ValueError, match="a1-b2 is illegal") as raised:
        Game().play("a1-b2")
    assert (raised.value.code, raised.value.fields["text"]) == ("IllegalMove", "a1-b2")
    assert "сыграть нельзя" in raised.value.translations["ru"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda: Engine(threads=-1), "threads: '-1' is not"),
        (lambda: Engine(skill=9), "skill: .* to 8"),
        (lambda: Engine(hash=10**30), "hash: .* is not"),
        (lambda: Engine(tables="folder"), "tables: .* not true or false"),
        (lambda: Engine(endgame_dir="absent"), "absent is not a folder"),
        (lambda: Engine().analyze(Game(), time=math.nan), "time: .* is not"),
        (lambda: Engine().analyze(Game(), depth=2.5), "depth: .* is not"),
        (lambda: Engine().analyze(Game(), lines=0), "lines: .* is not"),
        (lambda: Engine().analyze(Game(), only="a1-b2"), "only: .*a1-b2"),
        (lambda: Engine().analyze(Game(), only=[]), "no move"),
        (lambda: Engine().play(Game(), increment=1), "needs a clock"),
        (lambda: Engine().solve(Game(), time=-1), "time: .* is not"),
    ],
)
def test_bad_options_are_named(bad, cause):
    with pytest.raises(ValueError, match=cause):
        bad()


def test_another_thread_runs_during_a_search_and_stops_it():
    engine, has_begun = Engine(threads=2), threading.Event()
    with ThreadPoolExecutor() as pool:
        endless = pool.submit(engine.analyze, Game(), time=math.inf, on_progress=lambda _: has_begun.set())
        has_begun.wait()
        waiting = pool.submit(engine.analyze, Game(), depth=6)
        engine.stop()
        assert endless.result().best is not None
        assert waiting.result().depth == 6


def test_ctrl_c_ends_a_search_and_leaves_the_engine_usable():
    engine = Engine()
    # A job that a shell starts in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        engine.analyze(Game(), time=math.inf)
    assert engine.analyze(Game(), depth=3).depth == 3


def test_progress_cannot_start_a_second_search():
    engine = Engine()
    with pytest.raises(RuntimeError, match="still searching"):
        engine.analyze(Game(), time=math.inf, on_progress=lambda _: engine.new_game())
    depths = []
    engine.analyze(Game(), depth=3, on_progress=lambda so_far: depths.append(so_far.depth))
    assert depths[0] == 1 and depths == sorted(set(depths))


def test_reports_do_not_pile_up_behind_a_slow_callback():
    calls = []
    Engine().analyze(Game(), depth=10, on_progress=lambda so_far: (calls.append(so_far), time.sleep(0.2)))
    assert 0 < len(calls) < 10


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize(("threads", "status"), [(1, 0), (2, 1)])
def test_a_forked_engine_works_or_refuses(threads, status):
    engine = Engine(threads=threads)
    child = multiprocessing.get_context("fork").Process(target=lambda: engine.analyze(Game(), depth=3))
    child.start()
    child.join()
    assert child.exitcode == status


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_replace_an_engine_with_threads():
    engines = [Engine(threads=2)]

    def replace():
        engines[0] = Engine(threads=2)
        engines[0].analyze(Game(), depth=3)

    child = multiprocessing.get_context("fork").Process(target=replace, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_the_command_starts_itself_as_an_engine_and_reports_bad_usage(script):
    subprocess.run([script, "match", "--games", "2", "--depth", "2", "--out", "results"], check=True)
    assert sum(file.read_text("utf-8").count("[Result ") for file in Path("results").glob("*.pdn")) == 2
    assert subprocess.run([script, "analyse-all"]).returncode == 2
    assert subprocess.run([script, "analyze", "W:Wa2:Bb8"]).returncode == 1
