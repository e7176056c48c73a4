//! A depth-first AND/OR search over the tables. The winner needs one move that still wins in time,
//! and the loser needs one that holds out. A counter rises with each move that can be taken back,
//! so no line runs in a circle.

use std::cmp::Reverse;

use damka_board::raw::{DIAGONAL_LIMIT, Rules, sure_plies};
use damka_board::{DrawReason, Game, Move, Position, Status, with_rules};

use super::bound::{Bound, Limits};
use super::cache::{Key, LimitCache, NO_HISTORY};
use super::node::ProofNode;
use crate::format::id::Kind;
use crate::material::Material;
use crate::sides::Sides;
use crate::tables::{Tables, ValuedMove};
use crate::value::Value;

/// The positions that one search may expand. Four kings need far fewer.
const MAX_EXPANSIONS: u32 = 250_000;
/// The longest line that is followed, which bounds the stack.
const MAX_PLIES: u32 = 500;

/// How hard to look at the move limits.
pub struct Effort<'a> {
    /// How many of the best moves are to be settled.
    pub moves: usize,
    /// What was found earlier in the same variant.
    pub cache: &'a mut LimitCache,
    /// Asked before each position that is searched. What is open once it says yes stays unsettled.
    pub give_up: &'a dyn Fn() -> bool,
}

/// A node, with what this search needs of the way to it.
#[derive(Clone, Copy)]
struct Visit {
    node: ProofNode,
    limits: Limits,
    /// Which repetitions can be reached from here, as the cache numbers them.
    history: u32,
    ply: u32,
}

impl Visit {
    #[inline(always)]
    fn after<R: Rules>(&self, mv: Move) -> Self {
        let node = self.node.after::<R>(mv);
        let limits = node.counters.limits::<R>(&node.position);
        let history = if node.counters.king_plies == 0 { NO_HISTORY } else { self.history };
        Self { node, limits, history, ply: self.ply + 1 }
    }

    #[inline(always)]
    fn key(&self) -> Key {
        Key::new(&self.node.position, self.history)
    }
}

/// The search of one game's current position. It answers `None` for a draw in the tables, and for
/// a win that it has not settled.
pub(crate) struct LimitSearch<'a> {
    tables: &'a Tables,
    cache: &'a mut LimitCache,
    give_up: &'a dyn Fn() -> bool,
    root: Visit,
    /// The won and lost positions that have occurred twice and can still recur.
    repeated: Vec<Position>,
    /// The least distance of any of them. Best play from this distance or less meets none.
    least_repeated_plies: u16,
    /// For each number of kings on the board, the longest distance after a capture.
    longest_after_capture: Vec<u16>,
    /// At 0 it answers only what takes no search.
    pub(crate) expansions_left: u32,
}

impl<'a> LimitSearch<'a> {
    pub(crate) fn new(tables: &'a Tables, game: &Game, effort: &'a mut Effort) -> Self {
        let node = ProofNode::root(game);
        let limits = with_rules!(tables.variant(), R => node.counters.limits::<R>(&node.position));
        let with_distance = |position| Some((position, tables.verdict(&position)?.plies()?));
        let (repeated, distances): (Vec<_>, Vec<_>) =
            game.repeated_positions().into_iter().filter_map(with_distance).unzip();
        let history = effort.cache.history_of(&repeated);
        Self {
            tables,
            root: Visit { node, limits, history, ply: 0 },
            cache: effort.cache,
            give_up: effort.give_up,
            repeated,
            least_repeated_plies: distances.into_iter().min().unwrap_or(u16::MAX),
            longest_after_capture: longest_after_capture(tables),
            expansions_left: MAX_EXPANSIONS,
        }
    }

    /// What becomes of the win after `played`, which is the first ply of `deadline`.
    pub(crate) fn solve_root_move(&mut self, played: ValuedMove, deadline: u16) -> Option<Bound> {
        let root = Visit { node: ProofNode { deadline, ..self.root.node }, ..self.root };
        with_rules!(self.tables.variant(), R => self.solve_move::<R>(&root, played))
    }

    /// What becomes of the win in the position itself, whose value is `value`.
    pub(crate) fn solve_root(mut self, value: Value) -> Option<Bound> {
        let root = self.root;
        with_rules!(self.tables.variant(), R => self.solve::<R>(&root, value))
    }

    fn solve<R: Rules>(&mut self, visit: &Visit, value: Value) -> Option<Bound> {
        let plies = value.verdict().plies()?;
        if let Some(bound) = self.by_distance::<R>(visit, plies).or_else(|| self.cached(visit)) {
            return Some(bound);
        }
        if self.expansions_left == 0 || visit.ply >= MAX_PLIES || (self.give_up)() {
            return None;
        }
        self.expansions_left -= 1;

        let mut bound = self.search_moves::<R>(visit, value)?;
        if bound.is_proof {
            // Even a move that resets a counter comes too late once its limit is reached.
            bound = bound.and(Bound::win_within(1, &visit.limits));
        }
        self.cache.put(visit.key(), value, Some(bound));
        Some(bound)
    }

