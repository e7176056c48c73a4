//! One search, as it is put to a player.

use std::time::Duration;

use anyhow::{Context, Result};
use damka_player::{Analysis, Clock, Limits, MAX_SKILL, Options, Player, Request, Signals};
use damka_views::{InfoView, MoveView, Update, Wish};

/// A phone may have little memory to spare.
const HASH_MB: usize = 32;

#[derive(Default)]
pub(crate) struct Thinker {
    player: Option<Player>,
}

impl Thinker {
    pub(crate) fn think(
        &mut self,
        wish: &Wish,
        signals: &Signals,
        send: fn(Update),
    ) -> Result<MoveView> {
        let game = wish.game()?;
        let player = self.player_for(wish)?;
        let progress = |so_far: &Analysis| {
            for (rank, line) in (1..).zip(&so_far.lines) {
                let info = InfoView::new(&game, rank, Some(so_far.depth), line.score, &line.pv);
                send(Update::Info(info));
            }
        };
        let request = Request::new(limits(wish)).even_if_drawn();
        let analysis = if wish.analysis {
            player.analyze_with(&game, request, signals, progress)?
        } else {
            player.play_with(&game, request, signals, progress)?
        };
        progress(&analysis);
        let best = analysis.best().context("the game is over")?;
        Ok(MoveView::new(game.variant(), game.position(), best))
    }

    fn player_for(&mut self, wish: &Wish) -> Result<&mut Player> {
        let player = match &mut self.player {
            Some(player) => player,
            none => none.insert(Player::new(Options::default().with_hash_mb(HASH_MB))?),
        };
        let mut options = player.options().clone();
        options.skill = wish.skill.unwrap_or(MAX_SKILL);
        options.lines = wish.lines().into();
        if let Some(seed) = wish.seed.map(u64::from)
            && options.seed.replace(seed) != Some(seed)
        {
            player.new_game();
        }
        player.set_options(options)?;
        Ok(player)
    }
}

fn limits(wish: &Wish) -> Limits {
    let mut limits = Limits::default();
    limits.move_time = Some(Duration::from_secs_f64(wish.seconds()));
    if let Some(clock) = wish.clock() {
        let [left, increment] = clock.map(Duration::from_secs_f64);
        limits.clock = Some(Clock::new(left, increment));
    }
    limits
}
