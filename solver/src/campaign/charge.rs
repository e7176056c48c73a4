//! Charges the top of a proof with the work on leaves that a job gave up.
//!
//! The networks can take a whole region for a hundredth of its cost, as with a king on each side and
//! many men at home. Each plan then finds new leaves there that look cheap. Only the work spent in
//! vain can make a move further up the better try.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use damka_board::raw::{MoveList, Rules};
use damka_board::with_rules;

use super::record::{Name, Note};
use crate::certificate::Problem;
use crate::claim::Claim;
use crate::goal::after_lone_capture;
use crate::prover::list_moves;

/// The notes of the nodes whose planned proofs rest on a leaf of `given_up`, with its work added.
pub(super) fn charge(
    problem: &Problem,
    notes: &HashMap<Name, Note>,
    given_up: &[(Name, Note)],
) -> HashMap<Name, Note> {
    let parents = with_rules!(problem.variant, R => parents_in_plan::<R>(problem, notes));
    let mut charged = HashMap::new();
    for &(leaf, Note { work, .. }) in given_up {
        let (mut seen, mut waiting) = (HashSet::new(), vec![leaf]);
        while let Some(name) = waiting.pop() {
            for &parent in parents.get(&name).into_iter().flatten().filter(|&&it| seen.insert(it)) {
                charged.entry(parent).or_insert(notes[&parent]).work += work;
                waiting.push(parent);
            }
        }
    }
    charged
}

fn parents_in_plan<R: Rules>(
    problem: &Problem,
    notes: &HashMap<Name, Note>,
) -> HashMap<Name, Vec<Name>> {
    let mut waiting = Vec::from(Claim::ALL.map(|claim| Name { claim, state: problem.root(claim) }));
    let mut parents: HashMap<Name, Vec<Name>> =
        waiting.iter().map(|&it| (it, Vec::new())).collect();
    while let Some(name) = waiting.pop() {
        let Some(note) = notes.get(&name) else { continue };
        for child in planned_children::<R>(name, note.choice) {
            let known = parents.entry(child).or_insert_with(|| {
                waiting.push(child);
                Vec::new()
            });
            known.push(name);
        }
    }
    parents
}

/// Where the claimant's `choice` or any reply leads, after the captures that leave no choice.
fn planned_children<R: Rules>(Name { claim, state }: Name, choice: u8) -> Vec<Name> {
    let node = state.node();
    let is_or_node = node.position.turn() == claim.side;
    let mut moves = MoveList::new();
    list_moves::<R>(&node, is_or_node, &mut moves);
    let planned =
        moves.iter().enumerate().filter(|&(place, _)| !is_or_node || place == usize::from(choice));
    let after_capture = |node: &_| after_lone_capture::<R>(claim, node);
    planned
        .filter_map(|(_, &mv)| successors(Some(claim.child::<R>(&node, mv)), after_capture).last())
        .map(|child| Name::of(claim, &child))
        .collect()
}

#[cfg(test)]
mod tests {
    use damka_board::{Color, Game, Variant};

    use super::*;
    use crate::claim::Aim;

    #[test]
    fn a_leaf_is_charged_once_to_each_node_that_rests_on_it() {
        let claim = Claim { side: Color::White, aim: Aim::Hold };
        let after = |line: &str| {
            let mut game = Game::from_fen(Variant::Russian, "W:Wa1,e1,e3:Bb8,f6,h8").unwrap();
            game.play_text(line).unwrap();
            game
        };
        let name = |line: &str| Name::of(claim, &claim.root(&after(line)));
        let note = |line: &str, choice: &str| {
            let mut moves = MoveList::new();
            with_rules!(Variant::Russian, R => list_moves::<R>(&name(line).state.node(), true, &mut moves));
            let chosen = after(line).position().parse_move(Variant::Russian, choice).ok();
            let choice = moves.iter().position(|&mv| Some(mv) == chosen).unwrap_or(0) as u8;
            (name(line), Note { cost: Some(1.0), work: 5.0, choice })
        };
        // With the work after the charge. The second leaf lies under both of Black's replies, and
        // e3-f4 is the first move of an older plan.
        let lines = [
            ("", "a1-b2", 125.0),
            ("a1-b2", "", 125.0),
            ("a1-b2 b8-a7", "e3-f4", 125.0),
            ("a1-b2 b8-a7 e3-f4", "", 125.0),
            ("a1-b2 h8-g7", "e3-f4", 25.0),
            ("a1-b2 h8-g7 e3-f4", "", 25.0),
            ("e3-f4", "", 5.0),
            ("e3-f4 b8-a7", "a1-b2", 5.0),
        ];
        let notes = HashMap::from(lines.map(|(line, choice, _)| note(line, choice)));
        let given_up = [
            (name("a1-b2 b8-a7 e3-f4 f6-e5 f4:d6"), 100.0),
            (name("a1-b2 b8-a7 e3-f4 h8-g7"), 20.0),
        ]
        .map(|(leaf, work)| (leaf, Note { cost: Some(1.0), work, choice: 0 }));
        let charged = charge(&Problem::of(&after("")), &notes, &given_up);
        for (line, _, work) in lines {
            assert_eq!(charged.get(&name(line)).map_or(5.0, |note| note.work), work, "{line}");
        }
    }
}
