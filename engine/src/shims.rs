// SHIM: use Engine::{new, set_tables, answer}, Evaluator::evaluate_with_doubt, and the fields of
// Limits. This whole file goes once tests/move_limits, solver and train do.
#![allow(missing_docs)]

use crate::eval::{Evaluation, Evaluator};
use crate::{Engine, Limits, Query, Report, Signals};

#[derive(Default)]
pub struct Resources(usize);

impl Resources {
    pub fn with_hash_mb(self, hash_mb: usize) -> Self {
        Self(hash_mb)
    }
}

impl Engine {
    pub fn with_resources(resources: Resources) -> damka_words::Result<Self> {
        Self::new(1, resources.0)
    }

    pub fn set_tables_keeping_hash(&mut self, it: Option<std::sync::Arc<damka_endgame::Tables>>) {
        self.set_tables(it);
    }

    pub fn search_with(
        &mut self,
        game: &damka_board::Game,
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.answer(&Query::new(game, *limits, signals), progress)
    }
}

impl Evaluator<'_> {
    pub fn judge(&mut self, position: &damka_board::Position) -> Evaluation {
        self.evaluate_with_doubt(position)
    }
}

impl Limits {
    pub fn with_soft_nodes(self, nodes: u64) -> Self {
        Self { soft_nodes: Some(nodes), ..self }
    }
}
