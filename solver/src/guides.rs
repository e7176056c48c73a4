//! The networks that guide a prover. They affect how soon a proof is found, but never its truth.

use std::sync::LazyLock;

use damka_board::Variant;
use damka_engine::Network;

use crate::claim::Aim;

/// A cost network's outputs are the logarithms of costs, times this.
pub const COST_SCALE: f32 = 25.0;

/// The networks for the proofs of one variant, with tables of one size.
#[derive(Clone)]
pub struct Guides {
    /// The engine's, which says whether a claim is likely to be true.
    pub evaluation: Network,
    /// For showing that a side does not lose.
    pub to_hold: CostNetwork,
    /// For showing that it wins.
    pub to_win: CostNetwork,
}

/// It has the shape of the engine's network, but its outputs are the nodes that a proof takes: first
/// if the claimant is to move, and then if the opponent is.
#[derive(Clone)]
pub struct CostNetwork {
    /// Its weights.
    pub network: Network,
    /// The pieces of the largest tables that it has learnt with.
    pub table_pieces: u32,
}

macro_rules! shipped {
    ($name:literal, $table_pieces:literal) => {{
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            let bytes = include_bytes!(concat!("../networks/", $name, "-", $table_pieces, ".net"));
            Network::from_bytes(bytes).expect("the build has sound networks")
        });
        CostNetwork { network: NETWORK.clone(), table_pieces: $table_pieces }
    }};
}

impl Guides {
    /// Those that have learnt with the tables nearest to `table_pieces`. The games with flying kings
    /// are alike enough to share their costs.
    pub fn built_in(variant: Variant, table_pieces: u32) -> Self {
        let [to_hold, to_win] = match variant {
            Variant::Russian | Variant::Brazilian | Variant::Pool => {
                let to_hold = match table_pieces {
                    ..=5 => shipped!("russian-hold", 5),
                    6 => shipped!("russian-hold", 6),
                    7.. => shipped!("russian-hold", 7),
                };
                [to_hold, shipped!("russian-win", 6)]
            }
            Variant::English => [shipped!("english-hold", 6), shipped!("english-win", 6)],
        };
        Self { evaluation: Network::built_in(variant).clone(), to_hold, to_win }
    }

    /// The cost network for `aim`.
    pub fn for_aim(&mut self, aim: Aim) -> &mut CostNetwork {
        if aim == Aim::Win { &mut self.to_win } else { &mut self.to_hold }
    }
}

/// The pieces of the tables with which a network learns the costs of positions with `pieces`. Those
/// that its own tables hold are learnt with tables that are smaller by two, or by four and so on.
#[inline(always)]
pub fn learnt_table_pieces(table_pieces: u32, pieces: u32) -> u32 {
    let steps = (table_pieces + 2).saturating_sub(pieces) / 2;
    table_pieces.saturating_sub(2 * steps).max(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_is_learnt_with_tables_that_do_not_hold_it() {
        assert_eq!(
            [3, 4, 5, 6, 7, 24].map(|pieces| learnt_table_pieces(6, pieces)),
            [2, 2, 4, 4, 6, 6]
        );
        assert_eq!([3, 4, 5, 6].map(|pieces| learnt_table_pieces(5, pieces)), [2, 3, 3, 5]);
    }
}
