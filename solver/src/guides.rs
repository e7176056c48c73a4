//! The networks that guide a prover. They affect how soon a proof is found, but never its truth.

use std::sync::LazyLock;

use damka_board::Variant;
use damka_engine::Network;

use crate::claim::Aim;

/// A cost network's outputs are the logarithms of costs, times this.
pub const COST_SCALE: f32 = 25.0;

/// The engine's network, and two *cost networks*. Those have its shape, but their outputs are the
/// nodes that a proof takes: first if the claimant is to move, and then if the opponent is.
#[derive(Clone)]
pub struct Guides {
    /// It says whether a claim is likely to be true.
    pub evaluation: Network,
    /// For the cost of showing that a side does not lose.
    pub to_hold: Network,
    /// For the cost of showing that it wins.
    pub to_win: Network,
}

macro_rules! shipped {
    ($name:literal) => {{
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            let bytes = include_bytes!(concat!("../networks/", $name, ".net"));
            Network::from_bytes(bytes).expect("the build has sound networks")
        });
        NETWORK.clone()
    }};
}

impl Guides {
    /// The games with flying kings are alike enough to share their costs.
    pub fn built_in(variant: Variant) -> Self {
        let [to_hold, to_win] = match variant {
            Variant::Russian | Variant::Brazilian | Variant::Pool => {
                [shipped!("russian-hold"), shipped!("russian-win")]
            }
            Variant::English => [shipped!("english-hold"), shipped!("english-win")],
        };
        Self { evaluation: Network::built_in(variant).clone(), to_hold, to_win }
    }

    /// The cost network for `aim`.
    pub fn for_aim(&mut self, aim: Aim) -> &mut Network {
        if aim == Aim::Win { &mut self.to_win } else { &mut self.to_hold }
    }
}

/// The pieces of the tables with which the costs of positions of this size are learnt.
#[inline(always)]
pub fn learnt_table_pieces(pieces: u32) -> u32 {
    match pieces {
        ..=4 => 2,
        5..=6 => 4,
        7.. => 6,
    }
}
