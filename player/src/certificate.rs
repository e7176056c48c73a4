//! A player's lookups in its certificate, which end for good at the first fault.

use std::sync::{Arc, Mutex, PoisonError};

use damka_board::{Game, Variant};
use damka_endgame::Tables;
use damka_solver::{Certificate, ProvedMoves};
use damka_words::{Code, Phrase, phrase};

#[derive(Default)]
pub(crate) struct Lookups {
    /// Another certificate, other tables or another variant get a new try.
    failed_with: Option<(Arc<Certificate>, Option<Arc<Tables>>, Variant)>,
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
        certificate.moves(game, tables.map(Arc::as_ref), should_stop).unwrap_or_else(|cause| {
            if cause.code() != Code::Interrupted {
                self.failed_with = Some((certificate.clone(), tables.cloned(), game.variant()));
                self.warning = Some(phrase!(UnusableCertificate, cause)).into();
            }
            None
        })
    }

    pub(crate) fn take_warning(&self) -> Option<Phrase> {
        self.warning.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
