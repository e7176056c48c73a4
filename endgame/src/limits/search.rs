//! A depth-first AND/OR search over the tables. The winner needs one move that still wins in time,
//! and the loser needs one that holds out. A counter rises with each move that can be taken back,
//! so no line runs in a circle.

use std::cmp::Reverse;

use damka_board::raw::{Counters, DIAGONAL_LIMIT, Rules, shortest_limit};
use damka_board::{Game, Move, Position, with_rules};

use super::cache::{Key, LimitCache, NO_HISTORY};
use super::finding::{Fate, Finding, Limits, NO_DEADLINE};
use super::repetition::Repetitions;
use crate::format::id::Kind;
use crate::material::Material;
use crate::tables::{Tables, ValuedMove};
use crate::value::Value;

/// The positions that one search may expand. Four kings need far fewer.
const MAX_EXPANSIONS: u32 = 250_000;
/// The longest line that is followed, which bounds the stack.
const MAX_PLIES: u32 = 500;

/// A position, with what matters of the way to it.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    counters: Counters,
    limits: Limits,
    /// Which repetitions can be reached from here, as the cache numbers them.
    history: u32,
    /// The plies within which the game has to be won.
    deadline: u16,
    ply: u32,
}

impl Node {
    #[inline(always)]
    fn after<R: Rules>(&self, mv: Move) -> Self {
        let position = self.position.after(mv);
        let counters = self.counters.after::<R>(&self.position, mv, &position);
        let limits = counters.limits::<R>(&position);
        let history = if counters.king_plies == 0 { NO_HISTORY } else { self.history };
        let deadline = self.deadline - u16::from(self.deadline != NO_DEADLINE);
        Self { position, counters, limits, history, deadline, ply: self.ply + 1 }
    }

    #[inline(always)]
    fn key(&self) -> Key {
        Key::new(&self.position, self.history)
    }
}

/// The search of one game's current position.
pub(crate) struct LimitSearch<'a> {
    tables: &'a Tables,
    cache: &'a mut LimitCache,
    give_up: &'a dyn Fn() -> bool,
    root: Node,
    repetitions: Repetitions,
    /// For each number of kings on the board, the longest distance after a capture.
    longest_after_capture: Vec<u16>,
    expansions_left: u32,
}

impl<'a> LimitSearch<'a> {
    /// `give_up` is asked before each position is expanded.
    pub(crate) fn new(
        tables: &'a Tables,
        game: &Game,
        cache: &'a mut LimitCache,
        give_up: &'a dyn Fn() -> bool,
    ) -> Self {
        let position = *game.position();
        let counters = game.counters();
        let limits = with_rules!(tables.variant(), R => counters.limits::<R>(&position));
        let repetitions = Repetitions::of(game, tables);
        let history = cache.history_of(&repetitions.positions);
        Self {
            tables,
            cache,
            give_up,
            root: Node { position, counters, limits, history, deadline: NO_DEADLINE, ply: 0 },
            repetitions,
            longest_after_capture: longest_after_capture(tables),
            expansions_left: MAX_EXPANSIONS,
        }
    }

    /// What becomes of the win after `played`, which is the first ply of `deadline`. `None` for a
    /// drawing move, or if it is not settled.
    pub(crate) fn finding_after(&mut self, played: ValuedMove, deadline: u16) -> Option<Finding> {
        let root = Node { deadline, ..self.root };
        with_rules!(self.tables.variant(), R => self.solve_move::<R>(&root, played))
    }

    /// The fate of the win in the position itself, whose value is `value`.
    pub(crate) fn fate(&mut self, value: Value) -> Option<Fate> {
        let root = self.root;
        with_rules!(self.tables.variant(), R => Some(self.solve::<R>(&root, value)?.fate))
    }

    /// From now on it answers only what takes no search.
    pub(crate) fn stop_searching(&mut self) {
        self.expansions_left = 0;
    }

    /// `value` is the node's own, a win or a loss.
    fn solve<R: Rules>(&mut self, node: &Node, value: Value) -> Option<Finding> {
        let plies = value.verdict().plies()?;
        if let Some(finding) = self.by_distance::<R>(node, plies).or_else(|| self.cached(node)) {
            return Some(finding);
        }
        if self.expansions_left == 0 || node.ply >= MAX_PLIES || (self.give_up)() {
            return None;
        }
        self.expansions_left -= 1;

        let mut finding = self.search_moves::<R>(node, value)?;
        if finding.fate == Fate::Survives {
            // Even a move that resets a counter comes too late once its limit is reached.
            finding = finding.and(Finding::survives_with(1, &node.limits));
        }
        self.cache.put_finding(node.key(), value, finding);
        Some(finding)
    }

