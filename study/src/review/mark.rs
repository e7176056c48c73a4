//! The marks for moves.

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
    pub(super) const LEAST_LOSS: f64 = 0.08;

    /// `loss` is in points of expected result.
    pub(super) fn for_loss(loss: f64) -> Option<Self> {
        match loss {
            0.3.. => Some(Self::Blunder),
            0.16.. => Some(Self::Mistake),
            Self::LEAST_LOSS.. => Some(Self::Inaccuracy),
            _ => None,
        }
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

    /// In page.css.
    pub(super) fn class(self) -> String {
        format!("{self:?}")
    }
}
