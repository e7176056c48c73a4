//! The numbers of the search, declared once so that `damka-train tune` can vary them.

use std::fmt;
use std::str::FromStr;

use damka_board::raw::{CpuLevel, excerpt};
use damka_words::{Error, Result, bail, error};

/// The list of changes that changes nothing.
const NO_CHANGES: &str = "default";
/// The search has no such number, but stored matches and tunings may name it.
const IGNORED_NAME: &str = "ambition";

/// What training and tests may replace in an engine.
#[derive(Clone)]
pub struct Tuning {
    /// The numbers of the search.
    pub params: Params,
    /// The instruction set to search with.
    pub cpu: CpuLevel,
    /// Off, nothing is pruned, reduced or extended, so the score is exactly that of minimax.
    pub selective: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { params: Params::default(), cpu: CpuLevel::best(), selective: true }
    }
}

/// One number and the range in which it makes sense.
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    /// Its name.
    pub name: &'static str,
    /// Other names for it, which scripts and the tuner's saved states may use.
    pub aliases: &'static [&'static str],
    /// The least value.
    pub min: i32,
    /// The greatest value.
    pub max: i32,
    field: fn(&mut Params) -> &mut i32,
}

impl Tunable {
    /// The number with this name or alias.
    pub fn named(name: &str) -> Option<&'static Self> {
        let wanted = name.trim().to_ascii_lowercase();
        let has_name =
            |tunable: &&Self| tunable.name == wanted || tunable.aliases.contains(&wanted.as_str());
        Params::ALL.iter().find(has_name)
    }

    /// Reads `NAME=VALUE`, whose value may be out of range. `NAME:VALUE` is the same: Hub's
    /// handshake has to write it so, and a client may send that back.
    pub fn read_change(text: &str) -> Result<(&'static Self, i32)> {
        let Some((name, value)) = text.split_once(['=', ':']) else {
            bail!(NotNameAndValue, text = excerpt(text));
        };
        let tunable =
            Self::named(name).ok_or_else(|| error!(UnknownParameter, name = excerpt(name)))?;
        match value.trim().parse() {
            Ok(value) => Ok((tunable, value)),
            Err(_) => Err(tunable.refusal(value)),
        }
    }

    fn refusal(&self, text: &str) -> Error {
        error!(NotInRange, text = excerpt(text), least = self.min, most = self.max)
            .within(self.name)
    }
}

impl Params {
    /// The value of one number.
    pub fn get(mut self, tunable: &Tunable) -> i32 {
        *(tunable.field)(&mut self)
    }

    /// Changes one number.
    pub fn set(&mut self, tunable: &Tunable, value: i32) {
        *(tunable.field)(self) = value;
    }
}

/// Reads `default`, or changes to the defaults with commas between. Each must be in its range.
impl FromStr for Params {
    type Err = Error;

    fn from_str(changes: &str) -> Result<Self> {
        let mut params = Self::default();
        if changes.trim().eq_ignore_ascii_case(NO_CHANGES) {
            return Ok(params);
        }
        for change in changes.split(',').map(str::trim).filter(|change| !change.is_empty()) {
            let name = change.split_once(['=', ':']).unwrap_or_default().0;
            if name.trim().eq_ignore_ascii_case(IGNORED_NAME) {
                continue;
            }
            let (tunable, value) = Tunable::read_change(change)?;
            if !(tunable.min..=tunable.max).contains(&value) {
                return Err(tunable.refusal(&value.to_string()));
            }
            params.set(tunable, value);
        }
        Ok(params)
    }
}

/// Writes the numbers that differ from the defaults, as they are read.
impl fmt::Display for Params {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut changes = Vec::new();
        for tunable in Self::ALL {
            if self.get(tunable) != Self::default().get(tunable) {
                changes.push(format!("{}={}", tunable.name, self.get(tunable)));
            }
        }
        if changes.is_empty() {
            out.write_str(NO_CHANGES)
        } else {
            out.write_str(&changes.join(","))
        }
    }
}

/// Each line is `name = value, range;`, with any `alias "other_name"` before the semicolon.
macro_rules! tunables {
    ($(
        $(#[$doc:meta])*
        $name:ident = $value:literal, $min:literal..=$max:literal $(, alias $alias:literal)*;
    )+) => {
        /// Every tunable number. Margins are hundredths of a man, and depths are plies.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
            pub const ALL: &[Tunable] = &[$(Tunable {
                name: stringify!($name),
                aliases: &[$($alias),*],
                min: $min,
                max: $max,
                field: |params| &mut params.$name,
            },)+];
        }
    };
}