    /// Looks for a move that serves the mover, trying the best by the tables first.
    fn search_moves<R: Rules>(&mut self, visit: &Visit, value: Value) -> Option<Bound> {
        let is_or_node = !value.is_loss();
        let moves = visit.node.position.legal_moves(R::VARIANT);
        for &mv in &moves {
            let child = visit.after::<R>(mv);
            if let Some(bound) = self.cached(&child)
                && bound.is_proof == is_or_node
                && self.value_of(&child)?.backed_up().outcome() == value.outcome()
            {
                return Some(bound.backed_up(&child.limits));
            }
        }

        // A best move mostly serves, and then the moves after it need not be probed.
        let mut failures =
            if is_or_node { Bound::DRAW } else { Bound::win_within(0, &visit.limits) };
        let mut worse_moves = Vec::new();
        for mv in moves {
            let child = visit.after::<R>(mv);
            let played = ValuedMove { mv, value: self.value_of(&child)?.backed_up() };
            if played.value == value {
                let bound = self.solve_move::<R>(visit, played)?;
                if bound.is_proof == is_or_node {
                    return Some(bound);
                }
                failures = failures.and(bound);
            } else if played.value.outcome() == value.outcome() {
                worse_moves.push(played);
            }
        }
        worse_moves.sort_by_key(|played| Reverse(played.value.preference()));
        for played in worse_moves {
            let bound = self.solve_move::<R>(visit, played)?;
            if bound.is_proof == is_or_node {
                return Some(bound);
            }
            failures = failures.and(bound);
        }
        Some(failures)
    }

    fn solve_move<R: Rules>(&mut self, visit: &Visit, played: ValuedMove) -> Option<Bound> {
        let child = visit.after::<R>(played.mv);
        Some(self.solve::<R>(&child, played.value.moved_on())?.backed_up(&child.limits))
    }

    /// What follows from the rules and the node's distance alone.
    fn by_distance<R: Rules>(&self, visit: &Visit, plies: u16) -> Option<Bound> {
        let Visit { node, limits, .. } = visit;
        match node.status::<R>(&self.repeated) {
            Status::Won(_) => return Some(Bound::win_within(0, limits)),
            Status::Drawn(DrawReason::Repetition) => return Some(Bound::DRAW),
            // A limit that is reached is found below, with the lowest counts that do the same.
            Status::Drawn(_) | Status::Playing => {}
        }
        // A win this short is also safe from the limits that start later.
        let mut safe_plies = node.deadline.min(sure_plies::<R>().into());
        if visit.history != NO_HISTORY {
            safe_plies = safe_plies.min(self.least_repeated_plies);
        }
        if plies <= safe_plies && limits.iter().all(|limit| plies <= limit.left().into()) {
            return Some(Bound::win_within(plies as u8, limits));
        }
        let too_few = self.too_few_plies(&node.position, plies);
        for (index, limit) in limits.iter().enumerate() {
            // The diagonal's count can be reset without a capture.
            let too_few = if index == DIAGONAL_LIMIT { 0 } else { too_few };
            if limit.left() <= too_few {
                let mut draw = Bound::DRAW;
                draw.counts[index] = limit.length.saturating_sub(too_few);
                return Some(draw);
            }
        }
        (plies > node.deadline).then(|| Bound::no_win_within(plies - 1))
    }

    /// A number of plies that cannot be enough to reset a counter and keep a win in `plies`. With
    /// only kings that takes a capture, and no ending after a capture is long.
    fn too_few_plies(&self, position: &Position, plies: u16) -> u8 {
        if position.kings() != position.occupied() {
            return 0;
        }
        let after_capture = self.longest_after_capture[position.piece_count() as usize];
        let too_few = plies.saturating_sub(after_capture).saturating_sub(1);
        // The plies left under a limit that does not run are `u8::MAX`.
        too_few.min(u16::from(u8::MAX - 1)) as u8
    }

    #[inline(always)]
    fn cached(&self, visit: &Visit) -> Option<Bound> {
        self.cache.bound(visit.key(), &visit.limits, visit.node.deadline)
    }

    /// `None` if a table that it needs cannot be used.
    fn value_of(&mut self, visit: &Visit) -> Option<Value> {
        self.cache.value(visit.key()).or_else(|| {
            let value = self.tables.value(Kind::Distances, &visit.node.position)?;
            self.cache.put(visit.key(), value, None);
            Some(value)
        })
    }
}

/// For each number of kings, the longest distance of any ending with fewer kings and no man.
fn longest_after_capture(tables: &Tables) -> Vec<u16> {
    let mut longest = 0;
    let mut by_kings = Vec::new();
    for kings in 0..=tables.pieces() {
        by_kings.push(longest);
        for own in 1..kings {
            let material =
                Material { kings: Sides { own, opponent: kings - own }, ..Material::default() };
            // The longest loss is at most a ply longer than the longest win.
            let plies = match tables.files.get(Kind::Distances, material) {
                Some(file) => file.header.summary.longest_win.plies.saturating_add(1),
                None => u64::MAX,
            };
            longest = longest.max(u16::try_from(plies).unwrap_or(u16::MAX));
        }
    }
    by_kings
}
