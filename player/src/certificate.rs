//! A player's lookups in its certificate, which end for good at the first fault.

use std::sync::{Arc, Mutex, PoisonError};

use damka_board::{Game, Position, Variant};
use damka_endgame::Tables;
use damka_solver::{Certificate, ProvedMoves};
use damka_words::{Code, Phrase, Result, phrase};

#[derive(Default)]
pub(crate) struct Lookups {
    /// Another certificate, other tables or another variant get a new try.
    failed_with: Option<(Arc<Certificate>, Option<Arc<Tables>>, Variant)>,
    /// Where a move last had too little time for its lookup.
    missed_at: Option<Position>,
    warning: Mutex<Option<Phrase>>,
}

impl Lookups {
    /// A move in play gives `is_late`. Once that has ended a lookup, the game has most likely left
    /// the proof, so its later moves spend no time on that again.
    pub(crate) fn moves(
        &mut self,
        certificate: &Arc<Certificate>,
        tables: Option<&Arc<Tables>>,
        game: &Game,
        should_stop: &(dyn Fn() -> bool + Sync),
        is_late: Option<&(dyn Fn() -> bool + Sync)>,
    ) -> Option<ProvedMoves> {
        let Some(is_late) = is_late else {
            return self.look_up(certificate, tables, game, should_stop).ok()?;
        };
        let (&now, earlier) = game.positions().split_last()?;
        if self.missed_at.is_some_and(|position| earlier.contains(&position)) {
            return self.look_up(certificate, tables, game, &|| true).ok()?;
        }
        let found = self.look_up(certificate, tables, game, &|| should_stop() || is_late());
        self.missed_at = (found.is_err() && is_late()).then_some(now);
        if self.missed_at.is_some() {
            let cause = phrase!(NoTimeForCertificate);
            self.warning = Some(phrase!(UnusableCertificate, cause)).into();
        }
        found.ok()?
    }

    /// Another game or certificate gets a new try after a move that had too little time.
    pub(crate) fn forget_miss(&mut self) {
        self.missed_at = None;
    }

    /// Its only error is `Interrupted`. A fault becomes a warning.
    fn look_up(
        &mut self,
        certificate: &Arc<Certificate>,
        tables: Option<&Arc<Tables>>,
        game: &Game,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<ProvedMoves>> {
        if let Some((failed, its_tables, variant)) = &self.failed_with
            && Arc::ptr_eq(failed, certificate)
            && its_tables.as_ref().map(Arc::as_ptr) == tables.map(Arc::as_ptr)
            && *variant == game.variant()
        {
            return Ok(None);
        }
        if self.failed_with.take().is_some() {
            // If nobody has asked for it yet, it is out of date.
            self.warning = Mutex::default();
        }
        match certificate.moves(game, tables, should_stop) {
            Err(cause) if cause.code() != Code::Interrupted => {
                self.failed_with = Some((certificate.clone(), tables.cloned(), game.variant()));
                self.warning = Some(phrase!(UnusableCertificate, cause)).into();
                Ok(None)
            }
            found => found,
        }
    }

    pub(crate) fn take_warning(&self) -> Option<Phrase> {
        self.warning.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
