//! Building books.

use damka_board::Game;
use damka_board::Variant::Russian;
use damka_openings::{Book, Builder};

fn seed_game() -> Game {
    let mut game = Game::new(Russian);
    game.play_text("a3-b4 b6-a5 b4-c5").unwrap();
    game
}

fn grow(book: Book, batches: usize) -> Book {
    let mut builder = Builder::new(book, 300);
    builder.seed(&seed_game(), 10);
    for _ in 0..batches {
        assert!(builder.grow(500).unwrap());
    }
    builder.book().clone()
}

#[test]
fn a_build_that_is_resumed_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    std::fs::write(&path, grow(Book::new(Russian), 1).to_bytes()).unwrap();
    let resumed = grow(Book::open(&path).unwrap(), 1);
    assert_eq!(resumed, grow(Book::new(Russian), 2));
}

#[test]
fn scores_are_backed_up() {
    let book = grow(Book::new(Russian), 2);
    let game = seed_game();
    for (position, &mv) in game.positions().iter().zip(game.moves()) {
        let played = book.moves(position).into_iter().find(|known| known.mv == mv).unwrap();
        let best_reply = book.moves(&position.after(mv))[0];
        assert_eq!(played.score, -best_reply.score);
    }
}

#[test]
fn a_file_keeps_an_empty_book_and_positions_that_the_start_does_not_lead_to() {
    let mut builder = Builder::new(Book::new(Russian), 100);
    assert_eq!(&Book::from_bytes(&builder.book().to_bytes()).unwrap(), builder.book());

    let set_up = Game::from_fen(Russian, "W:Wc3,e3:Bf6,h6").unwrap();
    builder.seed(&set_up, 0);
    while builder.grow(4).unwrap() {}
    let reopened = Book::from_bytes(&builder.book().to_bytes()).unwrap();
    assert_eq!(reopened.moves(set_up.position()).len(), 4);
    assert_eq!(&reopened, builder.book());
}
