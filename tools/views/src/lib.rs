//! What the browser board asks about positions and games, so that the page holds no rules. The
//! server and the static site both answer from here, and `web/page/api.js` is the other end.
//! Not part of the stable interface.
//!
//! | File | Job |
//! |---|---|
//! | `position.rs` | What the page shows of a position |
//! | `advice.rs` | What the endgame tables say of it |
//! | `search.rs` | A search, and its updates |
//! | `listing.rs` | The games in a text or a file |
//! | `sheet.rs` | One game, to and from PDN |
//! | `review.rs` | The annotator's notes |
//! | `place.rs`, `move_view.rs` | What several of those take or give |

mod advice;
mod listing;
mod move_view;
mod place;
mod position;
mod review;
mod search;
mod sheet;

pub use advice::AdviceView;
pub use listing::{Entry, list_games};
pub use move_view::MoveView;
pub use place::Place;
pub use position::PositionView;
pub use review::{NoteView, review};
pub use search::{About, InfoView, Update, Wish};
pub use sheet::Sheet;

/// The longest line of play that is shown or reviewed.
const MAX_PLIES: usize = 4000;

fn check_length(plies: usize) -> anyhow::Result<()> {
    anyhow::ensure!(plies <= MAX_PLIES, "a game may have {MAX_PLIES} plies at most");
    Ok(())
}

fn color_name(color: damka_board::Color) -> &'static str {
    match color {
        damka_board::Color::White => "white",
        damka_board::Color::Black => "black",
    }
}
