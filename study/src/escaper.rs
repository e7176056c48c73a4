//! The escaping that askama.toml applies to every value in a template.

use std::fmt;

use askama::filters::Escaper;
use pulldown_cmark_escape::{FmtWriter, escape_html};

/// Writes `&lt;` where askama's own escaper writes `&#60;`, for those who read or search a page's
/// source.
#[derive(Clone, Copy)]
pub(crate) struct NamedEntities;

impl Escaper for NamedEntities {
    fn write_escaped_str<W: fmt::Write>(&self, out: W, text: &str) -> fmt::Result {
        escape_html(FmtWriter(out), text)
    }
}
