//! What the Hub server needs from whatever does the thinking: Damka, or a bridged library.

use damka_board::Variant;
use damka_words::{Phrase, Result};

use crate::wire::{Answer, Info, Param, Request};

/// An engine behind the Hub server. The client gets each of its errors as an `error` line.
pub trait Backend: Send {
    /// Which engine it is.
    fn identity(&self) -> Identity;
    /// Its parameters beside `variant` and `notation`.
    fn params(&self) -> Vec<Param>;
    /// Sets one, or after an error changes nothing. Unknown names are ignored.
    fn set_param(&mut self, name: &str, value: &str) -> Result<()>;
    /// Does the slow part of getting ready. It is called at `init`, and before each new game and
    /// search.
    fn prepare(&mut self, variant: Variant) -> Result<()>;
    /// Does what may take too long on a clock. It follows `prepare` at `init` and at a new game.
    fn warm_up(&mut self) {}
    /// Forgets the last game.
    fn new_game(&mut self);
    /// Finds a move.
    fn search(&mut self, request: &Request, tell: &mut (dyn FnMut(Info) + Send)) -> Result<Answer>;
    /// What has gone wrong since the last call, without ending its work.
    fn take_warnings(&mut self) -> Vec<Phrase> {
        Vec::new()
    }
}

/// Which engine it is.
pub struct Identity {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: &'static str,
    /// What it plays, the default first.
    pub variants: Vec<Variant>,
}
