//! A player's lookups in its certificate, which end for good at the first fault.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use damka_board::{Game, Position, Variant};
use damka_endgame::Tables;
use damka_solver::{Certificate, ProvedMoves};
use damka_words::{Code, Phrase, phrase};

#[derive(Default)]
pub(crate) struct Lookups {
    /// Another certificate, other tables or another variant get a new try.
    failed_with: Option<(Arc<Certificate>, Option<Arc<Tables>>, Variant)>,
    /// Where a move last had too little time for its lookup.
    missed_at: Option<Position>,
    warning: Mutex<Option<Phrase>>,
}

impl Lookups {
    pub(crate) fn moves(
        &mut self,
        certificate: &Arc<Certificate>,
        tables: Option<&Arc<Tables>>,
        game: &Game,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Option<ProvedMoves> {
        if let Some((failed, its_tables, variant)) = &self.failed_with
            && Arc::ptr_eq(failed, certificate)
            && its_tables.as_ref().map(Arc::as_ptr) == tables.map(Arc::as_ptr)
            && *variant == game.variant()
        {
            return None;
        }
        if self.failed_with.take().is_some() {
            // If nobody has asked for it yet, it is out of date.
            self.warning = Mutex::default();
        }
        certificate.moves(game, tables, should_stop).unwrap_or_else(|cause| {
            if cause.code() != Code::Interrupted {
                self.failed_with = Some((certificate.clone(), tables.cloned(), game.variant()));
                self.warning = Some(phrase!(UnusableCertificate, cause)).into();
            }
            None
        })
    }

    /// The same for a move in play, which ends its lookup once it `is_late`. The game has then
    /// most likely left the proof, so its later moves spend no time on that again.
    pub(crate) fn moves_in_time(
        &mut self,
        certificate: &Arc<Certificate>,
        tables: Option<&Arc<Tables>>,
        game: &Game,
        should_stop: &(dyn Fn() -> bool + Sync),
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Option<ProvedMoves> {
        let (&now, earlier) = game.positions().split_last()?;
        if self.missed_at.is_some_and(|position| earlier.contains(&position)) {
            return self.moves(certificate, tables, game, &|| true);
        }
        let was_late = AtomicBool::new(false);
        let ends = || {
            was_late.store(is_late(), Relaxed);
            was_late.load(Relaxed) || should_stop()
        };
        let proved = self.moves(certificate, tables, game, &ends);
        self.missed_at = (proved.is_none() && was_late.into_inner()).then_some(now);
        if self.missed_at.is_some() {
            let cause = phrase!(NoTimeForCertificate);
            self.warning = Some(phrase!(UnusableCertificate, cause)).into();
        }
        proved
    }

    pub(crate) fn take_warning(&self) -> Option<Phrase> {
        self.warning.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
