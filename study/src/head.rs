//! The start of a page. HTML needs no closing tags, so a page is whole after each section.

use askama::Template;
use damka_words::Language;

#[derive(Template)]
#[template(path = "head.html")]
struct Head<'a> {
    title: &'a str,
    language: Language,
}

/// What comes before the sections of a self-contained page, which has no script.
pub fn page_head(title: &str, language: Language) -> String {
    format!("{}\n", Head { title, language })
}
