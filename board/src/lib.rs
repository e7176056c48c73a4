//! The rules of Russian, Brazilian, Pool and English draughts.
//!
//! ```
//! use damka_board::{Game, Status, Variant};
//!
//! let mut game = Game::from_fen(Variant::Russian, "W:Wb6:Bc7,g5")?;
//! game.play_text("b6:h4")?;
//! assert_eq!(game.fen(), "B:WKh4:B");
//! assert!(matches!(game.status(), Status::Won(_)));
//! # Ok::<(), damka_board::Error>(())
//! ```

mod ballot;
mod bitboard;
mod captures;
mod cpu;
mod draws;
mod fen;
mod game;
mod input_text;
mod move_list;
mod movegen;
mod moves;
mod names;
mod perft;
mod piece;
mod position;
mod read_move;
mod rules;
mod square;
mod variant;
mod write_move;
mod zobrist;

pub use damka_words::Error;
pub use draws::DrawReason;
pub use game::{Game, Status};
pub use moves::Move;
pub use perft::{MAX_PERFT_DEPTH, perft};
pub use piece::{Color, Piece};
pub use position::Position;
pub use square::Square;
pub use variant::Variant;

/// Bitboards, rules as types, and the parts of the readers, for code that must be fast or lenient.
pub mod raw {
    pub use crate::ballot::Ballot;
    pub use crate::bitboard::{Bitboard, Direction, bits};
    pub use crate::captures::{Jump, Sink, capturers, follow_captures, follow_unplaced_king};
    pub use crate::cpu::*;
    pub use crate::draws::{Counters, DIAGONAL_LIMIT, LIMIT_COUNT, RunningLimit, sure_plies};
    pub use crate::fen::{has_numbered_squares, looks_like_fen, read_fen};
    pub use crate::input_text::{
        VERDICT_SIGNS, excerpt, has_shape_of_move, is_dashes, is_result, standard_result, to_plain,
    };
    pub use crate::move_list::split_moves;
    pub use crate::movegen::{
        can_move, count_steps, generate, has_capture, has_threat, king_steps,
    };
    pub use crate::moves::MoveList;
    pub use crate::perft::perft_under;
    pub use crate::read_move::WrittenMove;
    pub use crate::rules::{Brazilian, English, MaterialLimit, Pool, Precedence, Rules, Russian};
    pub use crate::zobrist::{key_after, split_mix};
}
