//! The line of a win that is proved: the winner's moves, against the longest defence.

use damka_board::{Game, Move, Status, with_rules};
use damka_endgame::ProofNode;

use crate::budget::Budget;
use crate::claim::Claim;
use crate::portfolio::Portfolio;
use crate::prover::{Child, Task};

/// The shares of the budget for finding a quicker win, and for that with its check.
const SEARCH_SHARE: f64 = 0.5;
const QUICKENING_SHARE: f64 = 0.8;

/// Follows the proof of `claim`.
pub(crate) struct WinningLine<'p, 'a> {
    pub(crate) portfolio: &'p mut Portfolio<'a>,
    pub(crate) claim: Claim,
}

impl WinningLine<'_, '_> {
    /// The game after the quickest win that is found. That is over, unless a table cannot be read,
    /// or the budget does not reach to prove again what has been collected.
    pub(crate) fn main_line(&mut self, game: &Game, budget: Budget) -> Game {
        let root = self.claim.root(game);
        let mut played = game.clone();
        if !self.portfolio.tables.hold(game) {
            let mut line = self.line_from(root, Some(budget));
            let (for_search, for_check) =
                (budget.share(SEARCH_SHARE), budget.share(QUICKENING_SHARE));
            if self.quicken(root, for_search)
                && self.portfolio.is_sound(self.claim, &root, for_check)
            {
                line = self.line_from(root, Some(budget));
            }
            played = without_cycles(game, line);
        }
        while played.status() == Status::Playing
            && let Some(mv) = self.portfolio.tables.best_move(&played, budget)
        {
            played.push(mv);
        }
        played
    }

    /// The line as far as the tables, or as far as the graph has it.
    pub(crate) fn short_line(&mut self, game: &Game) -> Vec<Move> {
        if game.status() != Status::Playing || self.portfolio.tables.hold(game) {
            return Vec::new();
        }
        let mut played = without_cycles(game, self.line_from(self.claim.root(game), None));
        let mut line = Vec::new();
        while played.moves().len() > game.moves().len()
            && let Some(mv) = played.undo()
        {
            line.extend((!self.portfolio.tables.hold(&played)).then_some(mv));
        }
        line.reverse();
        line
    }

    /// With a budget, it proves again what has been collected.
    fn line_from(&mut self, mut node: ProofNode, budget: Option<Budget>) -> Vec<Move> {
        let mut line = Vec::new();
        // The start is in play, even if it would be drawn on coming again.
        while line.is_empty() || !self.portfolio.prover.is_leaf(self.claim, &node) {
            let is_collected = self.portfolio.prover.has_collected
                && self.portfolio.prover.proved_plies(self.claim, &node).is_none();
            let again = |budget| {
                self.portfolio.prove(Task::new(self.claim, node), budget)
                    && self.portfolio.is_sound(self.claim, &node, budget)
            };
            if is_collected && !budget.is_some_and(again) {
                break;
            }
            let Some((mv, _)) = self.next_move(&node) else { break };
            line.push(mv);
            node = self.after(&node, mv);
        }
        line
    }

    /// The winner's move, or the defence that lasts longest. One that has been collected is likely to.
    pub(crate) fn next_move(&mut self, node: &ProofNode) -> Option<(Move, Child)> {
        let children = self.portfolio.prover.children(self.claim, node);
        if node.position.turn() == self.claim.side && children.len() > 1 {
            let entry = self.portfolio.prover.entry(self.claim, node)?;
            return entry.standing.plies().and(children.get(usize::from(entry.choice)).copied());
        }
        children.into_iter().rev().max_by_key(|(_, child)| child.line_plies().unwrap_or(u16::MAX))
    }

    /// Gives whether any part of the line has become shorter. Each ply's own win is made quick too, or
    /// a slow proof would pass for a stubborn defence.
    fn quicken(&mut self, root: ProofNode, budget: Budget) -> bool {
        let mut is_quicker = false;
        while self.shorten(root, self.portfolio.prover.proved_plies(self.claim, &root), budget) {
            is_quicker = true;
        }
        let mut node = root;
        while !budget.is_spent()
            && let Some((_, child)) = self.next_move(&node)
            && !child.is_leaf
        {
            if self.shorten(child.node, child.standing.plies(), budget) {
                is_quicker = true;
            } else {
                node = child.node;
            }
        }
        is_quicker
    }

    /// Whether it has proved a win that is a move quicker than `plies`. One try may take half of what
    /// is left.
    fn shorten(&mut self, node: ProofNode, plies: Option<u16>, budget: Budget) -> bool {
        let Some(deadline @ 1..) = plies.and_then(|plies| plies.checked_sub(2)) else {
            return false;
        };
        let task = Task::new(self.claim, ProofNode { deadline, ..node });
        self.portfolio.prove(task, budget.share(0.5))
    }

    fn after(&self, node: &ProofNode, mv: Move) -> ProofNode {
        with_rules!(self.portfolio.prover.context.variant(), R => self.claim.child::<R>(node, mv))
    }
}

/// To a proof, a position that comes back with higher counts is a new node, so its line may repeat
/// itself. But what wins with higher counts wins with lower ones too.
fn without_cycles(game: &Game, line: Vec<Move>) -> Game {
    let mut played = game.clone();
    for mv in line {
        played.push(mv);
        let own_positions = &played.positions()[game.moves().len()..];
        let first = own_positions.iter().position(|it| it == played.position());
        for _ in first.map_or(0..0, |first| first + 1..own_positions.len()) {
            played.undo();
        }
    }
    played
}
