//! The numbers of the search, declared once so that `damka-train tune` can vary them.

/// One number and the range in which it makes sense.
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    /// The field's name.
    pub name: &'static str,
    /// The least value.
    pub min: i32,
    /// The greatest value.
    pub max: i32,
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:expr, $min:literal..=$max:literal;)+) => {
        /// Every tunable number. Scores are hundredths of a man.
        #[derive(Clone, Copy, Debug)]
        pub struct Params {
            $($(#[$doc])* pub(crate) $name: i32,)+
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $value,)+ }
            }
        }

        impl Params {
            /// The names and ranges.
            pub const ALL: &[Tunable] = &[$(Tunable { name: stringify!($name), min: $min, max: $max },)+];

            /// The number with this name.
            pub fn get_mut(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)+
                    _ => None,
                }
            }
        }
    };
}

tunables! {
    /// Half the width of the first aspiration window.
    window = 4, 2..=30;
    /// The evaluation ends a node if it passes beta by a base and so much per ply.
    static_base = 47, 0..=100;
    static_per_ply = 11, 4..=80;
    static_depth = 6, 0..=12;
    /// A node tries one move if the evaluation is under alpha by a base and so much per ply.
    behind_base = 36, 0..=100;
    behind_per_ply = 42, 4..=60;
    /// A shallow search ends a node if it passes beta by a base and so much per ply.
    probe_base = 26, 0..=80;
    probe_per_ply = 13, 0..=20;
    /// The shallow search's share of the depth, in percent.
    probe_percent = 20, 10..=60;
    probe_depth = 3, 2..=8;
    /// Late moves are reduced by base + slope × ln(depth) × ln(place), in hundredths of a ply.
    reduce_base = 60, -50..=150;
    reduce_slope = 54, 0..=100;
    /// Hundredths of a ply less reduction for the best history.
    reduce_history = 81, 0..=300;
    /// The table's move is extended if all others fall short by so much per ply, in tenths.
    singular_margin = 7, 2..=60;
    singular_depth = 7, 4..=14;
    /// What a best move gains in the history for each ply of depth.
    history_per_ply = 379, 30..=500;
    /// The clock is shared among a base and so many moves per piece, in tenths.
    moves_base = 71, 30..=200;
    moves_per_piece = 4, 0..=12;
    /// The percent of a share after which no iteration starts, and how far it varies.
    time_fraction = 92, 30..=130;
    time_stability = 83, 0..=150;
    time_nodes = 76, 0..=180;
}
