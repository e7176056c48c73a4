//! Chooses moves by the tables, in a game with move limits.

use std::cmp::Reverse;

use damka_board::{Game, Move, Position, Status};

use crate::format::id::Kind;
use crate::limits::{Bound, Effort, LimitCache, LimitSearch, ProofNode};
use crate::tables::{Tables, ValuedMove};
use crate::value::Value;
use crate::verdict::{Outcome, Verdict};

/// For how many of the opponent's turns a drawing move is searched for traps.
const TRAP_TURNS: u32 = 2;
/// Chances are compared in millionths, so that rounding errors do not break ties.
const CHANCE_SCALE: f64 = 1e6;
/// How far the line of a drawn position goes on after its first move.
const DRAWN_LINE_PLIES: u16 = 3;

/// A legal move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatedMove {
    /// The move.
    pub mv: Move,
    /// The tables' result for the side that plays it, counting this move's ply. If it is proven and
    /// not spoiled, the win can be forced in that many plies under the draw rules.
    pub verdict: Verdict,
    /// The win cannot be forced in fewer plies than this. It is less than the verdict's distance
    /// only until that is known exactly. For a draw it is 0.
    pub least_plies: u16,
    /// The game is known to be drawn by a move limit before that win or loss can be forced.
    pub spoiled: bool,
    /// It is settled whether a move limit does so. If not, the move may turn out to draw.
    pub proven: bool,
    /// Its value with no draw rules, and its place among the moves by that.
    pub(crate) unlimited: Value,
    pub(crate) place: usize,
}

impl RatedMove {
    fn unsettled(ValuedMove { mv, value }: ValuedMove, place: usize) -> Self {
        let verdict = value.verdict();
        let least_plies = verdict.plies().unwrap_or(0);
        let proven = verdict == Verdict::Draw;
        Self { mv, verdict, least_plies, spoiled: false, proven, unlimited: value, place }
    }

    /// Takes in the proof or the disproof of its win or loss.
    pub(crate) fn settle(&mut self, bound: Bound) {
        let by_tables = self.unlimited.verdict();
        self.verdict = if bound.is_proof { by_tables.in_plies(bound.plies) } else { by_tables };
        self.spoiled = !bound.is_proof;
        self.proven = true;
    }

    /// Whether it wins or loses, as far as is known.
    pub(crate) fn is_decisive(&self) -> bool {
        self.verdict != Verdict::Draw && !self.spoiled
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.is_decisive() && self.proven
    }

    /// Puts the proven wins first, then the moves that may win, the draws and the losses.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        let may_win = self.verdict.outcome() == Outcome::Win && !self.spoiled;
        Reverse((self.at_worst(), may_win))
    }

    /// The worst that it may lead to under the limits.
    fn at_worst(&self) -> Outcome {
        match self.verdict.outcome() {
            _ if self.spoiled => Outcome::Draw,
            Outcome::Win if !self.proven => Outcome::Draw,
            outcome => outcome,
        }
    }
}

/// What the tables say about a game's current position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// As [`RatedMove::verdict`], for the side to move.
    pub verdict: Verdict,
    /// As [`RatedMove::least_plies`].
    pub least_plies: u16,
    /// The result with no draw rules, as [`Tables::verdict`] gives it.
    pub unlimited: Verdict,
    /// As [`RatedMove::spoiled`].
    pub spoiled: bool,
    /// As [`RatedMove::proven`].
    pub proven: bool,
    /// Every legal move, starting with the one to play. Those after it need not be settled.
    pub moves: Vec<RatedMove>,
}

