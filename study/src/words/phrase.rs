//! The texts that every catalogue has.

macro_rules! phrases {
    ($($name:ident),+ $(,)?) => {
        /// Its name is its identifier in the catalogues.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Phrase {
            $($name),+
        }

        impl Phrase {
            #[cfg(test)]
            pub(super) const ALL: &[Self] = &[$(Self::$name),+];

            pub(crate) fn id(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name)),+
                }
            }
        }
    };
}

phrases! {
    Side, Variant,
    Equal, SlightlyBetter, Better, Wins,
    Inaccuracy, Mistake, Blunder, Now, LessAhead, FurtherBehind, OnlyMove,
    MissesCombination, AllowsCombination, StartsCombination,
    BetterWas, Weaker, Refutation, Defence,
    TableDraw, TableWinSpoiled, TableWin, TableWinUnsettled,
    FaultyGame, NotPdn, AgainstRules, OtherGame, Unreadable, FaultyText,
    Summary, GameNumber, Graph,
    Exercises, Answers, ToWin, ToSave, Grade, FoundInGame, MissedInGame, Then, Solved,
}
