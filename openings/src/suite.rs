//! The built-in suites of openings.

use damka_board::Variant;
use damka_files::Lines;

use crate::list::List;
use crate::opening::Opening;

/// The suites that ship with Damka.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suite {
    /// Short openings in which neither side stands much better.
    Balanced,
    /// Thousands of openings in which one side is better but not winning. Fewer games are drawn,
    /// so tests end sooner.
    Unbalanced,
    /// Openings that stay between a win and a draw under a deeper search, for tests at a tenth of a
    /// second a move or more.
    Sharp,
}

/// A variant's files, in the order of [`Suite`].
macro_rules! suites_of {
    ($variant:literal) => {
        [
            include_str!(concat!("../suites/", $variant, "-balanced.txt")),
            include_str!(concat!("../suites/", $variant, "-unbalanced.txt")),
            include_str!(concat!("../suites/", $variant, "-sharp.txt")),
        ]
    };
}

impl Suite {
    /// Its openings for `variant`.
    pub fn openings(self, variant: Variant) -> Vec<Opening> {
        let texts = match variant {
            Variant::Russian => suites_of!("russian"),
            Variant::Brazilian => suites_of!("brazilian"),
            Variant::Pool => suites_of!("pool"),
            Variant::English => suites_of!("english"),
        };
        let lines = Lines::new(texts[self as usize].as_bytes()).expect("it is in memory");
        let openings = List::new(lines, Some(variant));
        openings.map(|opening| opening.expect("the tests read every suite")).collect()
    }
}
