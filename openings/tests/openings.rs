//! Suites, books and the builder.

use std::collections::HashSet;
use std::path::Path;

use damka_board::Variant::{self, Russian};
use damka_board::{Game, Position, Status};
use damka_openings::{Book, Builder, Suite, read_openings};

#[test]
fn the_suites_are_playable_and_the_books_cover_the_balanced_ones() {
    for &variant in Variant::ALL {
        let (balanced, unbalanced) =
            (Suite::Balanced.openings(variant), Suite::Unbalanced.openings(variant));
        assert!(balanced.len() >= 100 && unbalanced.len() >= 3000);
        assert!(balanced.iter().chain(&unbalanced).all(|it| it.game.status() == Status::Playing));
        assert!(
            balanced
                .iter()
                .flat_map(|it| it.game.positions())
                .all(|it| !Book::built_in(variant).moves(it).is_empty())
        );
    }
}

#[test]
fn the_book_varies_with_the_seed_and_only_with_it() {
    let opening = |seed| {
        let mut game = Game::new(Russian);
        while let Some(choice) =
            Book::built_in(Russian).choose(game.position(), seed).filter(|_| game.moves().len() < 6)
        {
            game.play(choice.mv).unwrap();
        }
        *game.position()
    };
    assert_eq!(opening(1), opening(1));
    assert!((1..=100).map(opening).collect::<HashSet<_>>().len() >= 30);
}

#[test]
fn a_build_that_is_resumed_ends_the_same_and_scores_are_backed_up() {
    let mut seed = Game::new(Russian);
    seed.play_text("a3-b4 b6-a5 b4-c5").unwrap();
    let grown = |book, batches| {
        let mut builder = Builder::new(book, 300);
        builder.seed(&seed, 10);
        (0..batches).for_each(|_| assert!(builder.grow(500).unwrap()));
        builder.book().clone()
    };
    let folder = tempfile::tempdir().unwrap();
    grown(Book::new(Russian), 1).save(&folder.path().join("book")).unwrap();
    let book = grown(Book::open(&folder.path().join("book")).unwrap(), 1);
    assert_eq!(book, grown(Book::new(Russian), 2));
    for (position, &mv) in seed.positions().iter().zip(seed.moves()) {
        let played = book.moves(position).into_iter().find(|it| it.mv == mv).unwrap();
        assert_eq!(played.score, -book.moves(&position.after(mv))[0].score);
    }
}

#[test]
fn a_book_of_version_one_still_opens_and_a_damaged_one_does_not() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-1.book");
    let book = Book::open(&path).unwrap();
    assert_eq!((book.positions(), book.moves(&Position::start(Russian)).len()), (3, 7));
    let cut = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&cut, &std::fs::read(path).unwrap()[..50]).unwrap();
    assert!(Book::open(cut.path()).unwrap_err().cause.contains("damaged"));
}

#[test]
fn files_of_openings_are_read_as_people_write_them() {
    let read = |text: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let openings = read_openings(file.path(), Russian).map_err(|error| error.cause)?;
        Ok::<_, String>(openings.into_iter().map(|it| (it.name, it.game.fen())).collect::<Vec<_>>())
    };
    let clean = read("W:Wc3:Bf6\tSmall one\nc3-d4 b6-a5\n").unwrap();
    assert_eq!(
        read("\u{feff}My openings\r\n\r\n# first\r\nW:Wc3:Bf6 Small one\r\n 1. cd4 ba5"),
        Ok(clean.clone())
    );
    assert_eq!(
        read("[Event \"Small one\"]\n[FEN \"W:Wc3:Bf6\"]\n*\n\n1. c3-d4 b6-a5 *"),
        Ok(clean)
    );
    assert!(read("c3-d4\nc3-d4 c3-d4\n").unwrap_err().starts_with("line 2: ply 2"));
    for line in [
        "\"W:Wc3:Bf6\",Small one",
        "W:Wc3:Bf6;Small one",
        "\"Small one\"\t\"W:Wc3:Bf6\"",
        "W:Wc3:Bf6\tSmall one\tmore",
    ] {
        assert_eq!(read(line), read("W:Wc3:Bf6\tSmall one"), "{line}");
    }
    assert!(read("W:Wc3:Bf6 b3\n").unwrap_err().contains("light square"));
    assert!(read("\n").unwrap_err().contains("no positions"));
}
