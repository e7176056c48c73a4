//! The marks for moves.

/// A move is the only one if every other would have given away this much.
pub(super) const LEAST_GAIN_OF_ONLY_MOVE: f64 = 0.3;

/// The mark that a numeric annotation such as `$2` stands for, if any.
pub(super) fn symbol_of_nag(number: u16) -> Option<&'static str> {
    ["!", "?", "!!", "??", "!?", "?!"].get(usize::from(number.checked_sub(1)?)).copied()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// An only move that is hard to find.
    OnlyMove,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    /// A move that gives away less gets no mark.
    pub(super) const LEAST_LOSS: f64 = 0.08;

    /// The mark for a move that gives away `loss` points of expected result, if it deserves one.
    pub(super) fn for_loss(loss: f64) -> Option<Self> {
        let worst_first =
            [(Self::Blunder, 0.3), (Self::Mistake, 0.16), (Self::Inaccuracy, Self::LEAST_LOSS)];
        worst_first.into_iter().find(|&(_, least)| loss >= least).map(|(mark, _)| mark)
    }

    pub(super) fn is_bad(self) -> bool {
        self != Self::OnlyMove
    }

    pub(super) fn is_serious(self) -> bool {
        matches!(self, Self::Mistake | Self::Blunder)
    }

    pub(super) fn symbol(self) -> &'static str {
        match self {
            Self::OnlyMove => "!",
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    /// Its class in page.css.
    pub(super) fn class(self) -> String {
        format!("{self:?}")
    }
}
