//! The statistics that a file's header keeps about its table.

/// The results of all the positions of a table, those with a capture due included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) wins: u64,
    pub(crate) longest_win: LongestWin,
}

/// Of equally long wins, the one with the highest index counts. Zeros if there is no win, or
/// the table has no distances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LongestWin {
    pub(crate) plies: u64,
    pub(crate) index: u64,
}

impl Summary {
    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            wins: self.wins + other.wins,
            longest_win: self.longest_win.max(other.longest_win),
        }
    }
}
