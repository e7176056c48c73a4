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
    window = 10, 3..=40;
    /// The evaluation ends a node if it passes beta by a base and so much per ply.
    static_base = 15, 0..=100;
    static_per_ply = 18, 4..=80;
    static_depth = 6, 0..=12;
    /// A node tries one move if the evaluation is under alpha by a base and so much per ply.
    behind_base = 30, 0..=100;
    behind_per_ply = 20, 4..=60;
    /// A shallow search ends a node if it passes beta by a base and so much per ply.
    probe_base = 10, 0..=80;
    probe_per_ply = 4, 0..=20;
    /// The shallow search's share of the depth, in percent.
    probe_percent = 40, 15..=70;
    probe_depth = 3, 2..=100;
    /// Late moves are reduced by base + slope × ln(depth) × ln(place), in hundredths of a ply.
    reduce_base = 50, -50..=150;
    reduce_slope = 45, 0..=100;
    reduce_less_on_pv = 80, 0..=200;
    /// Hundredths of a ply less reduction for the best history.
    reduce_history = 100, 0..=300;
    /// The table's move is extended if all others fall short by so much per ply, in tenths.
    singular_margin = 25, 5..=100;
    singular_depth = 7, 4..=100;
    history_per_ply = 150, 30..=500;
    /// Plies of quiescence that answer a threat instead of standing pat.
    threat_plies = 1, 0..=2;
    /// The clock is shared among a base and so many moves per piece, in tenths.
    moves_base = 80, 30..=200;
    moves_per_piece = 4, 0..=12;
    /// The percent of a share after which no iteration starts, and how far it varies.
    time_fraction = 70, 30..=130;
    time_stability = 60, 0..=150;
    time_nodes = 80, 0..=180;
}
