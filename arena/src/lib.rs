//! Games and matches between engines.
//!
//! A [`Referee`] plays one game, or a pair with the colours swapped, between any two
//! [`Contestant`]s. A [`Tally`] adds up the scores and a [`Sprt`] tests them. None of these touches
//! a file or a process, and `damka-train` uses them for its in-process games.
//!
//! [`run`] builds `damka match` on top: a [`Lineup`] of Hub engines as child processes, a schedule,
//! and a journal from which a match is resumed and [`merge`]d. The command line and the journal are
//! the stable interface, and these types are not.

mod adjudication;
mod contestant;
mod digest;
mod ending;
mod engines;
mod entry;
mod error;
mod forfeits;
mod journal;
mod ledger;
mod limit;
mod openings;
mod overrun;
mod pdn;
mod pentanomial;
mod referee;
mod repeats;
mod report;
mod results;
mod runner;
mod schedule;
mod score;
mod settings;
mod sprt;
mod tally;

pub use adjudication::{ScoreRule, TableRule};
pub use contestant::{Contestant, Fault, Offence, Ply, Thought, Turn};
pub use ending::Ending;
pub use engines::{EnginePaths, Lineup};
pub use error::Error;
pub use forfeits::{Failures, Unearned};
pub use journal::{GAMES_FILE, Past, default_folder, merge};
pub use ledger::Stop;
pub use limit::{Clock, Limit};
pub use openings::{Openings, OpeningsBuilder, UnfitOpening};
pub use pentanomial::PairCounts;
pub use referee::{Cancelled, PlayedGame, Referee};
pub use repeats::{DistinctPairs, Novelty, Signature};
pub use report::Report;
pub use results::{Pairing, Results, Standing};
pub use runner::{Outcome, Run, run};
pub use score::{GameScore, PairScore};
pub use settings::{Adjudication, Entrant, Format, Settings, Shard};
pub use sprt::{Decision, Sprt};
pub use tally::{Elo, Tally};