tunables! {
    /// Half the width of the first aspiration window.
    aspiration_window = 3, 2..=30, alias "window";

    /// Reverse futility pruning: the margin is base + per_ply × (depth − 1), up to this depth.
    reverse_futility_base = 44, 0..=100, alias "static_base";
    reverse_futility_per_ply = 11, 4..=80, alias "static_per_ply";
    reverse_futility_depth = 6, 0..=12, alias "static_depth";

    /// Futility pruning: the margin is base + per_ply × depth.
    futility_base = 7, 0..=100, alias "behind_base";
    futility_per_ply = 42, 4..=60, alias "behind_per_ply";

    /// ProbCut: the margin is base + per_ply × depth.
    probcut_base = 15, 0..=80, alias "probe_base";
    probcut_per_ply = 13, 0..=20, alias "probe_per_ply";
    /// The shallow search's share of the depth, in percent.
    probcut_percent = 20, 10..=60, alias "probe_percent";
    /// The least depth at which it applies.
    probcut_depth = 3, 2..=8, alias "probe_depth";

    /// Certainty reductions, above beta and below it: each unit of certainty takes off
    /// base + per_ply × depth thousandths of a ply, up to this percent of the depth in all.
    certainty_above_base = 90, 0..=250;
    certainty_above_per_ply = 21, 0..=45;
    certainty_above_percent = 73, 20..=100;
    certainty_below_base = 55, 0..=250;
    certainty_below_per_ply = 9, 0..=45;
    certainty_below_percent = 26, 0..=80;
    /// The greatest certainty that counts.
    most_certainty = 34, 10..=130;
    /// This is added to the doubt by which a certainty is measured.
    extra_doubt = 2, 1..=10;
    /// A score of this size counts for half as much in a certainty.
    certainty_flattening = 200, 40..=500;

    /// A side with this many steps or fewer is cramped, and is spared those prunings and reductions.
    cramped_steps = 3, 0..=5;

    /// Late move reductions are base + slope × ln(depth) × ln(move number), in hundredths of a ply.
    lmr_base = 113, -50..=200, alias "reduce_base";
    lmr_slope = 55, 0..=100, alias "reduce_slope";
    /// What the best possible history takes off a reduction, in hundredths of a ply.
    lmr_history = 45, 0..=300, alias "reduce_history";
    /// What each ten of doubt take off it.
    lmr_doubt = 86, 0..=200;
    /// What the principal variation takes off it.
    lmr_pv = 42, -100..=200;

    /// Singular extensions: the margin for each ten plies of depth.
    singular_margin = 8, 2..=60;
    /// The least depth at which they apply.
    singular_depth = 4, 3..=14;
    /// The depth of the other moves' search, in percent of three plies less than the node's.
    singular_percent = 41, 10..=90;
    /// A hash move that is this far above beta is not tested.
    singular_reach = 38, 5..=105;
    /// What the other moves must fall short by, on top of the margin, for a second ply.
    singular_double_margin = 8, 0..=35;

    /// What a best move gains in the history for each ply of depth.
    history_per_ply = 429, 30..=900;

    /// The most that the correction history changes an evaluation.
    most_correction = 65, 0..=140;

    /// Time management expects (moves_base + moves_per_piece × pieces) / 10 more moves.
    moves_base = 71, 30..=200;
    moves_per_piece = 4, 0..=12;
    /// The percent of a move's share of the clock after which no iteration starts.
    time_fraction = 92, 30..=130;
    /// How far that varies with the stability of the best move, in percent.
    time_stability = 83, 0..=150;
    /// How far it varies with the best move's share of the nodes, in percent.
    time_nodes = 76, 0..=180;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_are_read_by_name_or_alias_and_written_by_name() {
        for text in ["lmr_base=-7,futility_base=30", " Reduce_Base = -7, behind_base:30,\r\n"] {
            let params: Params = text.parse().unwrap();
            assert_eq!(params, Params { lmr_base: -7, futility_base: 30, ..Params::default() });
            assert_eq!(params.to_string(), "futility_base=30,lmr_base=-7");
        }
        for text in ["default", "Default", "", "ambition=20", "Ambition :0,"] {
            assert_eq!(text.parse::<Params>().unwrap().to_string(), "default");
        }
    }

    #[test]
    fn a_bad_change_is_refused_by_name() {
        for (text, message) in [
            ("lmr_base=1,nothing=1", "there is no parameter nothing"),
            ("lmr_base", "'lmr_base' is not NAME=VALUE"),
            ("lmr_base=201", "lmr_base: '201' is not a whole number from -50 to 200"),
            ("window=1", "aspiration_window: '1' is not a whole number from 2 to 30"),
            ("window=2.5", "aspiration_window: '2.5' is not a whole number from 2 to 30"),
        ] {
            assert_eq!(text.parse::<Params>().unwrap_err().to_string(), message);
        }
    }

    #[test]
    fn every_released_name_still_names_a_number_of_its_own() {
        let released = "window static_base static_per_ply static_depth behind_base behind_per_ply \
            probe_base probe_per_ply probe_percent probe_depth reduce_base reduce_slope \
            reduce_history singular_margin singular_depth history_per_ply moves_base \
            moves_per_piece time_fraction time_stability time_nodes";
        let tunables: Vec<_> =
            released.split(' ').map(|name| Tunable::named(name).unwrap()).collect();
        let mut params = Params::default();
        for (value, tunable) in (1000..).zip(&tunables) {
            params.set(tunable, value);
        }
        for (value, tunable) in (1000..).zip(&tunables) {
            assert_eq!(params.get(tunable), value, "{}", tunable.name);
        }
        assert_eq!((params.reverse_futility_base, params.lmr_history), (1001, 1012));
    }
}