    /// Looks for a move that serves the mover, trying the best by the tables first.
    fn search_moves<R: Rules>(&mut self, node: &Node, value: Value) -> Option<Finding> {
        let is_winner = !value.is_loss();
        let wanted = if is_winner { Fate::Survives } else { Fate::Spoiled };
        let moves = node.position.legal_moves(R::VARIANT);
        for &mv in &moves {
            let child = node.after::<R>(mv);
            if let Some(finding) = self.cached(&child)
                && finding.fate == wanted
                && self.value_of(&child)?.backed_up().outcome() == value.outcome()
            {
                return Some(finding.backed_up(&child.limits));
            }
        }

        // A best move mostly serves, and then the moves after it need not be probed.
        let mut failures = if is_winner {
            Finding::ALWAYS_SPOILED
        } else {
            Finding::survives_with(0, &node.limits)
        };
        let mut worse_moves = Vec::new();
        for mv in moves {
            let played = ValuedMove { mv, value: self.value_of(&node.after::<R>(mv))?.backed_up() };
            if played.value == value {
                let finding = self.solve_move::<R>(node, played)?;
                if finding.fate == wanted {
                    return Some(finding);
                }
                failures = failures.and(finding);
            } else if played.value.outcome() == value.outcome() {
                worse_moves.push(played);
            }
        }
        worse_moves.sort_by_key(|played| Reverse(played.value.preference()));
        for played in worse_moves {
            let finding = self.solve_move::<R>(node, played)?;
            if finding.fate == wanted {
                return Some(finding);
            }
            failures = failures.and(finding);
        }
        Some(failures)
    }

    fn solve_move<R: Rules>(&mut self, node: &Node, played: ValuedMove) -> Option<Finding> {
        let child = node.after::<R>(played.mv);
        Some(self.solve::<R>(&child, played.value.moved_on())?.backed_up(&child.limits))
    }

    /// What follows from the rules and the node's distance alone.
    fn by_distance<R: Rules>(&self, node: &Node, plies: u16) -> Option<Finding> {
        // A win this short is also safe from the limits that start later.
        let mut safe_plies = u16::from(shortest_limit::<R>());
        if node.history != NO_HISTORY {
            if self.repetitions.positions.contains(&node.position) {
                return Some(Finding::ALWAYS_SPOILED);
            }
            safe_plies = safe_plies.min(self.repetitions.least_plies);
        }
        // A side with no move has lost, even on the ply that reaches a limit.
        if plies <= safe_plies.min(node.deadline)
            && node.limits.iter().all(|limit| plies <= limit.left().into())
        {
            return Some(Finding::survives_with(plies as u8, &node.limits));
        }
        let too_few = self.too_few_plies(&node.position, plies);
        for (index, limit) in node.limits.iter().enumerate() {
            // The diagonal's count can be reset without a capture.
            let too_few = if index == DIAGONAL_LIMIT { 0 } else { too_few };
            if limit.left() <= too_few {
                return Some(Finding::spoiled_with(too_few, &node.limits, index));
            }
        }
        (plies > node.deadline).then(|| Finding::takes_over(plies - 1))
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
    fn cached(&self, node: &Node) -> Option<Finding> {
        self.cache.get(node.key())?.finding(&node.limits, node.deadline)
    }

    /// `None` if a table that it needs cannot be used.
    fn value_of(&mut self, node: &Node) -> Option<Value> {
        if let Some(entry) = self.cache.get(node.key()) {
            return Some(entry.value());
        }
        let value = self.tables.value(Kind::Distances, &node.position)?;
        self.cache.put_value(node.key(), value);
        Some(value)
    }
}

/// For each number of kings, the longest distance of any ending with fewer kings and no man.
fn longest_after_capture(tables: &Tables) -> Vec<u16> {
    let mut longest = 0;
    let mut by_kings = Vec::new();
    for kings in 0..=tables.pieces() {
        by_kings.push(longest);
        for own in 1..kings {
            let material = Material::of_kings(own, kings - own);
            // The longest loss is at most a ply longer than the longest win.
            let plies = match tables.file(Kind::Distances, material) {
                Some(file) => file.summary().longest_win.plies.saturating_add(1),
                None => u64::MAX,
            };
            longest = longest.max(u16::try_from(plies).unwrap_or(u16::MAX));
        }
    }
    by_kings
}
