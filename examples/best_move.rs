//! Damka as a library: read a game, search its last position, and play the best move.

use damka_engine::{Engine, Limits};
use damka_pdn::{Reader, Record};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = "1. c3-d4 f6-g5 2. b2-c3 g7-f6 *";
    let mut game = Reader::new(text.as_bytes(), None)?.next().ok_or("no game")??.game();

    let report = Engine::new(1, 16)?.search(&game, &Limits::depth(14));
    let line = report.lines.first().ok_or("the game is over")?;
    println!("{}: {}", line.score, game.position().line_text(game.variant(), &line.pv).join(" "));

    game.play(line.pv[0])?;
    print!("{}", Record::new(&game));
    Ok(())
}
