//! What the user is told about a file of games or positions, beside its faults.

use std::path::Path;

use damka_board::Variant;
use damka_pdn::Doubts;
use damka_study::Namesakes;

use crate::output::{note, printable};

/// `skipped` is the first line of `file` that was passed over, and the number of such lines.
pub(crate) fn note_skipped_text(file: &Path, skipped: Option<(usize, usize)>) {
    if let Some((line, count)) = skipped {
        let name = file.display();
        note!("{name}: line {line}: text outside any game was passed over (lines in all: {count})");
    }
}

pub(crate) fn note_inferred_variant(file: &Path, game: usize, variant: Variant) {
    let name = file.display();
    note!(
        "{name}: game {game} has no GameType tag, and is read as {variant}; --variant overrides that"
    );
}

/// Tells the user if `--player` has put the games of several players together.
pub(crate) fn note_namesakes(namesakes: &Namesakes) {
    const SHOWN: usize = 10;
    let players = namesakes.players();
    if players.len() > 1 {
        let shown = players.iter().take(SHOWN).map(|(name, games)| format!("{name} ({games})"));
        let shown = printable(&shown.collect::<Vec<_>>().join("; "));
        let more = if players.len() > SHOWN { "; ..." } else { "" };
        note!("--player fits {} names, whose games are put together: {shown}{more}", players.len());
    }
}

/// Tells the user if the encoding of `file` was a guess, or its text may be garbled.
pub(crate) fn note_doubts(file: &Path, doubts: &Doubts) {
    let name = file.display();
    if let Some(encoding) = doubts.encoding {
        note!("{name}: it is not UTF-8, and is read as {encoding}; --encoding overrides that");
    }
    if let Some(line) = doubts.garbled_line {
        note!(
            "{name}: line {line}: some text could not be decoded; give --encoding, or split the \
             file if it mixes encodings"
        );
    }
}
