//! The limits that keep a damaged file from using up memory or the stack.

pub(crate) const MAX_GAME_BYTES: usize = 4 << 20;
/// For one tag, comment or move.
pub(crate) const MAX_TOKEN_BYTES: usize = 64 << 10;
/// The most variations that may lie one inside another.
pub const MAX_NESTING: usize = 64;
pub(crate) const MAX_TAGS: usize = 1000;
