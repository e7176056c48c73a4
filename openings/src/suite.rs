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

impl Suite {
    /// Its openings for `variant`.
    pub fn openings(self, variant: Variant) -> Vec<Opening> {
        let lines = Lines::new(self.text(variant).as_bytes()).expect("it is in memory");
        List::new(lines, Some(variant)).map(|it| it.expect("the tests read every suite")).collect()
    }

    fn text(self, variant: Variant) -> &'static str {
        use Suite::{Balanced, Sharp, Unbalanced};
        use Variant::{Brazilian, English, Pool, Russian};

        match (variant, self) {
            (Russian, Balanced) => include_str!("../suites/russian-balanced.txt"),
            (Russian, Unbalanced) => include_str!("../suites/russian-unbalanced.txt"),
            (Russian, Sharp) => include_str!("../suites/russian-sharp.txt"),
            (Brazilian, Balanced) => include_str!("../suites/brazilian-balanced.txt"),
            (Brazilian, Unbalanced) => include_str!("../suites/brazilian-unbalanced.txt"),
            (Brazilian, Sharp) => include_str!("../suites/brazilian-sharp.txt"),
            (Pool, Balanced) => include_str!("../suites/pool-balanced.txt"),
            (Pool, Unbalanced) => include_str!("../suites/pool-unbalanced.txt"),
            (Pool, Sharp) => include_str!("../suites/pool-sharp.txt"),
            (English, Balanced) => include_str!("../suites/english-balanced.txt"),
            (English, Unbalanced) => include_str!("../suites/english-unbalanced.txt"),
            (English, Sharp) => include_str!("../suites/english-sharp.txt"),
        }
    }
}
