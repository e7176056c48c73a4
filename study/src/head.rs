//! The start of a self-contained page, which has no script.

use askama::Template;

use crate::words::Language;

#[derive(Template)]
#[template(path = "head.html")]
pub(crate) struct Head<'a> {
    pub(crate) title: &'a str,
    pub(crate) language: Language,
}
