//! What a match says on standard error when it has ended.

use std::path::Path;

use damka_arena::{GAMES_FILE, Outcome, Past, Stop, Unearned};
use damka_words::Result;

use crate::match_report::unearned_error;
use crate::output::note;

/// Says where the games are, what went wrong, and why the match ended if it is not finished.
pub(super) fn explain(outcome: &Outcome, folder: &Path) -> Result<()> {
    note!("The games are in {}.", folder.join(GAMES_FILE).display());
    note_past(outcome.past);
    let failing = match &outcome.stop {
        Stop::Unearned(Unearned::Failing { engine, .. }) => Some(engine),
        _ => None,
    };
    let mut last_failure = None;
    for (place, standing) in outcome.results.standings.iter().enumerate() {
        let name = &standing.name;
        if let Some(file) = &outcome.stderr_files[place] {
            note!("The standard error of {name} is in {}.", file.display());
        }
        match &outcome.last_forfeits[place] {
            Some(account) if failing == Some(name) => last_failure = Some(account.as_str()),
            Some(account) => note!("warning: the last forfeit of {name} was {account}"),
            None => {}
        }
    }
    match &outcome.stop {
        Stop::Finished => {}
        Stop::OnlyRepeats => note!(
            "The match stopped after {} games, because the openings have run out and the engines \
             only repeat their games. Use --openings random for new ones.",
            outcome.results.games
        ),
        Stop::Unearned(unearned) => return Err(unearned_error(unearned, last_failure)),
        Stop::Interrupted => {
            crate::untyped_bail!("interrupted; the same command goes on from here")
        }
    }
    Ok(())
}

fn note_past(Past { games, surplus_games, had_no_digests }: Past) {
    if games > 0 {
        note!("An earlier run played {games} of them.");
        if had_no_digests {
            note!(
                "warning: that run did not record the engines' files. If one has changed since, \
                 choose another --out."
            );
        }
    }
    if surplus_games > 0 {
        note!(
            "The folder holds {surplus_games} games beyond --games; `damka report` counts them too."
        );
    }
}
