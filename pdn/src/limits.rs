//! The limits that keep a damaged file from using up memory or the stack.

/// The most text that one game may have.
pub(crate) const MAX_GAME_BYTES: usize = 4 << 20;
/// The most text that one tag, comment or move may have.
pub(crate) const MAX_TOKEN_BYTES: usize = 64 << 10;
/// The most variations that may lie one inside another.
pub const MAX_NESTING: usize = 64;
/// The most tags that one game may have.
pub(crate) const MAX_TAGS: usize = 1000;
