//! A fixed amount of search. Its node count tells whether a change has altered the search, and its
//! time tells how fast the search is.

use std::time::Duration;

use damka_board::{Game, Variant};
use damka_words::Error;

use crate::engine::Engine;
use crate::limits::Limits;
use crate::resources::Resources;

const HASH_MB: usize = 16;

/// Openings, middle games and endings.
const POSITIONS: [&str; 8] = [
    "?:W21-32:B1-12",
    "W:Wa1,c1,e1,g1,d2,f2,h2,a3,c3,g3,f4:Ba5,b6,d6,h6,c7,e7,g7,b8,d8,f8,h8",
    "B:Wc1,e1,g1,d2,h2,a3,e3,g3,d4,h4:Ba5,d6,f6,h6,a7,c7,e7,b8,d8,f8",
    "W:Wc1,e1,f2,a3,c3,e3,f4,h4:Ba5,c5,b6,d6,f6,h6,e7,d8",
    "B:Wc1,d2,h2,a3,e3,g3,b4:Be5,b6,f6,h6,a7,e7,f8",
    "W:Wc3,e3,g3,a3,e1:Bc5,d6,f6,h6,a7",
    "B:WKa1,a3,h2,e1:BKb8,h6,a5,f8",
    "W:WKc1,Ke1,a3,g1:BKh8,h4",
];

/// The totals over all positions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bench {
    /// The same on every processor.
    pub nodes: u64,
    /// The time spent searching.
    pub elapsed: Duration,
}

/// Searches each position to `depth` on one thread, with an empty transposition table.
pub fn bench(variant: Variant, depth: u32) -> Result<Bench, Error> {
    let mut engine = Engine::with_resources(Resources::default().with_hash_mb(HASH_MB))?;
    let mut total = Bench::default();
    for fen in POSITIONS {
        let game = Game::from_fen(variant, fen).expect("the tests read every bench position");
        engine.new_game();
        let report = engine.search(&game, &Limits::depth(depth));
        total.nodes += report.nodes;
        total.elapsed += report.elapsed;
    }
    Ok(total)
}
