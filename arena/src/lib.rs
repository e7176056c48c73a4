//! Games and matches between engines.
//!
//! A [`Referee`] plays one game, [`Stats`] add up the results and a [`Sprt`] tests them. None of
//! these touches a file or a process, and `damka-train` uses them for its own games. A
//! [`Tournament`] adds Hub engines as child processes, a schedule, and a journal from which a match
//! is resumed and [`merge`]d.

#![allow(missing_docs, reason = "only Damka's own programs use this crate")]

mod adjudication;
mod ending;
mod engines;
mod file_names;
mod game_record;
mod journal;
mod openings;
mod pentanomial;
mod recorder;
mod referee;
mod repeats;
mod results;
mod schedule;
mod settings;
mod sprt;
mod stats;
mod tournament;

pub use adjudication::{Adjudication, ScoreRule};
pub use damka_client::Thought;
pub use ending::{Ending, Forfeit, Reason};
pub use engines::Engine;
pub use journal::merge;
pub use openings::{OpeningList, Openings};
pub use referee::{Fault, PlayedGame, Referee, Turn};
pub use repeats::hash;
pub use results::{Pairing, Results, Standing};
pub use settings::{EngineConfig, EnginePaths, Format, Settings, Shard};
pub use sprt::{Decision, Sprt};
pub use stats::{Elo, Stats};
pub use tournament::{Summary, Tournament};
