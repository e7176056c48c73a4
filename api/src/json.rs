//! Requests, answers and errors as JSON.

use std::collections::BTreeMap;

use damka_words::{Error, Language, Result, ToField, error};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// An error, for a program in another language.
#[derive(Serialize)]
pub struct Refusal {
    /// The name of its [`Code`](damka_words::Code).
    pub code: &'static str,
    /// The values in its cause.
    pub fields: BTreeMap<&'static str, String>,
    /// In English.
    pub message: String,
    /// The message by the tag of each language.
    pub translations: BTreeMap<&'static str, String>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let fields = error.cause().fields().iter();
        Self {
            code: error.code().name(),
            fields: fields.map(|(name, field)| (*name, field.say(Language::default()))).collect(),
            message: error.to_string(),
            translations: translations(error),
        }
    }
}

pub(crate) fn translations(phrase: impl ToField) -> BTreeMap<&'static str, String> {
    let field = phrase.to_field();
    Language::all().map(|language| (language.tag(), field.say(language))).collect()
}

pub fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("an answer has only text as its keys")
}

pub(crate) fn from_json<T: DeserializeOwned>(request: &str) -> Result<T> {
    serde_json::from_str(request).map_err(|cause| error!(BadRequest, message = cause.to_string()))
}
