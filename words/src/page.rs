//! The texts of the browser board.

use std::collections::BTreeMap;

use crate::code::Code;
use crate::language::Language;

/// The browser board's texts in each language, as a JavaScript module.
pub fn page_texts() -> String {
    let texts = Language::all().map(|language| (language.tag(), language.attributes(Code::Page)));
    // Rust's debug form of these maps and strings is also JavaScript.
    format!("export const TEXTS = {:#?};\n", BTreeMap::from_iter(texts))
}
