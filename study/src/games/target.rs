//! Finds a position in a game, by whatever moves it was reached.

use damka_board::{Move, Position, Variant};
use damka_pdn::{Item, Record};

/// The position that is looked for, as each variant reads it.
#[derive(Debug)]
pub struct Target {
    pub positions: Vec<(Variant, Position)>,
}

/// Where a game has the position.
#[derive(Clone, Copy)]
pub struct Visit {
    /// The moves of the main line before it.
    pub ply: usize,
    pub(super) position: Position,
    /// The move that was played there, unless the game or its part ends.
    pub(super) next: Option<Move>,
}

impl Target {
    /// Its first occurrence in the main line.
    pub(super) fn find(&self, record: &Record) -> Option<Visit> {
        let &(_, wanted) = self.positions.iter().find(|(variant, _)| *variant == record.variant)?;
        visits(record).find(|visit| visit.position == wanted)
    }
}

/// Every position of the main line, in order.
pub(super) fn visits(record: &Record) -> impl Iterator<Item = Visit> {
    let steps = record.items.iter().filter(|item| matches!(item, Item::Move(_) | Item::Setup(_)));
    let start = Visit { ply: 0, position: record.start, next: None };
    steps.map(Some).chain([None]).scan(start, |current, step| {
        let mut visit = *current;
        match step {
            Some(&Item::Move(mv)) => {
                visit.next = Some(mv);
                current.position = current.position.after(mv);
                current.ply += 1;
            }
            Some(&Item::Setup(position)) => current.position = position,
            _ => {}
        }
        Some(visit)
    })
}
