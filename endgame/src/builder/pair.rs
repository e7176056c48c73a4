//! The unit of building, and the order in which the units depend on each other.

use crate::index::Section;
use crate::material::Material;

/// A material and its mirror. A quiet move leads from each to the other, so they are solved
/// together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pair {
    pub(super) leader: Material,
}

impl Pair {
    /// Every pair of at most `pieces` pieces, each after all that it depends on.
    pub(super) fn up_to(pieces: u32) -> Vec<Self> {
        let mut leaders = Material::up_to(pieces);
        leaders.retain(|&material| material == material.leader());
        leaders.into_iter().map(|leader| Self { leader }).collect()
    }

    /// Whether both sides have the same men and kings, so that there is only one material.
    pub(super) fn is_symmetric(self) -> bool {
        self.leader == self.leader.mirror()
    }

    pub(super) fn materials(self) -> Vec<Material> {
        let mut materials = vec![self.leader, self.leader.mirror()];
        materials.dedup();
        materials
    }

    /// Whether `section` stands for its slice. Otherwise its mirror does.
    #[inline(always)]
    pub(super) fn leads(self, section: Section) -> bool {
        if self.is_symmetric() {
            section.men.own <= section.men.mirror().own
        } else {
            section.material == self.leader
        }
    }

    pub(super) fn index_count(self) -> u64 {
        self.materials().iter().map(|material| material.index_count() as u64).sum()
    }

    /// The tables that are read to solve this pair: those that a capture or a crowning leads to,
    /// and whatever captures can make of those. They come in the order of building.
    pub(super) fn needs(self) -> Vec<Material> {
        let own_materials = self.materials();
        let mut needs: Vec<Material> =
            own_materials.iter().copied().filter_map(after_crowning).collect();
        let mut unexplored = [own_materials, needs.clone()].concat();
        while let Some(material) = unexplored.pop() {
            for next in after_captures(material) {
                if !needs.contains(&next) {
                    needs.push(next);
                    unexplored.push(next);
                }
            }
        }
        needs.sort_by_key(|material| material.building_order());
        needs
    }
}

/// The material once the mover has crowned a man, and the other side is to move.
fn after_crowning(mut material: Material) -> Option<Material> {
    material.men.own = material.men.own.checked_sub(1)?;
    material.kings.own += 1;
    Some(material.mirror())
}

/// What a capture, with a crowning or not, can leave of `material` if it does not end the game.
fn after_captures(material: Material) -> Vec<Material> {
    let mut all = Vec::new();
    for men in 0..=material.men.opponent {
        for kings in 0..=material.kings.opponent {
            let mut left = material;
            (left.men.opponent, left.kings.opponent) = (men, kings);
            if left != material && left.weaker_side_pieces() > 0 {
                all.push(left.mirror());
                all.extend(after_crowning(left));
            }
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::material::MAX_PIECES;

    #[test]
    fn nothing_needs_what_comes_later() {
        let order = Pair::up_to(MAX_PIECES);
        for (place, pair) in order.iter().enumerate() {
            for needed in pair.needs() {
                assert!(order[..place].contains(&Pair { leader: needed.leader() }));
            }
        }
    }
}
