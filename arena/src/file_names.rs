//! The files that a match needs in its folder.

pub(crate) const JOURNAL_FILE: &str = "journal.jsonl";
pub(crate) const GAMES_FILE: &str = "games.pdn";
