import copy
import pickle
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

import pytest
from damka import Game, read_pdn

ANNOTATED = '[White "Соков"]\n[Black "Коврижкин"]\n1. cd4 {центр} ba5 (1... fg5) 2. bc3 {later} 1-0'


def test_legal_moves_are_those_of_the_command(command_json):
    game = Game(fen="W:Wb6:Bc7,g5")
    assert [asdict(move) for move in game.legal_moves] == command_json("moves", game.fen)["details"]
    game.legal_moves[0].path.clear()
    assert game.legal_moves[0].path == ["b6", "d8", "h4"]
    game.play(game.legal_moves[0])
    assert (game.status, game.reason, game.legal_moves) == ("white-wins", "Black has no move", [])


def test_moves_are_played_in_any_notation_and_taken_back():
    game = Game()
    game.play("1. cd4 f6-e5")
    game.play(["d4xf6", "g7:e5"])
    assert (game.history, game.turn) == (["c3-d4", "f6-e5", "d4:f6", "g7:e5"], "white")
    assert [game.undo() for _ in range(5)] == ["g7:e5", "d4:f6", "f6-e5", "c3-d4", None]
    assert game.fen == Game().fen


def test_a_repetition_draws():
    game = Game("english", "B:WK32:BK1")
    game.play("1-5 32-28 5-1 28-32 " * 2)
    assert game.status == "draw"
    assert game.pdn().endswith("1/2-1/2\n")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda game: Game("polish"), "polish"),
        (lambda game: Game(fen="W:Wa2:Bb8"), "FEN.*a2"),
        (lambda game: game.play("c3-d4 d4-e5"), "d4-e5"),
        (lambda game: game.play(None), "game is over"),
        (lambda game: list(read_pdn("games.pdn")), "no game"),
        (lambda game: read_pdn(b"", encoding="morse"), "morse"),
        (lambda game: read_pdn(b"", encoding="IBM500"), "'IBM500'"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(bad, cause):
    game = Game()
    with pytest.raises(ValueError, match=cause):
        bad(game)
    assert game.history == []


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_its_own_way(duplicate):
    game = next(read_pdn(ANNOTATED))
    written = game.pdn()
    twin = duplicate(game)
    assert twin.pdn() == written
    twin.undo()
    twin.tags.clear()
    assert game.pdn() == written


def test_a_pickle_of_version_1_opens():
    game = pickle.loads((Path(__file__).parent / "version-1.pickle").read_bytes())
    assert game.pdn() == next(read_pdn(ANNOTATED)).pdn()


def test_the_board_draws_itself():
    boards = [Game(fen=fen)._repr_svg_() for fen in ["W:Wa1:Bh8", "W:Wc1:Bh8"]]
    assert ElementTree.fromstring(boards[0]).tag.endswith("svg")
    assert boards[0] != boards[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_pdn_is_read_from_text_bytes_and_files(encoding):
    Path("games.pdn").write_text(ANNOTATED, encoding)
    for source in [ANNOTATED, ANNOTATED.encode(encoding), Path("games.pdn")]:
        [game] = read_pdn(source)
        assert next(read_pdn(source, encoding=encoding)).tags == game.tags
        assert (game.tags["White"], game.tags["Result"]) == ("Соков", "1-0")
        assert game.history == ["c3-d4", "b6-a5", "b2-c3"]


@pytest.mark.parametrize(
    ("codec", "name", "labels"),
    [
        ("mac_roman", "Müller", ["macintosh", "mac", "mac_roman"]),
        ("mac_cyrillic", "Соков", ["x-mac-cyrillic", "mac_cyrillic"]),
        ("euc_kr", "김철수", ["euc-kr", "korean", "euc_kr", "cp949"]),
        ("euc_jp", "山田", ["euc-jp", "EUC_JP"]),
        ("iso2022_jp", "山田", ["iso-2022-jp", "iso2022_jp"]),
        ("cp932", "山田", ["ms932", "shift_jis", "cp932"]),
        ("big5hkscs", "陳", ["big5-hkscs", "big5hkscs"]),
        ("iso8859_16", "Ștefan", ["iso-8859-16", "iso8859_16", "latin10"]),
        ("latin_1", "José", ["latin1", "latin-1"]),
        ("koi8_r", "Соков", ["koi8-r", "koi8_r"]),
        ("utf_16_be", "Соков", ["utf-16be", "utf-16-be"]),
        ("utf_16_le", "Соков", ["utf-16le", "utf_16_le"]),
    ],
)
def test_an_encoding_is_named_as_in_the_standard_or_as_in_python(codec, name, labels):
    Path("games.pdn").write_text(f'[White "{name}"] 1. c3-d4 *', codec)
    for label in labels:
        for source in [Path("games.pdn"), Path("games.pdn").read_bytes()]:
            assert next(read_pdn(source, encoding=label)).tags["White"] == name, label


def test_notes_are_written_back_up_to_the_move_taken_back():
    [game] = read_pdn(ANNOTATED)
    assert game.pdn().endswith("1. c3-d4 {центр} b6-a5 (1... f6-g5) 2. b2-c3 {later} 1-0\n")
    game.undo()
    game.play("g3-h4")
    assert game.pdn().endswith("1. c3-d4 {центр} b6-a5 (1... f6-g5) 2. g3-h4 *\n")
    game.tags["Result"] = "0-1"
    assert game.pdn().endswith("2. g3-h4 0-1\n")


def test_tags_stay_text():
    game = Game()
    game.tags = {"White": 'A "B"] 1. c3-d4', "Result": "{"}
    [again] = read_pdn(game.pdn())
    assert (again.tags["White"], again.tags["Result"], again.history) == (game.tags["White"], "{", [])


def test_a_faulty_game_is_raised_or_passed_over():
    text = '[Event "a"]\n1. c3-c5 *\n\n[Event "b"]\n1. c3-d4 *'
    with pytest.raises(ValueError, match="line 2, game 1"):
        list(read_pdn(text))
    errors = []
    assert [game.tags["Event"] for game in read_pdn(text, on_error=errors.append)] == ["b"]
    assert len(errors) == 1
    with pytest.raises(FileNotFoundError, match="absent.pdn"):
        read_pdn(Path("absent.pdn"))


def test_each_game_of_a_mixed_file_has_its_own_rules():
    errors = []
    games = read_pdn(Path(__file__).parents[3] / "tests/data/mixed.pdn", on_error=errors.append)
    assert [game.variant for game in games] == ["russian", "english", "brazilian", "pool"]
    assert ["GameType 22 is not supported" in str(error) for error in errors] == [True]


def test_a_ballot_becomes_the_set_up_even_of_a_game_that_was_read():
    [game] = read_pdn('[Event "Drawn"] *')
    game.play("b2-a5 g7-e5 c3-d4")
    [again] = read_pdn(game.pdn())
    assert (again.fen, again.history) == (game.fen, ["c3-d4"])
