//! One search, as it is put to a Hub engine.

use std::time::Duration;

use damka_board::Game;
use damka_client::{Client, Failure, Mode, Search};
use damka_player::Score;
use damka_protocol::raw::{Info, Level};
use damka_views::{InfoView, MoveView, Update, Wish};

use crate::updates::Updates;

/// How far an engine may overrun its time before it counts as hung.
const MAX_OVERRUN: Duration = Duration::from_secs(10);

pub(crate) struct Task {
    pub(crate) game: Game,
    pub(crate) wish: Wish,
    pub(crate) updates: Updates,
}

impl Task {
    /// Searches, sends the page each line as it is found, and returns the engine's move.
    pub(crate) fn run(&self, client: &mut Client) -> Result<MoveView, Failure> {
        let Self { game, wish, .. } = self;
        // Both are set every time, since the engine still has those of its last task.
        if let Some(skill) = wish.skill.map(f64::from).or(skill_bound(client, "max")) {
            client.offer("skill", skill);
        }
        client.offer("lines", wish.lines());

        let mode = if wish.analysis { Mode::Analyze } else { Mode::Think };
        let search = Search { game, level: self.level(), mode, patience: Some(self.patience()) };
        let mut pass_on = |info: Info| {
            let score = Score::from_men(info.score.unwrap_or_default());
            let rank = info.line.unwrap_or(1);
            self.send(Update::Info(InfoView::new(game, rank, info.depth, score, &info.pv)));
        };
        let thought = client.search(&search, Some(&mut pass_on))?;
        Ok(MoveView::new(game.variant(), game.position(), thought.mv))
    }

    pub(crate) fn send(&self, update: Update) {
        // This fails only if the page has hung up, and then the worker stops the search.
        let _ = self.updates.send(update);
    }

    fn level(&self) -> Level {
        let clock = self.wish.clock();
        Level {
            move_time: Some(self.wish.seconds()),
            time: clock.map(|[left, _]| left),
            inc: clock.map(|[_, increment]| increment),
            ..Level::default()
        }
    }

    /// How long to wait for the engine's move.
    fn patience(&self) -> Duration {
        let mut seconds = self.wish.seconds();
        if let Some([left, increment]) = self.wish.clock() {
            seconds = seconds.min(left + increment);
        }
        Duration::from_secs_f64(seconds) + MAX_OVERRUN
    }
}

/// The `min` or `max` of the engine's skill levels, if it has any.
pub(crate) fn skill_bound(client: &Client, bound: &str) -> Option<f64> {
    client.param("skill")?.number(bound)
}
