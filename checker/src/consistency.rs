//! Checks that every stored value follows from the position's moves.
//!
//! For `.dtm` files, that proves each value by induction on the distance. In `.wdl` files, false
//! wins could support one another in a circle. But a side that is not lost there can always stay
//! so, and those files are trusted for nothing more.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use rayon::prelude::*;

use crate::position::{Position, Side, squares};
use crate::state::State;
use crate::tables::{Kind, Tables, locate};
use crate::value::Value;

/// The check of the files of one kind.
pub(crate) struct Scan<'a> {
    pub(crate) tables: &'a Tables<'a>,
    pub(crate) kind: Kind,
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

impl Scan<'_> {
    /// Checks the files of up to so many pieces, smallest first, and counts their positions.
    pub(crate) fn run(&self, most_pieces: u32) -> Result<u64> {
        // With the mover's kings placed last, the positions after its moves share few blocks.
        let groups = [false, true].map(|is_king| [(Side::White, is_king), (Side::Black, is_king)]);
        let materials = (2..=most_pieces as usize)
            .flat_map(|count| groups.concat().into_iter().combinations_with_replacement(count))
            .filter(|pieces| !pieces.iter().map(|(side, _)| side).all_equal());
        let empty = Position { mover: 0, other: 0, kings: 0, side: Side::Black };
        materials.map(|pieces| self.place(empty, &pieces, !0)).sum()
    }

    /// Adds pieces, each a side and whether it is a king, in every way. The first is `within` a set.
    fn place(&self, position: Position, pieces: &[(Side, bool)], within: u32) -> Result<u64> {
        let [(side, is_king), rest @ ..] = pieces else { return self.check(position).map(|()| 1) };
        let closed = if *is_king { 0 } else { side.crowning_rank() };
        let open = squares(position.empty() & within & !closed);
        let place_on = |square: u32| {
            let mut next = position;
            *(if *side == next.side { &mut next.mover } else { &mut next.other }) |= square;
            next.kings |= if *is_king { square } else { 0 };
            // Like pieces go on falling squares, so that no placement comes twice.
            self.place(next, rest, if rest.first() == pieces.first() { square - 1 } else { !0 })
        };
        match pieces.len() {
            ..=2 => open.map(place_on).sum(),
            3 => open.map(place_on).sum::<Result<u64>>().inspect(|&count| (self.progress)(count)),
            _ => open.collect::<Vec<_>>().into_par_iter().map(place_on).sum(),
        }
    }

    fn check(&self, position: Position) -> Result<()> {
        let (tables, variant) = (self.tables, self.tables.variant);
        let fen = || variant.fen(position);
        if !variant.can_capture(position) {
            let Value(stored) = tables.stored(self.kind, position)?;
            let Value(derived) = tables.value_by_moves(self.kind, position)?;
            if stored != derived {
                let path = tables.path(self.kind, locate(position).0);
                bail!("{} has {stored} for {}, whose moves give {derived}", path.display(), fen());
            }
        }
        let limit = State::new(position).plies_left(variant);
        if self.kind == Kind::Dtm && limit < variant.longest_sure_win {
            let is_safe = self.outruns(State::new(position))?;
            ensure!(is_safe, "the limit of {limit} plies spoils the win in {}", fen());
        }
        Ok(())
    }

    /// Whether the winner, if there is one, has a quickest win that resets the count of a short
    /// limit or ends the game in time.
    fn outruns(&self, state: State) -> Result<bool> {
        let (tables, variant) = (self.tables, self.tables.variant);
        let value = tables.value(Kind::Dtm, state.position)?;
        let plies_left = state.plies_left(variant);
        let is_in_time = value.0 <= u32::from(plies_left) + 1;
        if is_in_time || plies_left == 0 {
            return Ok(is_in_time);
        }
        let is_winner = value.outcome() == Value::WIN;
        for &played in &variant.moves(state.position) {
            let next = state.after(played, variant);
            if is_winner && tables.value(Kind::Dtm, next.position)?.backed_up() != value {
                continue;
            }
            let is_short = |limit: u8| limit < variant.longest_sure_win;
            let mut limits = (variant.limits)(state.position).into_iter().zip(next.counts);
            let is_reset = !limits.any(|(limit, count)| limit.is_some_and(is_short) && count > 0);
            let is_safe = is_reset || self.outruns(next)?;
            if is_safe == is_winner {
                return Ok(is_safe);
            }
        }
        Ok(!is_winner)
    }
}