impl Tables {
    /// Rates every move, and puts first the quickest win that the limits allow, the draw that
    /// gives the opponent most ways to go wrong, or the longest resistance.
    ///
    /// What the move limits do to a win takes a search, which ends after a few seconds at the
    /// latest. [`Advice::proven`] says whether it has found the answer.
    ///
    /// ```
    /// use damka_board::{Game, Variant};
    /// use damka_endgame::{Tables, Verdict};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # damka_endgame::build(folder.path(), Variant::Russian, 2, &|_| {})?;
    /// let tables = Tables::open(folder.path(), Variant::Russian);
    /// let mut game = Game::from_fen(Variant::Russian, "W:Wh4:Bb8")?;
    /// let advice = tables.advise(&game).expect("the tables hold two pieces");
    /// assert!(advice.proven && !advice.spoiled);
    /// game.play(advice.moves[0].mv)?;
    /// assert_eq!(tables.verdict(game.position()), Some(Verdict::Loss(12)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advise(&self, game: &Game) -> Option<Advice> {
        let cache = &mut LimitCache::default();
        self.advise_with(game, &mut Effort { moves: 1, cache, give_up: &|| false })
    }

    /// [`Tables::advise`] with another effort.
    pub fn advise_with(&self, game: &Game, effort: &mut Effort) -> Option<Advice> {
        if game.variant() != self.variant() {
            return None;
        }
        let unlimited = self.verdict(game.position())?;
        let mut moves = self.rate_moves(game, &game.legal_moves(), effort)?;
        self.settle_distances(game, &mut moves, effort);
        let is_already_drawn =
            unlimited != Verdict::Draw && matches!(game.status(), Status::Drawn(_));
        let spoiled = is_already_drawn || moves.first().is_some_and(|best| best.spoiled);
        let proven = match unlimited.outcome() {
            _ if spoiled => true,
            Outcome::Draw => true,
            Outcome::Win => moves.first().is_some_and(|best| best.proven),
            Outcome::Loss => moves.iter().all(|rated| rated.proven),
        };
        let mut verdict = unlimited;
        let mut least_plies = unlimited.plies().unwrap_or(0);
        if let Some(best) = moves.first().filter(|best| best.is_forced() && proven && !spoiled) {
            verdict = best.verdict;
            let rivals = moves.iter().filter(|rated| rated.verdict.outcome() == verdict.outcome());
            let least = rivals.filter(|rated| !rated.spoiled).map(|rated| rated.least_plies);
            let chosen = if verdict.outcome() == Outcome::Win { least.min() } else { least.max() };
            least_plies = chosen.unwrap_or(least_plies);
        }
        Some(Advice { verdict, least_plies, unlimited, spoiled, proven, moves })
    }

    /// The result under the move limits of a position that a capture has just made, so that no
    /// limit has begun to run. The distance is that with no limits. `None` if it is not settled.
    pub fn verdict_after_capture(
        &self,
        position: &Position,
        effort: &mut Effort,
    ) -> Option<Verdict> {
        let value = self.value(Kind::Distances, position)?;
        if value == Value::DRAW {
            return Some(Verdict::Draw);
        }
        let game = Game::from_position(self.variant(), *position);
        let bound = LimitSearch::new(self, &game, effort).solve_root(value)?;
        Some(if bound.is_proof { value.verdict() } else { Verdict::Draw })
    }

    /// The `moves` of [`Tables::advise_with`], as if `considered` were the only legal ones. It
    /// settles only their results, and leaves the rest to [`Tables::settle_distances`].
    pub fn rate_moves(
        &self,
        game: &Game,
        considered: &[Move],
        effort: &mut Effort,
    ) -> Option<Vec<RatedMove>> {
        let mut moves = self.valued_moves(game.position())?;
        moves.retain(|valued| considered.contains(&valued.mv));
        let draw_count = moves.iter().take_while(|valued| valued.value == Value::DRAW).count();
        moves[..draw_count].sort_by_cached_key(|draw| {
            let chance = self.chance_of_error(&game.position().after(draw.mv), TRAP_TURNS);
            Reverse((chance * CHANCE_SCALE) as u32)
        });

        let wanted = effort.moves;
        let mut search = LimitSearch::new(self, game, effort);
        let mut rated: Vec<RatedMove> = Vec::new();
        for (place, valued) in moves.into_iter().enumerate() {
            let at_best = valued.value.outcome().max(Outcome::Draw);
            let unbeaten = rated.iter().filter(|earlier| earlier.at_worst() >= at_best).count();
            if unbeaten >= wanted {
                search.expansions_left = 0;
            }
            rated.push(RatedMove::unsettled(valued, place));
            if let Some(bound) = search.solve_root_move(valued, ProofNode::NO_DEADLINE) {
                rated[place].settle(bound);
            }
        }
        // The sort is stable, so of the moves that a limit draws, the best without it comes first.
        rated.sort_by_key(RatedMove::rank);
        Some(rated)
    }

    /// `first`, and then best play by the tables: to the end of a win, or a few plies of a draw.
    fn unlimited_line(&self, position: &Position, first: Move) -> Vec<Move> {
        let mut line = vec![first];
        let mut position = position.after(first);
        let plies = self.verdict(&position).and_then(Verdict::plies).unwrap_or(DRAWN_LINE_PLIES);
        while line.len() <= plies.into()
            && let Some([best, ..]) = self.valued_moves(&position).as_deref()
        {
            line.push(best.mv);
            position = position.after(best.mv);
        }
        line
    }

    /// `first`, which is a move of `game`, and best play after it. The line of a proven win is best
    /// play under the draw rules.
    pub fn line_in(&self, game: &Game, first: &RatedMove, effort: &mut Effort) -> Vec<Move> {
        if !first.is_forced() {
            return self.unlimited_line(game.position(), first.mv);
        }
        // A distance that was too hard to settle would be tried in vain at every ply.
        let is_exact = first.verdict.plies() == Some(first.least_plies);
        let effort = &mut Effort { moves: 1, cache: effort.cache, give_up: effort.give_up };
        let mut played = game.after(first.mv);
        while played.status() == Status::Playing
            && let Some(mut moves) = self.rate_moves(&played, &played.legal_moves(), effort)
        {
            if is_exact {
                self.settle_distances(&played, &mut moves, effort);
            }
            played.push(moves[0].mv);
        }
        played.moves()[game.moves().len()..].to_vec()
    }

    /// How likely the side to move is to throw away the draw within `turns` random moves.
    fn chance_of_error(&self, position: &Position, turns: u32) -> f64 {
        let successors = self.successors(position);
        let mut sum = 0.0;
        for next in &successors {
            sum += match self.outcome(next) {
                Some(Outcome::Win) => 1.0,
                Some(Outcome::Draw) if turns > 1 => self.chance_of_best_trap(next, turns - 1),
                _ => 0.0,
            };
        }
        sum / successors.len().max(1) as f64
    }

    /// The highest [`Tables::chance_of_error`] that a drawing move can leave to the opponent.
    fn chance_of_best_trap(&self, position: &Position, turns: u32) -> f64 {
        let draws = self.successors(position).into_iter();
        let draws = draws.filter(|next| self.outcome(next) == Some(Outcome::Draw));
        draws.map(|next| self.chance_of_error(&next, turns)).fold(0.0, f64::max)
    }

    fn successors(&self, position: &Position) -> Vec<Position> {
        position.legal_moves(self.variant()).into_iter().map(|mv| position.after(mv)).collect()
    }
}
