use damka_board::{Game, Piece, Square};

/// The board as text from White's side, with the squares' numbers where players use them.
pub(crate) fn diagram(game: &Game) -> String {
    let (position, variant, mut text) = (game.position(), game.variant(), String::new());
    for rank in (0..8).rev() {
        let squares = || (0..8).map(|file| Square::from_coordinates(file, rank));
        let piece = |square: Option<Square>| {
            square.map_or(' ', |it| position.piece_at(it).map_or('.', Piece::letter))
        };
        let mut row = format!(
            "{} {}",
            rank + 1,
            squares().map(|it| format!(" {}", piece(it))).collect::<String>()
        );
        if variant.is_numeric() {
            row += "    ";
            row.extend(
                squares().map(|square| {
                    square.map_or("  ".to_owned(), |it| format!("{:2}", it.number()))
                }),
            );
        }
        text = text + row.trim_end() + "\n";
    }
    text + &format!(
        "   a b c d e f g h\n\n{} to move, {variant} rules: {}",
        position.turn(),
        game.fen()
    )
}

/// How a finished game has ended, as a sentence.
pub(crate) fn ending(game: &Game) -> Option<String> {
    let result = match game.status() {
        damka_board::Status::Won(winner) => format!("{winner} has won"),
        _ => "it is a draw".to_owned(),
    };
    game.status().reason().map(|reason| format!("The game is over and {result}: {reason}."))
}
