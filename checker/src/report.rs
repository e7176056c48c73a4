//! What a sound certificate proves.

use std::fmt;

use serde::Serialize;

use crate::position::Side;

/// What a claimant achieves, whatever the other side plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    /// It never loses, even with no move limits.
    NeverLoses,
    /// It wins before any draw rule applies.
    Wins,
    /// It does not lose before a move limit draws the game.
    HoldsOut,
}

/// What a part or a whole certificate says of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Claim {
    /// The side that it is about.
    pub claimant: Side,
    /// What that side achieves.
    pub aim: Aim,
}

impl fmt::Display for Claim {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let aim = match self.aim {
            Aim::NeverLoses => "never loses, even with no move limits",
            Aim::Wins => "wins before any draw rule applies",
            Aim::HoldsOut => "does not lose before a move limit draws the game",
        };
        write!(out, "{:?} {aim}", self.claimant)
    }
}

/// What was proved, and the work that it took.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The variant's name.
    pub variant: &'static str,
    /// The position that the claims are about.
    pub fen: String,
    /// Its counts of king moves, of unchanged material and of the long diagonal.
    pub counts: [u8; 3],
    /// The positions that the game is said to have had twice.
    pub repeated: Vec<String>,
    /// The claims of the conclusion.
    pub claims: Vec<Claim>,
    /// What follows from them: `White wins`, `Black does not lose`, `draw` and so on.
    pub result: String,
    /// The states whose moves were followed, counted once in each part.
    pub states: u64,
    /// Those of them in which the claimant had a choice.
    pub choices: u64,
    /// The most pieces of any `.wdl` table and of any `.dtm` table that was trusted, or 0.
    #[serde(skip)]
    pub trusted_pieces: [u32; 2],
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Variant:  {}\nPosition: {}", self.variant, self.fen)?;
        let names = ["king moves", "unchanged material", "the long diagonal"];
        for (name, count) in names.iter().zip(self.counts).filter(|(_, count)| *count > 0) {
            writeln!(out, "Given:    the count of {name} is {count}")?;
        }
        self.repeated.iter().try_for_each(|fen| writeln!(out, "Given:    {fen} occurred twice"))?;
        self.claims.iter().try_for_each(|claim| writeln!(out, "Proved:   {claim}"))?;
        writeln!(out, "Result:   {}", self.result)?;
        writeln!(out, "Walked:   {} states and {} choices", self.states, self.choices)
    }
}
